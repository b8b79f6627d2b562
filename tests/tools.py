import os
import shutil

import pytest


def require(*programs):
    """Skip without these programs, except in CI, where a missing one is a failure."""
    missing = [name for name in programs if not shutil.which(name)]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"not installed: {', '.join(missing)}")
