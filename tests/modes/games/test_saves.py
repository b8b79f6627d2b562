import itertools
import json
from pathlib import Path

import pytest
from msgspec.structs import astuple

from tests.modes.games.playing import autoplay, dawdle, mashing, pose_of, start_session, wait
from win95maze.base.errors import BadInputError
from win95maze.modes.games import saves
from win95maze.modes.games.save_list import list_saves
from win95maze.modes.games.table import GAMES
from win95maze.settings.schema import Settings

FIXTURES = Path(__file__).with_name("fixtures")
"""Saves as each version wrote them. They must load for ever: add to them, but change none."""
VERSION_1 = {
    "classic": ((3.5, 4.5, 152.5733, 180), ["0:05.6"]),
    "backrooms": ((4.3144, 9.5107, 88.8647, 0), ["0:05.0"]),
    "explorer": ((13.5, 4.5, 180, 0), ["54", "110", "210"]),
    "cave": ((10.825, 11.5, 90, 0), ["0:03.1", "0/6", "1598"]),
    "teapot": ((5.2102, 4.1998, 211.8791, 0), ["2/5", "0:07.8"]),
}
each_game = pytest.mark.parametrize("name", GAMES)


def fixture(name, version=1):
    return FIXTURES / f"{name}-{version}.save"


@each_game
def test_a_save_of_version_1_returns_exactly_and_can_be_won(name):
    session = saves.resume(fixture(name), Settings())
    pose, readouts = VERSION_1[name]
    assert astuple(pose_of(session.game))[:4] == pytest.approx(pose, abs=1e-4)
    assert list(session.game.readouts().values()) == readouts
    old, new = json.loads(fixture(name).read_bytes()), json.loads(saves.encode(session))
    assert {key: new[key] for key in old} == old | {"version": 2}
    assert autoplay(session.game) == "won"


@each_game
def test_a_save_of_version_2_returns_exactly_and_knows_its_level(name):
    session = saves.resume(fixture(name, 2), Settings())
    old, new = json.loads(fixture(name, 2).read_bytes()), json.loads(saves.encode(session))
    assert new == old | {"trail": new["trail"]}
    assert session.setup.rung == 2
    assert autoplay(session.game) == "won"


@each_game
def test_a_save_cut_short_anywhere_is_refused(name):
    data = fixture(name).read_bytes().strip()
    for length in range(0, len(data), 7):
        with pytest.raises(ValueError, match=r"cut short|not a whole save"):
            saves.decode(data[:length], Settings())


def variations(value):
    """Copies of a JSON value with one thing changed."""
    if isinstance(value, dict):
        for key in value:
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: changed} for changed in variations(value[key]))
    elif isinstance(value, list):
        yield from ([], value * 2)
        for index, each in enumerate(value[:2]):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in variations(each))
    elif isinstance(value, str):
        yield from ("", "B" + value[1:], value[4:])
    elif isinstance(value, bool):
        yield not value
    else:
        yield from (-1, 0, 1, 2, 4, 8, 0.999, 1e300, 10**30, None)


@each_game
def test_a_save_with_any_field_changed_is_refused_or_plays_to_an_end(name):
    refused = 0
    for changed in variations(json.loads(fixture(name, 2).read_bytes())):
        try:
            session = saves.decode(json.dumps(changed).encode(), Settings())
        except ValueError:
            refused += 1
            continue
        for controls in itertools.islice(mashing(0), 60):
            session.tick(controls)
            session.scene(0.5)
        assert autoplay(session.game)
        session.game.result()
    assert refused > 50


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole save"),
        (b"\x89PNG\r\n" + bytes(range(256)), "not a whole save"),
        (b'{"format": "win95maze save", "version": 3}', "needs a newer"),
        (b'{"format": "win95maze save", "x": ' + b"[" * 100_000, "damaged"),
        (fixture("cave").read_bytes().replace(b'"cave"', b'"chess"'), "no game called 'chess'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_refused_and_left_alone(tmp_path, data, cause):
    path = tmp_path / "odd.save"
    path.write_bytes(data)
    with pytest.raises(BadInputError, match=rf"odd\.save: .*{cause}"):
        saves.resume(path, Settings())
    assert path.read_bytes() == data


def test_a_save_that_an_editor_has_rewritten_still_loads():
    text = json.dumps(json.loads(fixture("cave").read_bytes()), indent=2).replace("\n", "\r\n")
    assert saves.decode(text.encode("utf-16"), Settings()).game.readouts()["Time"] == "0:03.1"


def test_each_session_keeps_to_one_file_of_its_own():
    first, second = start_session("cave", 1), start_session("cave", 2)
    assert saves.latest_save("cave") is None
    paths = [saves.save(first), saves.save(second)]
    dawdle(first, 60)
    assert saves.save(first) == paths[0] != paths[1]
    resumed = saves.resume(paths[0], Settings())
    assert (resumed.game.clock.ticks, saves.save(resumed)) == (60, paths[0])
    assert sorted(saves.saves_folder().iterdir()) == sorted(paths)


def test_a_save_from_elsewhere_is_not_written_over():
    assert saves.save(saves.resume(fixture("cave"), Settings())).parent == saves.saves_folder()


def test_the_list_describes_old_new_huge_and_damaged_saves():
    saves.save(start_session("classic", size=(300, 300)))
    for path in (fixture("cave"), fixture("explorer", 2)):
        (saves.saves_folder() / path.name).write_bytes(path.read_bytes())
    (saves.saves_folder() / "cut.save").write_bytes(fixture("cave").read_bytes()[:99])
    listed = {each.game: (each.level, each.progress) for each in list_saves()}
    assert listed["cave"] == ("normal", "Time 0:03.1, Gems 0/6")
    assert listed["explorer"][0] == "Level 2"
    assert listed["classic"][0].startswith("300x300")
    assert listed[""] == ("", "Damaged")


@pytest.mark.parametrize("padding", [0, 100_000])
@pytest.mark.parametrize(
    ("change", "remark"),
    [
        ({"version": 3, "level": ["a new shape"]}, "From a newer release"),
        ({"game": "chess"}, "From a newer release"),
        ({"version": 0}, "Damaged"),
    ],
)
def test_the_list_tells_newer_saves_from_damaged_ones_at_any_size(change, remark, padding):
    saves.saves_folder().mkdir(parents=True)
    text = json.dumps(json.loads(fixture("cave", 2).read_bytes()) | change)
    text = text.replace('"state":', '"state":' + " " * padding)
    (saves.saves_folder() / "odd.save").write_text(text)
    assert [each.progress for each in list_saves()] == [remark]


def test_a_maze_keeps_its_rooms_in_a_save_and_in_its_code():
    session = start_session("classic", generator="rooms")
    wait(session.game, 100)
    resumed = saves.decode(saves.encode(session), Settings())
    before, after = session.scene(1), resumed.scene(1)
    assert before.maze.rooms
    assert (after.maze, after.sprites) == (before.maze, before.sprites)
    assert set(after.solids) == set(before.solids)
    assert resumed.setup.classic_maze() == before.maze
    assert autoplay(resumed.game) == "won"


@pytest.mark.parametrize("change", [{"x": -1}, {"y": 9}, {"width": 3}, {"height": 0}])
def test_a_save_with_an_impossible_room_is_refused(change):
    save = json.loads(saves.encode(start_session("classic", generator="rooms")))
    save["state"]["maze"]["rooms"][0] |= change
    with pytest.raises(ValueError, match="a room doesn't fit"):
        saves.decode(json.dumps(save).encode(), Settings())
