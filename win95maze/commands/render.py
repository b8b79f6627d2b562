"""`win95maze render`: a still or a clip, with no display."""

import argparse
import contextlib
import signal
from collections.abc import Callable, Generator, Iterable
from functools import partial
from pathlib import Path

import msgspec
from PIL import Image

from win95maze.base.errors import BadInputError
from win95maze.base.files import replacing
from win95maze.base.log import warn
from win95maze.base.signals import Interrupts
from win95maze.export.formats import EXTENSIONS, Format, format_of
from win95maze.export.frames import frames_of, frames_of_game
from win95maze.games.table import on_autopilot, rules_named, setup_for
from win95maze.screensaver.modes import Looping, Screensaver
from win95maze.settings.load import add_settings, flags_given, load_settings
from win95maze.settings.schema import DEFAULT_RESOLUTION, Settings, seed_of, spell

_STILL_AT = 2.0
_CLIP_SECONDS = 10.0
_MOST_SECONDS = 24 * 60 * 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help=f"the file to write: {EXTENSIONS}")
    parser.add_argument(
        "--at",
        type=float,
        metavar="SECONDS",
        help=f"the moment of a still (default: {_STILL_AT:g}), or where a clip starts (default: 0)",
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--seconds",
        type=float,
        metavar="N",
        help=f"make a clip this long (default: {_CLIP_SECONDS:g}, but a WebP is a still)",
    )
    length.add_argument(
        "--loop", action="store_true", help="make a clip of one whole maze that repeats seamlessly"
    )
    parser.add_argument("--mode", metavar="GAME", help="show this game, played by its autopilot")
    add_settings(
        parser,
        "preset",
        "seed",
        "theme",
        "lighting",
        resolution=f"the size of the picture in pixels (default: {spell(DEFAULT_RESOLUTION)})",
        fps="the frames in each second of a clip (default: 30, or 25 for a GIF)",
    )


def run(arguments: argparse.Namespace) -> None:
    settings = load_settings(arguments)
    settings = msgspec.structs.replace(settings, seed=seed_of(settings))  # One for walk and look.
    format = format_of(arguments.out)
    _check(arguments, settings, format)
    with contextlib.closing(_interrupts()), replacing(arguments.out) as scratch:
        looping = Looping(settings) if arguments.loop else None
        frames_at = _source(arguments, settings, looping)
        if format.write_still and arguments.seconds is None and not arguments.loop:
            at = _STILL_AT if arguments.at is None else arguments.at
            [image] = frames_at([at])
            format.write_still(image, scratch)
            return
        assert format.write_clip
        fps = _frame_rate(settings, format)
        if looping:
            # A whole number of frames fills the round, so time runs a shade fast or slow.
            count = max(1, round(looping.seconds * fps))
            step = looping.seconds / count
        else:
            count, step = max(1, round((arguments.seconds or _CLIP_SECONDS) * fps)), 1 / fps
        times = ((arguments.at or 0) + frame * step for frame in range(count))
        with (
            contextlib.closing(frames_at(times)) as frames,
            contextlib.closing(_with_progress(frames, count)) as counted,
        ):
            format.write_clip(counted, fps, scratch)


def _source(
    arguments: argparse.Namespace, settings: Settings, looping: Looping | None
) -> Callable[[Iterable[float]], Generator[Image.Image]]:
    """The function that gives the frames at some times."""
    if arguments.mode is None:
        mode = looping or Screensaver(settings)
        warn(*mode.mazes.warnings)
        return partial(frames_of, mode, settings)
    rules = rules_named(arguments.mode, settings, flags_given(arguments))
    setup = setup_for(settings, flags_given(arguments))
    warn(*setup.warnings)
    return partial(frames_of_game, next(on_autopilot(rules, setup)))


def _check(arguments: argparse.Namespace, settings: Settings, format: Format) -> None:
    at, seconds = arguments.at, arguments.seconds
    if at is not None and not 0 <= at <= _MOST_SECONDS:
        raise BadInputError(f"--at must be a number from 0 to {_MOST_SECONDS}, not {at:g}")
    if seconds is not None and not 0 < seconds <= _MOST_SECONDS:
        raise BadInputError(
            f"--seconds must be a number above 0, up to {_MOST_SECONDS}, not {seconds:g}"
        )
    if arguments.loop and arguments.mode is not None:
        raise BadInputError("a game ends, so it can't --loop: use --seconds")
    if (seconds or arguments.loop) and not format.write_clip:
        raise BadInputError(
            f"a {format.name} holds one picture: for {'--seconds' if seconds else '--loop'}, "
            "end the name in .gif, .webp, .mp4 or .webm"
        )
    if max(settings.resolution or DEFAULT_RESOLUTION) > format.most_side:
        raise BadInputError(
            f"--resolution must be at most {format.most_side} a side for a {format.name}"
        )


def _frame_rate(settings: Settings, format: Format) -> int:
    """The clip's rate. One too high is only lowered: it may be the screen's cap, from the file."""
    wanted = settings.fps or format.usual_fps
    if wanted > format.most_fps:
        note = f"a {format.name} plays at most {format.most_fps} frames a second, so using that"
        warn(note)
    return min(wanted, format.most_fps)


def _interrupts() -> Interrupts:
    """Make the ending signals unwind. Most would end Python at once, and leave a scratch file."""
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    heard = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]  # `nohup`
    return Interrupts({number: 128 + number for number in heard})


def _with_progress(frames: Iterable[Image.Image], count: int) -> Generator[Image.Image]:
    from tqdm import tqdm

    # With `disable=None` there is a bar only on a terminal.
    yield from tqdm(frames, total=count, unit="frame", disable=None)
