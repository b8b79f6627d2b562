"""What holds for every host."""

import json
import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from win95maze.desktop.install import installer
from win95maze.desktop.install.plan import folder_of
from win95maze.desktop.install.record import record_path

SHARED_FILES = {
    "xscreensaver": ".xscreensaver",
    "xsecurelock": ".xprofile",
    "swayidle": ".config/swayidle/config",
    "hypridle": ".config/hypr/hypridle.conf",
}
WATCHED = ["gnome", "cinnamon", "kde", "wayland", "x11"]
FILE_HOSTS = [*SHARED_FILES, *WATCHED, "xfce", "macos"]  # Outside their sessions.
ALL_HOSTS = [*FILE_HOSTS, "mate", "windows"]
USERS_OWN = b"# caf\xe9, in Latin-1\r\n\r\n# \xe2\x80\xa8 and no final newline"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it would change this desktop")


@pytest.mark.parametrize("host", ALL_HOSTS)
def test_a_dry_run_says_what_would_change_and_changes_nothing(host, command, home):
    output = command("install", "--host", host, "--dry-run")
    assert f"create {folder_of(host)}" in output
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("host", FILE_HOSTS)
def test_twice_equals_once_and_uninstall_leaves_no_trace(host, command, odd_home, snapshot):
    before = snapshot()
    assert "Try it now" in command("install", "--host", host, "--timeout", "2m")
    once = snapshot()
    assert "nothing to change" in command("install", "--host", host)
    assert "remove" in command("uninstall", "--dry-run")
    assert snapshot() == once != before
    command("uninstall")
    assert snapshot() == before
    assert "Not installed" in command("uninstall", "--host", host)


@pytest.mark.parametrize("host", SHARED_FILES)
def test_a_linked_read_only_file_of_odd_bytes_survives(host, command, home, write, snapshot):
    target = write("dotfiles/file", USERS_OWN)
    target.chmod(0o440)
    link = home / SHARED_FILES[host]
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(target)
    before = snapshot()
    command("install", "--host", host)
    command("install", "--host", host, "--timeout", 77)
    assert link.is_symlink()
    assert target.read_bytes().startswith(USERS_OWN)
    assert target.read_bytes().count(b"install/" + host.encode()) in (1, 2)
    command("uninstall")
    assert snapshot() == before


@pytest.mark.parametrize("existed", [True, False])
@pytest.mark.parametrize("host", SHARED_FILES)
def test_what_the_user_writes_later_survives(host, existed, command, home, write):
    first = "# first\n" if existed else ""
    path = write(SHARED_FILES[host], first) if existed else home / SHARED_FILES[host]
    command("install", "--host", host)
    path.write_text(path.read_text() + "# between\n")
    command("install", "--host", host, "--timeout", 77)
    path.write_text(path.read_text() + "# last\n")
    command("uninstall")
    assert path.read_text() == first + "# between\n# last\n"


@pytest.mark.parametrize("host", SHARED_FILES)
def test_a_lost_record_is_mended_by_installing_again(host, command, write):
    path = write(SHARED_FILES[host], "# mine\n")
    command("install", "--host", host)
    shutil.rmtree(folder_of(host))
    command("install", "--host", host)
    command("uninstall")
    assert path.read_text() == "# mine\n"


def test_a_dangling_link_dangles_again(command, home, snapshot):
    (home / ".xscreensaver").symlink_to("elsewhere")
    before = snapshot()
    command("install", "--host", "xscreensaver")
    assert "Win95 Maze" in (home / "elsewhere").read_text()
    command("uninstall")
    assert snapshot() == before


def test_hosts_come_and_go_in_any_order(command, home):
    for host in ("swayidle", "hypridle", "xscreensaver"):
        command("install", "--host", host)
    command("uninstall", "--host", "swayidle")
    assert installer.installed_hosts() == ["xscreensaver", "hypridle"]
    command("uninstall")
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("installed", [False, True])
def test_a_failed_install_changes_nothing(installed, command, write, snapshot, monkeypatch):
    write(".xscreensaver", "mode: random\n")
    if installed:
        command("install", "--host", "xscreensaver")
    before = snapshot()
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    output = command("install", "--host", "xscreensaver", "--timeout", 60, status=1)
    assert "lasting environment" in output
    assert snapshot() == before


def test_a_file_that_cannot_be_written_rolls_the_rest_back(command, write, snapshot):
    write(".config", "a file where a folder should be")
    before = snapshot()
    assert "can't write" in command("install", "--host", "hypridle", status=2)
    assert snapshot() == before


def test_windows_is_refused_elsewhere(command, home):
    assert "needs Windows" in command("install", "--host", "windows", status=1)
    assert list(home.iterdir()) == []


def test_a_temporary_environment_is_noticed():
    python = f"{tempfile.gettempdir()}/bin/python"
    plan, _ = installer.install("hypridle", python, None, dry_run=True)
    assert "temporary" in plan.faults[-1].cause
    assert installer.is_temporary("/home/a/.cache/uv/archive-v0/x/bin/python")
    assert not installer.is_temporary("/home/a/.local/share/uv/tools/win95maze/bin/python")


def test_the_launcher_keeps_the_settings_folder_and_ignores_a_clone(command, odd_home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(odd_home / "elsewhere"))
    (odd_home / "elsewhere/win95maze").mkdir(parents=True)
    (odd_home / "elsewhere/win95maze/config.toml").write_text('size = "3x2"')
    (odd_home / "win95maze.py").write_text("raise SystemExit(9)")
    command("install", "--host", "xsecurelock")
    words = [folder_of("xsecurelock") / "win95maze", "maze", "--json"]
    answer = subprocess.check_output(words, env={"HOME": str(odd_home)}, cwd=odd_home)
    assert json.loads(answer)["width"] == 3


def test_a_home_that_is_not_utf8(win95maze, home, monkeypatch):
    folder = home / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    win95maze("install", "--host", "swayidle")
    win95maze("uninstall")
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("timeout", ["0", "-5", "soon", "13h", "1.5.5m", "9" * 5000])
def test_a_bad_timeout_names_the_range(timeout, command):
    assert "--timeout: must be from 1 to 43200" in command(
        "install", "--timeout", timeout, status=2
    )


def test_a_bad_host_names_them_all(command):
    output = command("install", "--host", "amiga", status=2)
    assert all(host in output for host in ALL_HOSTS)


def test_a_folder_in_place_of_a_file_is_named(command, home):
    (home / ".xscreensaver").mkdir()
    assert "not an ordinary file" in command("install", "--host", "xscreensaver", status=2)


def test_half_a_block_is_named_and_left_alone(command, write, snapshot):
    path = write(".config/swayidle/config", "\n# win95maze: begin\ntimeout 5 mine\n")
    before = snapshot()
    assert f"{path}: line 2" in command("install", "--host", "swayidle", status=2)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 3}', "later"),
    ],
)
def test_a_bad_record_is_left_alone_and_stops_no_other_host(content, cause, command):
    command("install", "--host", "xscreensaver")
    command("install", "--host", "hypridle")
    record_path("xscreensaver").write_text(content)
    assert cause in command("uninstall", status=2)
    assert record_path("xscreensaver").read_text() == content
    assert installer.installed_hosts() == ["xscreensaver"]


def test_the_record_is_private(command):
    command("install", "--host", "xsecurelock")
    assert record_path("xsecurelock").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("on_a_desktop", [False, True])
def test_a_machine_with_only_opengl_3_0_is_refused(on_a_desktop, xvfb, home):
    if not on_a_desktop:
        del xvfb.variables["DISPLAY"]
    too_old = {"MESA_GL_VERSION_OVERRIDE": "3.0"}
    assert "OpenGL 3.1" in xvfb.win95maze("install", "--host", "x11", env=too_old).ends(status=1)
    assert list(home.iterdir()) == []


def test_installing_and_uninstalling_at_once_lose_nothing(command, write, snapshot):
    write(".xscreensaver", "timeout: 0:07:00\nmode: random\nprograms: a \\n\n")
    before = snapshot()
    # Each says when it has loaded, and waits for a line, so that all set off together.
    script = (
        "import sys, win95maze.commands.install, win95maze.commands.uninstall\n"
        "from win95maze.cli import main\n"
        "from win95maze.desktop.display import headless\n"
        "headless.try_opengl = lambda: None\n"
        "print(flush=True); input()\n"
        "sys.exit(max(main(sys.argv[1:]) for _ in range(int(input()))))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    rounds = {"install --host xscreensaver": 8, "uninstall": 300}
    rivals = {
        subprocess.Popen([sys.executable, "-c", script, *words.split()], **pipes): count
        for words, count in rounds.items()
    }
    for rival in rivals:
        rival.stdout.readline()
    for rival, count in rivals.items():
        print(f"\n{count}", file=rival.stdin, flush=True)
    for rival in rivals:
        rival.communicate(timeout=120)
    assert [rival.returncode for rival in rivals] == [0, 0]
    command("uninstall")
    assert snapshot() == before
