"""The sound process against a real PulseAudio: working, absent, stopped and restarted."""

import contextlib
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest

from tests.rigs.processes import children_running
from tests.rigs.pulse import AUDIBLE
from tests.rigs.waiting import wait_for
from win95maze.base import log
from win95maze.sound.message import Message
from win95maze.sound.speaker import Speaker

ON_THE_LEFT = Message(levels={"hum": (1, 0)})


def sound_processes():
    return children_running("win95maze.sound.process")


def heard(pulse, speaker, message):
    """Send a message again and again, and return the first recording that has sound."""

    def attempt():
        speaker.send(message)
        sound = pulse.listen(0.3)
        return [sound] if np.abs(sound).max() > AUDIBLE else None

    return wait_for(attempt, "a sound")[0]


def test_left_is_left_and_a_din_does_not_clip(pulse):
    with contextlib.closing(Speaker(1.0)) as speaker:
        assert not heard(pulse, speaker, ON_THE_LEFT)[:, 1].any()
        din = Message(("WIN", "LOSS", "TRAP", "BUMP", "TELEPORT", "PICK_UP"))
        assert 0.8 < max(np.abs(heard(pulse, speaker, din)).max() for _ in range(6)) < 0.95
    pulse.wait_for_silence()
    assert not sound_processes()


@pytest.mark.parametrize("backend", ["none", "pulseaudio", "alsa", "misspelt"])
def test_with_no_device_it_gives_up_and_prints_nothing(backend, monkeypatch, capfd):
    """It shows too that tests reach no device, whichever audio system they ask for."""
    monkeypatch.setenv("WIN95MAZE_AUDIO", backend)
    with contextlib.closing(Speaker(0.0)) as speaker:
        wait_for(lambda: speaker.has_given_up, "it to give up")
        speaker.send(ON_THE_LEFT)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("when", ["before it opens", "as it plays"])
def test_a_server_that_hangs_holds_nothing_up(pulse, when):
    with contextlib.ExitStack() as undo:
        undo.callback(pulse.server.send_signal, signal.SIGCONT)
        if when == "before it opens":
            pulse.server.send_signal(signal.SIGSTOP)
        with contextlib.closing(Speaker(1.0)) as speaker:
            if when == "as it plays":
                heard(pulse, speaker, ON_THE_LEFT)
                pulse.server.send_signal(signal.SIGSTOP)
            (process,) = wait_for(sound_processes, "the process")
            wait_for(lambda: any("libpulse" in each.path for each in process.memory_maps()))
        assert wait_for(lambda: not sound_processes(), "the process to end")


def test_a_process_that_does_not_read_holds_nothing_up(pulse):
    with contextlib.closing(Speaker(1.0)) as speaker:
        heard(pulse, speaker, ON_THE_LEFT)
        sound_processes()[0].suspend()
        for _ in range(20_000):  # Many times what a pipe holds.
            speaker.send(ON_THE_LEFT)
    assert wait_for(lambda: not sound_processes(), "the process to end")


@pytest.mark.parametrize("fault, word", [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")])
def test_a_process_that_dies_or_hangs_is_replaced_and_logged(pulse, fault, word):
    with contextlib.closing(Speaker(1.0)) as speaker:
        heard(pulse, speaker, ON_THE_LEFT)
        (first,) = sound_processes()
        first.send_signal(fault)
        wait_for(lambda: set(sound_processes()) - {first}, "another process")
        pulse.wait_for_silence()
        assert heard(pulse, speaker, ON_THE_LEFT).any()
        assert first not in sound_processes()
    (line,) = log.recent()
    assert f"the sound process {word}" in line


def test_the_sound_comes_back_with_the_server(pulse, capfd):
    with contextlib.closing(Speaker(1.0)) as speaker:
        heard(pulse, speaker, ON_THE_LEFT)
        pulse.listen(0.5)
        pulse.server.kill()
        pulse.server.wait()
        pulse.serve()
        pulse.record()
        assert heard(pulse, speaker, ON_THE_LEFT).any()
    assert capfd.readouterr() == ("", "")


def test_speakers_that_share_a_lock_take_turns(pulse, tmp_path):
    lock = tmp_path / "new" / "lock"
    with contextlib.closing(Speaker(1.0, lock)) as first:
        heard(pulse, first, ON_THE_LEFT)
        with contextlib.closing(Speaker(1.0, lock)) as second:
            pulse.listen(2)
            assert pulse.streams() == 1
            first.close()
            pulse.wait_for_silence()
            assert heard(pulse, second, ON_THE_LEFT).any()
    assert not log.recent()


def test_an_idle_device_rests_and_wakes_for_the_next_sound(pulse):
    code = "import win95maze.sound.process as p; p._IDLE_SECONDS = 0.5; p.main()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "bufsize": 0}
    process = pulse.start(sys.executable, "-c", code, cwd=None, **pipes)
    pickle.dump((1.0, None), process.stdin)
    wait_for(lambda: "Corked: no" in pulse.run("pactl", "list", "sink-inputs"), "it to play")
    wait_for(lambda: "Corked: yes" in pulse.run("pactl", "list", "sink-inputs"), "it to rest")
    pickle.dump(Message(events=("WIN",)), process.stdin)
    pulse.wait_for_sound()
    process.stdin.close()
    assert process.ends() == ""
