"""The rare sights that a theme may have."""

SIGHTS: tuple[str, ...] = ()
