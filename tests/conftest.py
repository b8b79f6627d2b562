import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from tests.rigs import sway as sway_rig
from tests.rigs import warm, x11

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

_LONGEST_FILES = {"test_art.py", "test_endurance.py", "test_render.py", "test_shaders.py"}
_SERVER_FIXTURES = {"pulse", "sway", "xorg", "xvfb"}


def pytest_collection_modifyitems(items):
    """Order the files so that a parallel run keeps every core busy to its end.

    The longest come first. Then come those that use a server, and so spend much time waiting.
    """
    waiting = {item.path for item in items if _SERVER_FIXTURES.intersection(item.fixturenames)}
    items.sort(key=lambda item: (item.path.name not in _LONGEST_FILES, item.path not in waiting))


@pytest.fixture(scope="session", autouse=True)
def shader_cache(pytestconfig):
    """One for all processes and runs. Mesa looks a shader up by its source and the driver."""
    (folder := pytestconfig.rootpath / ".pytest_cache/shaders").mkdir(parents=True, exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MESA_SHADER_CACHE_DIR", str(folder))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_audio_device(tmp_path_factory):
    """Keep every test away from the machine's speakers, even one that turns our own switch on."""
    folder = tmp_path_factory.mktemp("audio")
    (folder / "alsa.conf").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIN95MAZE_AUDIO", "none")
        patch.setenv("PULSE_SERVER", f"unix:{folder / 'absent'}")
        patch.setenv("ALSA_CONFIG_PATH", str(folder / "alsa.conf"))
        yield


@pytest.fixture(scope="session", autouse=True)
def default_signals():
    """`nohup` and a script's `&` ignore these. Children would inherit that, but not a handler."""
    for number in (getattr(signal, "SIGHUP", signal.SIGINT), signal.SIGINT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session", autouse=True)
def lasting_python():
    """In a clone under /tmp, narrow the temporary folder, or every install would warn of it."""
    with pytest.MonkeyPatch.context() as patch:
        if Path(sys.prefix).resolve().is_relative_to(Path(tempfile.gettempdir()).resolve()):
            # It is left behind, because multiprocessing has files there until Python exits.
            folder = tempfile.mkdtemp(prefix="maze")
            Path(folder).chmod(0o1777)  # Some daemons run as another user.
            patch.setenv("TMPDIR", folder)
            patch.setattr(tempfile, "tempdir", folder)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own files and desktop."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for name in list(os.environ):
        if name.startswith(("XDG_", "XSCREENSAVER_", "DBUS_")) or name.endswith("DISPLAY"):
            monkeypatch.delenv(name)
    return folder


@pytest.fixture
def win95maze(tmp_path):
    """Run the command in an empty folder, and check its status and that it shows no traceback."""

    def run(*words, status=0, text=True, **options):
        words = [str(word) for word in words]
        if warm.can_run() and not options:
            result = warm.run(words, tmp_path, timeout=300, text=text)
        else:
            options = {"cwd": tmp_path, "timeout": 300, "text": text, **options}
            command = [sys.executable, "-m", "win95maze", *words]
            result = subprocess.run(command, capture_output=True, **options)
        assert "Traceback" not in str(result.stderr), result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture
def xvfb(tmp_path):
    """A 640×480 X server with no window manager."""
    with x11.xvfb(tmp_path) as rig:
        yield rig


@pytest.fixture
def xorg(tmp_path):
    """An X server whose monitors can be plugged in, moved and unplugged."""
    with x11.xorg(tmp_path) as rig:
        yield rig


@pytest.fixture
def sway(tmp_path):
    """A Wayland compositor with three 480×360 outputs, HEADLESS-1 to HEADLESS-3."""
    with sway_rig.sway(tmp_path, outputs=3) as rig:
        yield rig


@pytest.fixture
def nested(xvfb, tmp_path):
    """Two 320×240 outputs at scale 2, whose keyboard and pointer are the X server's."""
    with sway_rig.sway(tmp_path, outputs=2, inside=xvfb) as rig:
        rig.command("output * scale 2")
        xvfb.xdotool("mousemove", 100, 100)
        yield rig
