"""Runs a display under a program that only reports what the display tells it, as JSON Lines."""

import contextlib
import json
import sys

import msgspec

from tests.rigs.waiting import wait_for

COLOUR = (0, 128, 255)


class Probe:
    """The test's end: `display` is `window`, `fullscreen` or a window's id.

    With `in_step`, it has no cap and takes the renderer for a GPU, so it steps with the monitor.
    """

    def __init__(self, rig, display, in_step=False, **options):
        env = {"PYTHONPATH": __file__.rpartition("tests")[0], **options.pop("env", {})}
        words = (display, "in-step") if in_step else (display,)
        self.process = rig.start(sys.executable, "-m", __name__, *words, env=env, **options)

    def reports(self, kind):
        output = self.process.output
        assert "Traceback" not in output, output
        lines = (json.loads(line) for line in output.split("\n")[:-1] if line.startswith("["))
        return [fields for name, *fields in lines if name == kind]

    def wait_for(self, kind, *fields):
        wait_for(lambda: list(fields) in self.reports(kind), f"{kind} {fields}")

    def wait_for_screens(self, *sizes):
        """Until exactly these are being drawn."""
        wanted = [sorted(map(list, sizes))]
        wait_for(lambda: self.reports("screens")[-1:] == wanted or self.process.poll() is not None)
        assert self.reports("screens")[-1:] == wanted, self.process.output

    def wait_for_rates(self, *rates):
        """Until the screens are paced at exactly these frames a second."""
        wait_for(lambda: self.reports("rates")[-1:] == [sorted(rates)], f"the rates {rates}")

    def catch_up(self, polls=10):
        """Check that it is still running after it has had time to hear of everything so far."""
        wanted = len(self.reports("polled")) + polls
        wait_for(lambda: len(self.reports("polled")) > wanted or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.output


class _Reporter:
    finished = False

    def __init__(self, display):
        self._display = display
        self._sizes = self._rates = None

    def update(self, events, elapsed):
        print('["polled"]', flush=True)
        for event in events:
            print(json.dumps([type(event).__name__, *msgspec.structs.astuple(event)]), flush=True)
            match msgspec.structs.astuple(event):
                case ("f11", True, False, _):
                    self._display.toggle_fullscreen()
                case ("c", down, False, _):
                    self._display.capture_pointer(down)
        sizes = sorted(screen.size for screen in self._display.screens if screen.visible)
        if sizes != self._sizes:
            self._sizes = sizes
            print(json.dumps(["screens", *sizes]), flush=True)
        rates = sorted(round(1 / screen.period, 2) for screen in self._display.screens)
        if rates != self._rates:
            self._rates = rates
            print(json.dumps(["rates", *rates]), flush=True)

    def draw(self, screen, target):
        assert target.size == screen.size
        assert target.viewport == (0, 0, *screen.size)
        target.clear(*(part / 255 for part in COLOUR), viewport=target.viewport)


def _open(name):
    from win95maze.desktop.display import embedded, fullscreen, window

    if name == "window":
        display = window.Window("probe", (160, 120), scaled=True)
        print(json.dumps(["scale", display.scale]), flush=True)
        return display
    return fullscreen.Fullscreen() if name == "fullscreen" else embedded.Embedded(int(name))


if __name__ == "__main__":
    from win95maze.apps import loop, pacing

    pacing.is_software = lambda _: False
    with contextlib.closing(_open(sys.argv[1])) as display:
        loop.run(display, _Reporter(display), None if "in-step" in sys.argv else 30)
