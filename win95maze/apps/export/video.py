"""MP4 and WebM, through PyAV: the `video` extra."""

import importlib.util
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image

from win95maze.base.errors import MachineError

# FFmpeg's numbers. Without these tags a player guesses from the frame's size, and reds shift.
_BT709, _SRGB, _LIMITED_RANGE = 1, 13, 1
_PIXELS = "yuv420p"
"""The one layout that every phone plays. It needs both sides to be even."""

# Unless told to be independent of the CPU, x264's AVX-512 code gives other bytes on each run.
_H264 = {"preset": "faster", "x264-params": "cpu-independent=1"}
_VP9 = {"b": "0", "deadline": "realtime", "cpu-used": "6", "row-mt": "1"}


def write_mp4(frames: Iterable[Image.Image], fps: int, path: Path, quality: int) -> None:
    crf = 43 - 0.28 * quality
    _write(frames, fps, path, "mp4", "libx264", _H264 | {"crf": f"{crf:.1f}"})


def write_webm(frames: Iterable[Image.Image], fps: int, path: Path, quality: int) -> None:
    crf = 63 - 48 * (quality / 100) ** 1.8  # Curved, to give sizes close to those of an MP4.
    _write(frames, fps, path, "webm", "libvpx-vp9", _VP9 | {"crf": f"{crf:.0f}"})


def _write(
    frames: Iterable[Image.Image],
    fps: int,
    path: Path,
    container: str,
    codec: str,
    options: dict[str, str],
) -> None:
    try:
        import av
    except ImportError:
        remedy = f'To add it: "{sys.executable}" -m pip install av'
        if not importlib.util.find_spec("pip"):  # As in the Windows installer's Python.
            remedy = "Install win95maze again with that extra, using pip, pipx or uv."
        raise MachineError(
            f"MP4 and WebM need the `video` extra, win95maze[video]. GIF and WebP don't.\n{remedy}"
        ) from None
    if codec not in av.codecs_available:
        raise MachineError(
            f"this build of PyAV has no {codec}: install PyAV's wheel, or write WebP"
        )

    images = iter(frames)
    first = next(images)
    # With `bitexact` there is no random id in the file, so that a seed repeats it to the byte.
    muxing = {"fflags": "+bitexact"} | ({"movflags": "+faststart"} if container == "mp4" else {})
    try:
        with av.open(f"file:{path}", "w", container, container_options=muxing) as file:
            stream = file.add_stream(codec, fps, options)
            assert isinstance(stream, av.VideoStream)
            encoder = stream.codec_context
            encoder.width, encoder.height, encoder.pix_fmt = first.width, first.height, _PIXELS
            encoder.colorspace, encoder.color_primaries = _BT709, _BT709
            encoder.color_trc, encoder.color_range = _SRGB, _LIMITED_RANGE
            encoder.thread_type = "AUTO"
            for number, image in enumerate(itertools.chain([first], images)):
                frame = av.VideoFrame.from_ndarray(np.asarray(image), "rgb24").reformat(
                    format=_PIXELS, dst_colorspace="ITU709", dst_color_range="MPEG"
                )
                frame.pts = number
                file.mux(stream.encode(frame))
            file.mux(stream.encode())
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise  # A full disk, which the caller reports like any other.
        raise MachineError(
            f"the {codec} encoder failed ({error.strerror}): try a smaller --resolution"
        ) from None
