import json

import pytest


def samples(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_trace_runs_from_zero_to_the_time_asked_for(win95maze):
    trace = samples(win95maze("trace", "--seed", 1, "--seconds", 2, "--fps", 4))
    assert [sample["t"] for sample in trace] == [n / 4 for n in range(9)]
    assert list(trace[0]) == ["t", "round", "state", "x", "y", "heading", "roll"]


def test_a_trace_walks_the_maze_that_the_maze_command_describes(win95maze):
    options = ("--seed", 7, "--size", "5x4")
    maze = json.loads(win95maze("maze", "--json", *options).stdout)
    trace = samples(win95maze("trace", "--rounds", 2, *options))
    first = [sample for sample in trace if sample["round"] == 0]
    assert [first[0]["x"] - 0.5, first[0]["y"] - 0.5] == maze["start"]
    assert [first[-1]["x"] - 0.5, first[-1]["y"] - 0.5] in maze["goals"]
    assert (trace[-1]["round"], trace[-1]["state"]) == (1, "sinking")


def test_sample_rates_agree_where_they_meet(win95maze):
    slow, fast = (
        samples(win95maze("--seed", 2, "trace", "--seconds", 20, "--fps", fps)) for fps in (7, 49)
    )
    assert slow == fast[::7]


def test_an_unreachable_goal_is_explored_and_begun_again(win95maze):
    maze = "#######\n#S  #E#\n#######\n"
    trace = samples(win95maze("trace", "--maze", "-", "--rounds", 2, input=maze))
    assert max(sample["x"] for sample in trace) == 3.5
    assert trace[-1]["round"] == 1


@pytest.mark.parametrize("words", [("--seconds", "-1"), ("--seconds", "nan"), ("--rounds", "0")])
def test_a_bad_length_is_refused_by_name(win95maze, words):
    assert words[0] in win95maze("trace", *words, status=2).stderr
