from types import SimpleNamespace

from win95maze.base import backoff


def test_waits_double_up_to_a_limit_and_start_afresh_after_a_healthy_run(monkeypatch):
    now = 0.0
    monkeypatch.setattr(backoff, "time", SimpleNamespace(monotonic=lambda: now))
    retries, waits = backoff.Backoff(first=1, longest=5, healthy=4), []
    assert not retries.is_waiting
    for ran in (0, 0, 3, 0, 0, 4, 0):
        now += ran
        retries.failed()
        waits.append(retries.seconds_left)
        assert retries.is_waiting
        now += waits[-1]
        assert not retries.is_waiting
    assert waits == [1, 2, 4, 5, 5, 1, 2]
    retries.succeeded()
    retries.failed()
    assert retries.seconds_left == 1
