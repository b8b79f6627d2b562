"""Telling the user what was done and what is left to do."""

import sys
import textwrap
from collections.abc import Iterable

from win95maze.install.plan import Fault
from win95maze.install.record import Step


def say(text: str = "") -> None:
    """Print, even where a name has letters that the terminal lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def say_steps(steps: Iterable[Step]) -> None:
    for step in steps:
        say(textwrap.indent(step.describe(), "  "))


def say_fault(fault: Fault) -> None:
    text = f"{fault.cause}\nTo mend it, {fault.remedy}" if fault.remedy else fault.cause
    say("  ! " + text.replace("\n", "\n    "))
