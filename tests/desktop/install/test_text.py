"""The pure functions that read and write other programs' formats."""

import argparse
import contextlib
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from win95maze.base.errors import BadInputError
from win95maze.desktop.config.block import with_block, without_block
from win95maze.desktop.install.text.options_xml import options_xml
from win95maze.desktop.install.text.quoting import shell_word
from win95maze.desktop.install.text.xscreensaver import (
    programs,
    value_of,
    with_entry,
    without_entry,
)
from win95maze.settings.load import add_settings, flag_values
from win95maze.settings.schema import OPTIONS, Settings

COMMAND = "/data/win95maze/install/xscreensaver/win95maze"
ENTRY = f'GL: "Win95 Maze" {COMMAND} --root'
# Laid out as XScreenSaver's settings program writes it.
USERS = (
    "# My savers\ntimeout:\t0:10:00\nmode:\t\trandom\nselected:\t1\n\n"
    "programs:\t\t\t\t\t\t\t\t      \\\n"
    "\t\t\t\tmaze --root\t\t\t\t    \\n\\\n"
    '- GL: \t\t"Maze 3D"\tmaze3d --root --rats 3\t\t\t      \\\n'
    "\t\t\t\t  --overlay\t\t\t\t    \\n\\\n"
    "\n\npointerHysteresis:  10\n"
)


def texts(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=24).map("".join)


XSCREENSAVER_TEXTS = texts(
    *("programs:", "mode:", "selected:", "timeout:", "Mode :", "one", "0", "1", "#", " ", "hack"),
    *("\n", "\r\n", "\\", "\\n", "\\\n", "\\\r\n", "\udce9", "\nprograms:"),
)
BLOCK_TEXTS = texts("# win95maze: begin\n", "# win95maze: end\n", "\n", "\r\n", "line", "\udce9")


def test_our_entry_goes_last_and_is_selected():
    text = with_entry(USERS, COMMAND, timeout=3725)
    assert programs(text) == [
        "maze --root",
        '- GL: "Maze 3D" maze3d --root --rats 3 --overlay',
        ENTRY,
    ]
    values = [value_of(text, key) for key in ("mode", "selected", "timeout", "pointerHysteresis")]
    assert values == ["one", "2", "1:02:05", "10"]
    assert without_entry(text, USERS, text) == USERS


def test_undo_after_the_settings_program_has_rewritten_the_file():
    after = with_entry(USERS, COMMAND, timeout=60)
    rewritten = (
        "timeout:\t0:01:00\nlock:\tTrue\nmode:\tone\nselected:\t3\nprograms: \\\n"
        "  new --root \\n\\\n  maze --root \\n\\\n"
        '- GL: "Maze 3D" maze3d --root --rats 3 --overlay \\n\\\n'
        f'  GL: \t"Win95 Maze" \t   \\\n\t\t {COMMAND}   \\\n\t\t--root --map   \\n\\\n'
        "  newer --root \\n\\\n\n"
    )
    assert with_entry(rewritten, COMMAND) == rewritten
    text = without_entry(rewritten, USERS, after)
    assert [entry.split()[0] for entry in programs(text)] == ["new", "maze", "-", "newer"]
    values = [value_of(text, key) for key in ("mode", "selected", "timeout", "lock")]
    assert values == ["random", "2", "0:10:00", "True"]


def test_undo_keeps_a_later_choice_of_saver_and_timeout():
    after = with_entry("", COMMAND, timeout=60)
    later = f"timeout: 0:07:00\nmode: one\nselected: 2\nprograms: {ENTRY} \\n a \\n b \\n\n"
    text = without_entry(later, "", after)
    assert text == "timeout: 0:07:00\nmode: one\nselected: 1\nprograms:  a \\n b \\n\n"


def test_entries_of_ours_from_other_machines_are_replaced_and_all_removed():
    text = f"programs: /old{COMMAND} -root \\n a \\n /older{COMMAND} -root \\n\n"
    other = "/new/win95maze/install/xscreensaver/win95maze"
    assert programs(with_entry(text, other)) == ["a", f'GL: "Win95 Maze" {other} --root']
    assert programs(without_entry(text, "", "")) == ["a"]


def test_crlf_stays_crlf():
    text = with_entry(USERS.replace("\n", "\r\n"), COMMAND, timeout=60)
    assert text.count("\n") == text.count("\r\n")
    assert programs(text)[int(value_of(text, "selected"))] == ENTRY


@settings(max_examples=600)
@given(XSCREENSAVER_TEXTS)
@example("programs: a \\")
def test_any_file_gets_our_entry_once_and_keeps_its_own(before):
    after = with_entry(before, COMMAND, timeout=90)
    assert programs(after)[int(value_of(after, "selected"))] == ENTRY
    assert (value_of(after, "mode"), value_of(after, "timeout")) == ("one", "0:01:30")
    assert with_entry(after, COMMAND, timeout=90) == after
    assert programs(without_entry(after, before, after)) == programs(after)[:-1]


@given(XSCREENSAVER_TEXTS, XSCREENSAVER_TEXTS)
def test_undo_takes_any_file(now, before):
    assert "win95maze" not in without_entry(now, before, with_entry(before, COMMAND))


def test_a_block_is_replaced_where_it_lies():
    text = with_block("first\r\n", ["old"]) + "last\r\n"
    assert with_block(text, ["new"]) == text.replace("old", "new")
    assert without_block(text.replace("d\n", "d\r\n")) == "first\r\nlast\r\n"


@given(BLOCK_TEXTS)
def test_any_text_takes_a_block_or_gets_our_error(text):
    with contextlib.suppress(BadInputError):
        after = with_block(text, ["ours"])
        assert after.count("ours") == 1
        assert with_block(after, ["ours"]) == after
        assert without_block(after).removesuffix("\n") == without_block(text).removesuffix("\n")


@given(texts(*"'\"$`\\ ~#;*é").filter(lambda name: name.isprintable()), st.booleans())
def test_a_shell_reads_any_path_back(name, at_home):
    home = Path("/home/a b")
    path = (home if at_home else Path("/srv")) / f"x{name}"
    script = f"printf %s {shell_word(path, home)}"
    assert subprocess.check_output(["sh", "-c", script], env={"HOME": home}) == bytes(path)


def test_a_newline_in_a_path_is_refused():
    with pytest.raises(BadInputError, match="control character"):
        shell_word(Path("/srv/a\ntimeout 1 mine"), Path("/home"))


def test_the_xml_has_every_screensaver_option():
    page = ElementTree.fromstring(options_xml())
    controls = {control.get("id") for column in page.iter("vgroup") for control in column}
    unwanted = {"resolution", "monitors"} | {n for n in OPTIONS if OPTIONS[n].group == "Games"}
    assert controls == set(OPTIONS) - unwanted
    assert page.find("command").get("arg") == "--root"


def test_every_flag_in_the_xml_is_one_that_changes_its_option():
    parser = argparse.ArgumentParser()
    add_settings(parser)
    for column in ElementTree.fromstring(options_xml()).iter("vgroup"):
        for control in column:
            name = control.get("id")
            sample = "22:00-07:00" if name == "night" else control.get("high", "7")
            flags = [
                value.replace("%", "/a.png" if control.tag == "file" else sample)
                for element in control.iter()
                for key, value in element.items()
                if key.startswith("arg")
            ]
            assert flags
            for flag in flags:
                values = flag_values(parser.parse_args(shlex.split(flag)))
                assert values[name] != getattr(Settings(), name)
