"""The child process that photos and sound share. Their own tests kill it and make it hang."""

import contextlib
import pickle
import subprocess
import sys
import time

import pytest

from win95maze.base import log
from win95maze.base.child_process import ChildError, ChildProcess


def test_one_that_keeps_dying_is_started_ever_more_seldom_and_logged_once():
    with contextlib.closing(ChildProcess("win95maze.base.identity", "the child")) as child:
        began = time.monotonic()
        for _ in range(2):
            child.start()
            with pytest.raises(ChildError, match="the child died"):
                child.receive(60)
        assert time.monotonic() - began >= 1
        assert child.backoff.seconds_left > 1
    with pytest.raises(ChildError, match="was closed"):
        child.start()
    (line,) = log.recent()
    assert "the child died" in line


def test_no_thread_of_a_child_reads_the_standard_input_itself():
    """On Windows, that would hang the import of numpy."""
    program = (
        "import os; from win95maze.base.child_process import requests\n"
        "for _ in requests(): print(os.path.samestat(os.fstat(0), os.stat(os.devnull)))"
    )
    said = subprocess.check_output([sys.executable, "-uc", program], input=pickle.dumps(None))
    assert said == b"True\n"
