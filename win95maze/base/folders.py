"""Where things are kept: our own assets, and the user's settings, saves and log."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parents[1]
_USER = platformdirs.PlatformDirs("win95maze", appauthor=False)


def assets(name: str) -> Path:
    """The folder of our own files of one kind: inside the package, or beside it in a checkout."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


def config_file() -> Path:
    return _USER.user_config_path / "config.toml"


def data_folder() -> Path:
    """The folder of saved games, scores and install records."""
    return _USER.user_data_path


def cache_folder() -> Path:
    """The folder of what can be worked out again."""
    return _USER.user_cache_path


def runtime_folder() -> Path:
    """The folder of the lock files by which our running processes find each other."""
    return Path(os.environ.get("XDG_RUNTIME_DIR") or data_folder())


def log_file() -> Path:
    return _USER.user_log_path / "screensaver.log"


def config_home() -> Path:
    return _xdg_folder("XDG_CONFIG_HOME", ".config")


def data_home() -> Path:
    return _xdg_folder("XDG_DATA_HOME", ".local/share")


def _xdg_folder(variable: str, usual: str) -> Path:
    folder = Path(os.environ.get(variable, ""))
    return folder if folder.is_absolute() else Path.home() / usual
