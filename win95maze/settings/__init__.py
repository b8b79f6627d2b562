"""One schema yields the flags, `config.toml`, the dialog and XScreenSaver's XML."""
