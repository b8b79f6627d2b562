import re
import subprocess

import pytest

from tests.tools import require
from win95maze.cli import main
from win95maze.commands import COMMANDS
from win95maze.settings.schema import OPTIONS, flag_of


@pytest.fixture
def page(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def printed_by(*words):
        try:
            assert main(words) == 0
        except SystemExit as ending:  # From argparse's own --help.
            assert ending.code == 0
        return capsys.readouterr().out

    return printed_by


def test_the_front_page_is_short_and_has_every_command(page):
    front = page("help")
    assert front == page("--help") == page("--size", "3x3", "-h")
    assert len(front.splitlines()) <= 45 and max(map(len, front.splitlines())) <= 80
    assert all(f"\n  {command} " in front for command in COMMANDS)


def test_the_front_pages_examples_are_real(page, capsys):
    examples = re.findall(r"^  win95maze (.*?)  ", page("help"), re.MULTILINE)
    assert len(examples) > 3
    for example in examples:
        assert main([*example.split(), "--surplus"]) == 2
        assert "unrecognized arguments: --surplus (" in capsys.readouterr().err


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_a_page(page, command):
    assert page("help", command) == page(command, "--help")
    assert page("help", command).startswith(f"usage: win95maze {command}")


def test_the_options_page_has_every_option_and_lists_the_textures_once(page):
    options = page("help", "options")
    assert all(f"\n  {flag_of(name)}" in options for name in (*OPTIONS, "fullscreen", "config"))
    assert options.count("flagstones") == 1


def test_an_option_says_what_it_does_in_the_command_that_shows_it(page):
    def fps(topic):
        return " ".join(page("help", topic).split()).rpartition("--fps N ")[2][:60]

    assert "clip" in fps("render") and "lines" in fps("trace") and "no limit" in fps("options")


def test_an_unknown_topic_gets_the_list(win95maze):
    assert "options" in win95maze("help", "chess", status=2).stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("un", ["uninstall"]),
        ("--full", ["--fullscreen"]),
        ("--walker e", ["either", "explore"]),
        ("play te", ["teapot"]),
        ("render out.png --wall-t", ["--wall-texture"]),
        ("render out.png --theme ne", ["neon"]),
        ("install --host xs", ["xscreensaver", "xsecurelock"]),
        ("maze my", ["my.txt"]),
    ],
)
def test_bash_completes(page, tmp_path, typed, offered):
    require("bash")
    (tmp_path / "my.txt").touch()
    script = f"""{page("completion", "bash")}
        COMP_WORDS=(win95maze {typed}) COMP_CWORD={len(typed.split())}
        $(complete -p win95maze | grep -o '_shtab[a-z0-9_]*')
        echo "${{COMPREPLY[@]}}"
    """
    result = subprocess.run(["bash"], input=script, cwd=tmp_path, capture_output=True, text=True)
    assert sorted(result.stdout.split()) == offered, result.stderr
