import pytest

from tests.rigs import pulse as pulse_rig


@pytest.fixture
def pulse(monkeypatch):
    """A PulseAudio server that is being recorded, and that whatever the test starts will use."""
    with pulse_rig.pulse() as rig:
        for name, value in rig.variables.items():
            monkeypatch.setenv(name, value)
        rig.record()
        yield rig
