import pytest

from win95maze.commands.start import from_windows, with_two_dashes


@pytest.mark.parametrize(
    ("given", "ours"),
    [
        ("/s", "--fullscreen"),
        ("/S", "--fullscreen"),
        ("-s --seed 4", "--fullscreen --seed 4"),
        ("/p 1234", "--window-id=1234"),
        ("/P:1234", "--window-id=1234"),
        ("-p -1234", "--window-id=-1234"),
        ("/p 0x1a --map", "--window-id=0x1a --map"),
        ("/p", "--window-id="),
        ("/c", "settings"),
        ("/c:1234", "settings"),
        ("/C 1234", "settings"),
        ("-size 4x4", "-size 4x4"),
        ("maze /s", "maze /s"),
    ],
)
def test_windows_arguments(given, ours):
    assert from_windows("win95maze", given.split()) == ours.split()


def test_no_arguments_mean_settings_only_for_a_scr():
    assert from_windows(r"C:\Users\Me\3D Maze.SCR", []) == ["settings"]
    assert from_windows(r"C:\Python\win95maze.exe", []) == []


def test_one_dash_flags_get_two_and_values_stay():
    given = "-root -window-id 0x1 -speed=2 -h --map --maze - --seed -5"
    ours = "--root --window-id 0x1 --speed=2 -h --map --maze - --seed -5"
    assert with_two_dashes(given.split()) == ours.split()


@pytest.mark.parametrize("text", ["", "window", "0", "-4", "0x", "0x100000000", "1.5"])
def test_a_bad_window_id_is_named(win95maze, text):
    assert "--window-id must be" in win95maze(f"--window-id={text}", status=2).stderr
