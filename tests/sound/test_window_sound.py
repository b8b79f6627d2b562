"""Games and the demo in a real window, heard through a real PulseAudio."""

import pytest

from tests.rigs.pictures import wait_for_moving_maze
from tests.rigs.waiting import wait_for
from win95maze.apps.sound_switch import SoundSwitch
from win95maze.desktop.display.input import Key
from win95maze.settings.schema import Settings

SMALL = ("--resolution", "440x330", "--fps", 15, "--seed", 1)


def test_a_game_has_sound_until_it_is_muted_or_paused(xvfb, pulse):
    game = xvfb.win95maze("play", "backrooms", "--autoplay", "--size", "40x40", *SMALL)
    window = xvfb.window()
    pulse.wait_for_sound()
    for key in ("F8", "Escape"):
        xvfb.xdotool("key", key)
        pulse.wait_for_silence()
        xvfb.xdotool("key", key)
        pulse.wait_for_sound()
    xvfb.close_window(window)
    assert game.ends() == ""


@pytest.mark.parametrize("words", [(), ("play", "classic", "--autoplay", "--no-sound")])
def test_with_sound_off_no_device_is_opened_until_f8(xvfb, pulse, words):
    xvfb.win95maze(*words, *SMALL)
    window = xvfb.window()
    wait_for_moving_maze(lambda: xvfb.screenshot(window))
    assert not pulse.listen(1).any()
    assert pulse.streams() == 0
    xvfb.xdotool("key", "F8")
    pulse.wait_for_sound()


def test_the_maze_behind_the_menu_is_silent(xvfb, pulse):
    xvfb.win95maze("play", "--sound", "--theme", "backrooms", *SMALL)
    xvfb.window()
    wait_for(pulse.streams, "the device to open")
    assert not pulse.listen(3).any()


@pytest.mark.parametrize(("volume", "word"), [(0.5, "No sound device"), (0.0, "The volume is 0")])
def test_the_mute_key_says_what_it_did_for_a_moment(volume, word):
    switch, said = SoundSwitch(Settings(volume=volume), usually=True), []
    for events, elapsed in (([], 0), ([Key("f8", True)], 0), ([Key("f8", True)], 0), ([], 3)):
        switch.update(events, elapsed, None)
        said.append(switch.notice)
    assert said == ["", "Sound off", word, ""]
