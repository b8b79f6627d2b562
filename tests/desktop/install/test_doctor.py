import json
import sys

import pytest

from win95maze.base import log
from win95maze.base.errors import BadInputError
from win95maze.desktop.install.record import record_path

CONFIG = ".config/win95maze/config.toml"


@pytest.fixture
def doctor(xvfb):
    return lambda *words: xvfb.win95maze("doctor", *words).ends()


def test_a_healthy_machine(doctor, write):
    path = write(CONFIG, "speed = 2\n")
    output = doctor()
    for finding in ("X11, OpenGL", "640x480 at 0,0", str(path), "speed = 2"):
        assert finding in output
    assert output.endswith("is not your screensaver.\n")


def test_no_display_gets_the_remedy_and_the_rest_of_the_report(win95maze):
    result = win95maze("doctor", status=1)
    assert "! " in result.stdout.partition("Display")[2].partition("Screensaver host")[0]
    assert "render still works, with OpenGL" in result.stdout
    assert "defaults apply" in result.stdout
    assert "can't be shown" in result.stderr


def test_every_fault_in_the_settings_is_named(doctor, write):
    write(
        CONFIG, 'speed = 99\nwalkr = "left"\nwall_texture = "gone.png"\nmaze = "lost.txt"\n[look]\n'
    )
    log.record(BadInputError("something that the screensaver met"))
    output = doctor()
    for finding in ("speed must be a number from 0.1", "write walker", "gone.png", "lost.txt"):
        assert finding in output
    assert "remove the [look] line" in output
    assert "something that the screensaver met" in output
    assert "5 to mend" in output


@pytest.mark.parametrize(("content", "cause"), [("speed = = 1", "line 1"), (None, "can't read")])
def test_a_named_file_that_cannot_be_read(content, cause, doctor, write, home):
    output = doctor("--config", write("other.toml", content) if content else home / "other.toml")
    assert cause in output
    assert "1 to mend" in output


def test_a_closed_data_folder_is_named_and_the_report_goes_on(command, monkeypatch):
    def refuse():
        raise PermissionError(13, "Permission denied", "/closed/record.json")

    # Root, who runs CI, can't be shut out of a real one.
    monkeypatch.setattr("win95maze.desktop.install.checkup.installed_hosts", refuse)
    monkeypatch.setattr("win95maze.commands.doctor.about_display", lambda: iter(()))
    assert "Settings" in command("doctor").partition("! can't read /closed/record.json")[2]


def test_an_install_that_has_decayed(doctor, command, home):
    command("install", "--host", "xscreensaver")
    output = doctor()
    assert "installed for xscreensaver" in output
    assert "has changed" not in output

    settings = home / ".xscreensaver"
    settings.write_text(settings.read_text().replace("one", "off"))
    assert f"run win95maze install --host xscreensaver, to edit {settings}" in doctor()

    record = json.loads(record_path("xscreensaver").read_text())
    record_path("xscreensaver").write_text(json.dumps({**record, "python": "/gone/python"}))
    assert "/gone/python, which ran the screensaver, has gone" in doctor()

    record_path("xscreensaver").write_text("{")
    assert "is damaged" in doctor()


def test_a_fault_that_several_installs_share_is_named_once(command, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", sys.prefix)
    monkeypatch.setattr("win95maze.commands.doctor.about_display", lambda: iter(()))
    command("install", "--host", "xsecurelock")
    output = command("doctor")
    assert "Win95 Maze is in the menu" in output
    assert output.count("is in a temporary folder") == 1
