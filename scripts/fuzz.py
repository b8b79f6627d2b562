"""Fuzz the readers that we wrote, for a bounded time.

    pip install -e '.[fuzz]'
    python scripts/fuzz.py [TARGET ...] [--seconds N]

A reader may return, or raise BadInputError. Anything else is a fault, and the input is kept.
`fuzz_targets.py` lists the readers.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris
from fuzz_targets import TARGETS


def fuzz(name: str, seconds: int, folder: Path) -> None:
    """This never returns: libFuzzer ends the process."""
    home = folder.absolute() / f"{name}-home"
    home.mkdir(parents=True, exist_ok=True)
    os.environ.update(HOME=str(home), XDG_CONFIG_HOME=str(home), XDG_DATA_HOME=str(home))
    with atheris.instrument_imports(include=["win95maze"]):
        from win95maze.base.errors import BadInputError

        target = TARGETS[name]()

    def attempt(data: bytes) -> None:
        with contextlib.suppress(BadInputError):
            target.read(data)

    corpus = folder / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = [f"-max_total_time={seconds}", "-timeout=30", "-rss_limit_mb=1024"]
    reports = [f"-artifact_prefix={folder / name}-", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, *reports], attempt)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=30, help="for each target (default: 30)")
    parser.add_argument("--folder", type=Path, help="keeps the inputs (default: a temporary one)")
    arguments = parser.parse_args()
    names = arguments.targets or list(TARGETS)
    if unknown := set(names) - set(TARGETS):
        parser.error(f"no target is called {', '.join(sorted(unknown))}")
    if arguments.seconds < 1:
        parser.error("--seconds must be at least 1")
    folder = arguments.folder or Path(tempfile.mkdtemp(prefix="win95maze-fuzz-"))
    if len(names) == 1:
        fuzz(names[0], arguments.seconds, folder)

    options = ["--seconds", str(arguments.seconds), "--folder", str(folder)]
    runs = {name: subprocess.run([sys.executable, __file__, name, *options]) for name in names}
    for name, run in runs.items():
        print(f"{name}: {f'FAILED, see {folder}' if run.returncode else 'no fault found'}")
    return any(run.returncode for run in runs.values())


if __name__ == "__main__":
    sys.exit(main())
