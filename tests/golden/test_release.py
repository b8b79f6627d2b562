"""What the release at b50a329 gave its users, which every later release must give too.

The JSON files beside this one were taken from that commit. Add to them, but change no entry.
The backrooms' three traces are later: that game began facing a wall, as CHANGELOG.md says.
"""

import hashlib
import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from tests.golden.score_key import score_key
from win95maze.cli import main


def golden(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text())


OUTPUTS = golden("mazes") | golden("traces")
"""The start of the SHA-256 of what each command line prints."""
COMMANDS, SETTINGS = golden("commands")["commands"], golden("commands")["settings"]


def without_the_last_roll(printed):
    """A trace, less the one correction since: a camera that is upside down rolls as walls sink."""
    lines = printed.splitlines(keepends=True)
    for number, line in enumerate(lines):
        if b'"sinking"' in line and (roll := json.loads(line)["roll"]) != 180:
            was_upside_down = (
                b'"sinking"' in lines[number - 1] and b'l": 180.0' in lines[number - 1]
            )
            if roll > 180 or was_upside_down:
                lines[number] = line.replace(b'"roll": %a' % roll, b'"roll": 180.0')
    return b"".join(lines)


@pytest.mark.parametrize("line", OUTPUTS)
def test_a_seed_keeps_its_maze_and_its_walk(line, capsysbinary):
    assert main(line.split()) == 0
    printed = without_the_last_roll(capsysbinary.readouterr().out)
    assert hashlib.sha256(printed).hexdigest()[:16] == OUTPUTS[line]


@pytest.mark.parametrize(("game", "options", "key"), golden("score-keys"))
def test_a_score_table_keeps_its_key(game, options, key, tmp_path):
    if "maze" in options:
        (tmp_path / "maze.txt").write_text(options["maze"])
        options = options | {"maze": str(tmp_path / "maze.txt")}
    assert score_key(game, options) == key


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_flags(command, capsys):
    """A last word that nothing takes stops the command, and must be its only complaint."""
    shared = [" ".join([*SETTINGS, "--config file"])] if COMMANDS[command]["takes_settings"] else []
    for words in (*COMMANDS[command]["own"], *shared):
        assert main([*command.split(), *words.split(), "--surplus"]) == 2
        assert "unrecognized arguments: --surplus (" in capsys.readouterr().err, words


def test_an_option_keeps_its_values(tmp_path, capsys):
    (tmp_path / "maze.txt").write_text("######\n#S  E#\n######\n")
    for words in SETTINGS:
        # Naming a format is fine even if it is not this file's.
        main(["maze", str(tmp_path / "maze.txt"), "--json", *words.split()])
        complaint = capsys.readouterr().err
        assert not complaint or (words.startswith("--format") and "maze.txt: " in complaint), words


def test_installed_launchers_still_find_the_program():
    scripts = metadata.distribution("win95maze").entry_points
    assert {script.name: script.value for script in scripts} == {
        "win95maze": "win95maze.cli:main",
        "win95maze-saver": "win95maze.cli:main",
    }
    command = [sys.executable, "-P", "-m", "win95maze", "--version"]
    assert subprocess.check_output(command, text=True).startswith("win95maze 1.")
