"""Where things are kept: our own assets, and the user's settings, saves and log."""

from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
_USER = platformdirs.PlatformDirs("win95maze", appauthor=False)


def assets(name: str) -> Path:
    """A folder of ours: inside the package when installed, perhaps beside it in a checkout."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


def config_file() -> Path:
    return _USER.user_config_path / "config.toml"


def data_folder() -> Path:
    """Saved games, scores and install records."""
    return _USER.user_data_path


def log_file() -> Path:
    return _USER.user_log_path / "screensaver.log"
