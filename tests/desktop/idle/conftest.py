import psutil
import pytest

from win95maze.desktop.idle import instance


@pytest.fixture
def install(win95maze, write, monkeypatch):
    """Install on a rig's desktop, with a wait of one second. Return the watcher."""

    def run(rig, host):
        for name, value in rig.variables.items():
            monkeypatch.setenv(name, value)
        write(".config/win95maze/config.toml", "fps = 10")
        assert f"Installed for {host}:" in win95maze("install", "--timeout", 1).stdout
        return psutil.Process(instance.find().pid)

    yield run
    instance.stop()
