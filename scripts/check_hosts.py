"""Set up, then test the hosts and GPU drivers that CI leaves out. Any arguments go to pytest.

Windows Python comes from conda-forge, so its tests, and the installer that they build, also need
micromamba.
"""

import os
import subprocess
import sys

from environment import DEVELOPMENT, ROOT, prepare
from system_packages import FOR_SLOW_HOSTS, FOR_TESTS


def main(arguments: list[str]) -> int:
    python = prepare(DEVELOPMENT, "dev,video", packages=(*FOR_TESTS, *FOR_SLOW_HOSTS))
    command = [str(python), "-m", "pytest", "--verbose", "-m", "slow_host", *arguments]
    # As in CI, a missing tool is a failure: a pass has to mean that every host was run.
    return subprocess.run(command, cwd=ROOT, env={**os.environ, "CI": "1"}).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
