import time


def wait_for(condition, what="the condition", seconds=60):
    """Return the first true result of `condition()`. The deadline allows for a loaded machine."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result
