"""Drawing a line of text in any script, with whichever of the system's fonts have its letters."""

import bisect
import contextlib
import functools
import itertools
import os
import subprocess
import sys
import unicodedata
from collections.abc import Callable, Iterator

from PIL import Image, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

# Pillow finds these by name, in the system's folders of fonts.
_SERIF_FONTS = {
    "win32": ("georgia.ttf", "times.ttf"),
    "darwin": ("Georgia.ttf", "Times New Roman.ttf"),
}.get(sys.platform, ("DejaVuSerif.ttf",))
_SANS_FONTS = {
    "win32": (
        *("segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "msjh.ttc"),
        *("Nirmala.ttc", "Nirmala.ttf", "LeelawUI.ttf", "ebrima.ttf", "seguisym.ttf"),
    ),
    "darwin": (
        *("Arial.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
        *("GeezaPro.ttc", "Kohinoor.ttc", "Thonburi.ttc", "Arial Unicode.ttf"),
    ),
}.get(sys.platform, ("DejaVuSans.ttf",))
_IN_NO_FONT = "\U0010fffd"


def runs_of(text: str, size: int) -> list[tuple[str, FreeTypeFont]]:
    """Split a text into runs of one font each, from left to right. Letters in no font are lost."""
    for font in _fonts_for(text, size):
        if all(has_letter(font, letter) for letter in set(text)):
            return [(text, font)]
    runs: list[tuple[str, FreeTypeFont]] = []
    for letter in text:
        if runs and has_letter(runs[-1][1], letter):
            runs[-1] = runs[-1][0] + letter, runs[-1][1]
            continue
        script = "".join(each for each in text if _script(each) == _script(letter))
        fonts = itertools.chain(_fonts_for(script, size), _fonts_for(letter, size))
        if found := next((font for font in fonts if has_letter(font, letter)), None):
            if runs and runs[-1][0].endswith(" "):  # It would go to the far end of an Arabic part.
                runs[-1:] = [(runs[-1][0].rstrip(), runs[-1][1]), (" ", found)]
            runs.append((letter, found))
    directions = (unicodedata.bidirectional(letter) for letter in text)
    first = next((each for each in directions if each in ("L", "R", "AL")), "L")
    return runs if first == "L" else runs[::-1]


def wrapped(text: str, size: int, room: float, most_lines: int) -> list[str]:
    """Break a text into lines that fit, between words if it can. What is left over is cut off."""
    runs = runs_of(text, size) if text else []
    widths = {letter: font.getlength(letter) for part, font in runs for letter in set(part)}
    return broken(text, lambda letter: widths.get(letter, size * (letter == "…")), room, most_lines)


def broken(text: str, width_of: Callable[[str], float], room: float, most_lines: int) -> list[str]:
    """As `wrapped`, for letters of known widths."""
    lines: list[str] = []
    while text and len(lines) < most_lines:
        ends = list(itertools.accumulate(map(width_of, text)))
        if ends[-1] <= room:
            return [*lines, text]
        ending = "…" if len(lines) == most_lines - 1 else ""
        end = max(bisect.bisect(ends, room - sum(map(width_of, ending))), 1)
        gaps = [text.rfind(" ", 0, end + 1), *(text.rfind(mark, 0, end) + 1 for mark in "/\\")]
        end = gap if (gap := max(gaps)) > end / 2 else end
        lines.append(text[:end].rstrip() + ending)
        text = text[end:].lstrip()
    return lines


def sans_fonts_with(letter: str, size: int) -> Iterator[FreeTypeFont]:
    """The system's plain fonts that have a letter, the likeliest first."""
    for family in ("sans", "sans:fontformat=TrueType"):
        yield from (font for font in _fonts_for(letter, size, family) if has_letter(font, letter))


def _fonts_for(letters: str, size: int, family: str = "serif") -> Iterator[FreeTypeFont]:
    """Fonts that may have these letters, the likeliest first."""
    has_fontconfig = sys.platform not in ("win32", "darwin")
    matched = _fontconfig_match(frozenset(letters), family) if has_fontconfig else ()
    usual = (*_SERIF_FONTS, *_SANS_FONTS) if family == "serif" else _SANS_FONTS
    for name, index in (*matched, *((name, 0) for name in usual)):
        if font := _loaded(name, index, size):
            yield font
    if isinstance(own := ImageFont.load_default(size), FreeTypeFont):
        yield own


@functools.lru_cache(64)
def _fontconfig_match(letters: frozenset[str], family: str) -> tuple[tuple[str, int], ...]:
    """Fontconfig's choice for these letters, if it is installed: a file and a face in it."""
    charset = " ".join(f"{ord(letter):x}" for letter in sorted(letters))
    pattern = f"{family}:scalable=true:color=false:charset={charset}"
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        command = ["fc-match", "--format=%{index} %{file}", pattern]
        found = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=20)
        index, _, file = os.fsdecode(found.stdout).partition(" ")
        return ((file, int(index)),)
    return ()


@functools.lru_cache(16)
def _loaded(name: str, index: int, size: int) -> FreeTypeFont | None:
    try:
        return ImageFont.truetype(name, size, index)
    except OSError:
        return None


def has_letter(font: FreeTypeFont, letter: str) -> bool:
    """Whether a font draws a letter as something other than its box for those that it lacks."""
    if letter.isspace() or unicodedata.category(letter) == "Cf":
        return True
    plain = _unshaped(font)
    return bytes(plain.getmask(letter)) != bytes(plain.getmask(_IN_NO_FONT))


@functools.lru_cache(8)
def _unshaped(font: FreeTypeFont) -> FreeTypeFont:
    """The font without text shaping, which would add a dotted circle to a lone accent."""
    return font.font_variant(size=16, layout_engine=ImageFont.Layout.BASIC)


def _script(letter: str) -> str:
    """A letter's writing system, such as LATIN or ARABIC."""
    return unicodedata.name(letter, "").partition(" ")[0]


def mask_of(
    runs: list[tuple[str, FreeTypeFont]], height: int, baseline: int, mode: str = "L"
) -> Image.Image:
    """Draw runs on one line, with a margin of two pixels at each end. Mode "1" is unsmoothed."""
    widths = [round(font.getlength(part)) for part, font in runs]
    mask = Image.new(mode, (sum(widths) + 4 if runs else 0, height))
    for at, (part, font) in enumerate(runs):
        ImageDraw.Draw(mask).text((2 + sum(widths[:at]), baseline), part, 255, font, anchor="ls")
    return mask
