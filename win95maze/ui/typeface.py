"""Our own pixel typeface, which has the Latin alphabets, and the system's fonts for the rest."""

from pathlib import Path

from PIL import ImageFont
from slimgui import imgui

from win95maze.base.fonts import has_letter, sans_fonts_with
from win95maze.base.identity import FONT_FILE

LINE_HEIGHT = 14
_EM = 12
"""The size at which a system font's letters are about as tall as ours."""
_MEASURED_AT = 100
_OUTLINE_TABLES, _DIRECTORY_BYTES = (b"glyf", b"CFF "), 1024
"""ImGui reads a font that has one of these. Any other, such as CFF2, would break its atlas."""


class Typeface:
    """The fonts in ImGui's atlas. A system font joins them once a text has needed it."""

    def __init__(self, atlas: imgui.FontAtlas) -> None:
        self._atlas = atlas
        self._fonts = [ImageFont.truetype(FONT_FILE, _MEASURED_AT)]
        self._seen: set[str] = set()
        self._new: set[str] = set()
        style = imgui.FontConfig()
        style.pixel_snap_h = True
        style.oversample_h = style.oversample_v = 1
        atlas.add_font_from_memory_ttf(FONT_FILE.read_bytes(), LINE_HEIGHT, style)

    def printable(self, text: str) -> str:
        """The text without surrogates, which ImGui refuses. Its letters are ready a frame later."""
        if not text.isascii():
            text = text.encode(errors="replace").decode()  # File names that aren't UTF-8 have them.
            self._new |= set(text) - self._seen
        return text

    def add_fonts(self) -> None:
        """Find a font for each new letter that has none. Call it between frames."""
        for letter in sorted(self._new):
            if letter.isprintable() and not any(has_letter(font, letter) for font in self._fonts):
                self._add_font_with(letter)
        self._seen |= self._new
        self._new = set()

    def _add_font_with(self, letter: str) -> None:
        for font in sans_fonts_with(letter, _MEASURED_AT):
            data = Path(font.path).read_bytes() if isinstance(font.path, str) else b""
            if any(table in data[:_DIRECTORY_BYTES] for table in _OUTLINE_TABLES):
                self._fonts.append(font)
                style = imgui.FontConfig()
                style.merge_mode = True
                style.font_no = font.index & 0xFFFF  # The bits above are a variation's.
                height = _EM * sum(font.getmetrics()) / _MEASURED_AT  # ImGui sizes by the line.
                self._atlas.add_font_from_memory_ttf(data, height, style)
                return
