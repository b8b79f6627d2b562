"""`win95maze render`: a still or a clip, with no display."""

import argparse
import contextlib
import signal
from collections.abc import Generator, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from win95maze.apps.export.encoding import Encoding, what_was_lowered
from win95maze.apps.export.fitting import write_within
from win95maze.apps.export.formats import EXTENSIONS, Format, format_of
from win95maze.apps.export.frames import Begin, frames_of, frames_of_game
from win95maze.apps.export.job import FrameSource, Job
from win95maze.apps.export.sizes import parse_size, spell_size
from win95maze.base.errors import BadInputError
from win95maze.base.files import replacing
from win95maze.base.log import warn
from win95maze.base.signals import Interrupts
from win95maze.media.look import load_look
from win95maze.modes.games.choosing import chosen_game, on_autopilot
from win95maze.modes.screensaver.circuit import Circuit, check_length
from win95maze.modes.screensaver.looping import Looping
from win95maze.modes.screensaver.mazes import Mazes
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.kinds import decimal
from win95maze.settings.load import add_settings, flags_given, load_settings_without_saved_photos
from win95maze.settings.schema import DEFAULT_RESOLUTION, Settings, seed_of, spell

_STILL_AT = 2.0
_CLIP_SECONDS = 10.0
_MOST_SECONDS = 24 * 60 * 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help=f"the file to write: {EXTENSIONS}")
    parser.add_argument(
        "--at",
        type=decimal,
        metavar="SECONDS",
        help=f"the moment of a still (default: {_STILL_AT:g}), or where a clip starts (default: 0)",
    )
    parser.add_argument(
        "--seconds",
        type=decimal,
        metavar="N",
        help=f"make a clip this long (default: {_CLIP_SECONDS:g}, but a WebP is a still)",
    )
    parser.add_argument(
        "--loop",
        action="store_true",
        help="make a clip that repeats seamlessly: one whole maze, or a circuit of --seconds",
    )
    parser.add_argument(
        "--quality",
        type=int,
        metavar="N",
        help="from 1, the smallest file, to 100, the best picture; a PNG is always lossless "
        "(default: 92 for a still, 60 for a clip, 50 for a GIF)",
    )
    parser.add_argument(
        "--max-size",
        metavar="SIZE",
        help="keep within a size such as 8MB, by lowering quality, frame rate and resolution",
    )
    parser.add_argument("--mode", metavar="GAME", help="show this game, played by its autopilot")
    parser.add_argument("--daily", action="store_true", help="with --mode, take today's maze")
    add_settings(
        parser,
        "preset",
        "seed",
        "theme",
        "lighting",
        hour="the time of day, for the sky and for --night, such as 19:30 (default: 15:00)",
        pictures="hang this folder's photos on the walls (default: none, not config.toml's)",
        resolution=f"the size of the picture in pixels (default: {spell(DEFAULT_RESOLUTION)}, "
        "but 640x360 for a WebP clip and 426x240 for a GIF)",
        fps="the frames in each second of a clip (default: 30, but 20 for a WebP or a GIF)",
    )


def run(arguments: argparse.Namespace) -> None:
    given = load_settings_without_saved_photos(arguments)
    settings = replace(given, seed=seed_of(given))  # One for walk and look.
    if arguments.hour is None and arguments.night is None:
        settings = replace(settings, night=None)  # The saved night is for the screensaver.
    format = format_of(arguments.out)
    _check(arguments, settings, format)
    limit = None if arguments.max_size is None else parse_size(arguments.max_size)
    is_still = bool(format.write_still) and arguments.seconds is None and not arguments.loop
    wanted = used = _encoding(arguments, settings, format, is_still)
    with contextlib.closing(_interrupts()), replacing(arguments.out) as scratch:
        job = _job(arguments, settings, format, None if is_still else wanted.fps)
        if limit is None:
            job.write(wanted, scratch)
        else:
            used = write_within(job, wanted, limit, scratch)
        size = scratch.stat().st_size
    if limit and used != wanted:
        lowered = what_was_lowered(wanted, used)
        warn(f"to keep within {spell_size(limit)}, lowered {lowered}; it is {spell_size(size)}")
    if settings.walker == "tour" and not settings.pictures and arguments.mode is None:
        warn("the tour had no photos to stop at: render takes them only from --pictures")
    if given.seed is None and not arguments.daily:
        warn(f"to make this again, add --seed {settings.seed}")


def _encoding(
    arguments: argparse.Namespace, settings: Settings, format: Format, is_still: bool
) -> Encoding:
    """What was asked for, and the format's defaults for the rest."""
    if format.lossless and arguments.quality:
        warn(f"a {format.name} is lossless, so --quality changes nothing: try .jpg or .webp")
    if is_still:
        quality = arguments.quality or format.still_quality
        return Encoding(quality, settings.resolution or DEFAULT_RESOLUTION)
    quality = arguments.quality or format.clip_quality
    return Encoding(quality, _clip_resolution(settings, format), _frame_rate(settings, format))


def _job(arguments: argparse.Namespace, settings: Settings, format: Format, fps: int | None) -> Job:
    """The still to write if `fps` is None, or else the clip."""
    if fps is None:
        at = _STILL_AT if arguments.at is None else arguments.at
        return Job(_source(arguments, settings), format, at)
    at = arguments.at or 0.0
    if arguments.loop and arguments.seconds is None:
        mazes = _mazes(settings)
        with contextlib.closing(load_look(settings, export=True)) as look:  # A tour takes longer.
            seconds = Looping(settings, mazes, look).seconds
        source = _walk(partial(Looping, settings, mazes), settings)
        return Job(source, format, at, _in_whole_frames(seconds, fps), seconds)
    seconds = _in_whole_frames(arguments.seconds or _CLIP_SECONDS, fps)
    if arguments.loop:
        source = _walk(partial(Circuit, settings, _mazes(settings), seconds), settings)
        return Job(source, format, at, seconds, seconds)
    return Job(_source(arguments, settings), format, at, seconds)


def _in_whole_frames(seconds: float, fps: int) -> float:
    return max(1, round(seconds * fps)) / fps


def _source(arguments: argparse.Namespace, settings: Settings) -> FrameSource:
    """The frames of the screensaver, or of the game that `--mode` names."""
    if arguments.mode is None:
        return _walk(partial(Screensaver, settings, _mazes(settings)), settings)
    rules, setup = chosen_game(arguments.mode, settings, flags_given(arguments), arguments.daily)
    warn(*setup.warnings)

    def frames(size: tuple[int, int], times: Iterable[float]) -> Generator[Image.Image]:
        sized = replace(setup, settings=replace(setup.settings, resolution=size))
        return frames_of_game(next(on_autopilot(rules, sized)), times)

    return frames


def _walk(begin: Begin, settings: Settings) -> FrameSource:
    return lambda size, times: frames_of(begin, replace(settings, resolution=size), times)


def _mazes(settings: Settings) -> Mazes:
    """Read once, however often the clip is drawn: the maze may come from standard input."""
    mazes = Mazes(settings, seed_of(settings))
    warn(*mazes.warnings)
    return mazes


def _check(arguments: argparse.Namespace, settings: Settings, format: Format) -> None:
    at, seconds = arguments.at, arguments.seconds
    if at is not None and not 0 <= at <= _MOST_SECONDS:
        raise BadInputError(f"--at must be a number from 0 to {_MOST_SECONDS}, not {at:g}")
    if seconds is not None and not 0 < seconds <= _MOST_SECONDS:
        raise BadInputError(
            f"--seconds must be a number above 0, up to {_MOST_SECONDS}, not {seconds:g}"
        )
    if arguments.quality is not None and not 1 <= arguments.quality <= 100:
        raise BadInputError(f"--quality must be from 1 to 100, not {arguments.quality}")
    if arguments.daily and arguments.mode is None:
        raise BadInputError("each game has its own daily maze: name one with --mode")
    if arguments.loop and arguments.mode is not None:
        raise BadInputError("a game ends, so it can't --loop: use --seconds alone")
    if (seconds or arguments.loop) and not format.write_clip:
        raise BadInputError(
            f"a {format.name} holds one picture: for {'--seconds' if seconds else '--loop'}, "
            "end the name in .gif, .webp, .mp4 or .webm"
        )
    if arguments.loop and seconds:
        check_length(settings, seconds)
    if max(settings.resolution or DEFAULT_RESOLUTION) > format.most_side:
        raise BadInputError(
            f"--resolution must be at most {format.most_side} a side for a {format.name}"
        )


def _clip_resolution(settings: Settings, format: Format) -> tuple[int, int]:
    """The clip's size. Phones play only video whose pixels share their colour in pairs."""
    wanted = settings.resolution or format.clip_resolution
    if not format.is_video:
        return wanted
    width, height = (max(2, side - side % 2) for side in wanted)
    if (width, height) != wanted:
        warn(f"phones play only video with even sides, so using {width}x{height}")
    return width, height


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
