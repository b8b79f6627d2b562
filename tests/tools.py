import os
import shutil
from pathlib import Path

import pytest


def require(*programs):
    """Skip without these programs, except in CI, where a missing one is a failure."""
    _give_up_without([name for name in programs if not shutil.which(name)])


def require_file(folder, pattern):
    """The same for a file that is no program, such as a driver."""
    _give_up_without([] if any(Path(folder).glob(pattern)) else [f"{folder}/{pattern}"])


def _give_up_without(missing):
    if missing:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"not installed: {', '.join(missing)}")
