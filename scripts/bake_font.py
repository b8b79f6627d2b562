"""Bake the dialogs' typeface from the pixels in font.txt.

font.txt has bands of glyphs under their letters: nine rows down to the baseline, and two below it.
The last band is accents, under their code points. They make every accented Latin letter.
"""

import io
import re
import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from win95maze.base.identity import FONT_FILE
from win95maze.ui.typeface import LINE_HEIGHT

Rows = dict[int, str]
"""A glyph's rows of pixels, by their height above the baseline."""

_UNIT = 64
_CAPITAL, _DESCENT = 9, 2
_BELOW = "\u0327\u0328"
_MISSING = ["#####", *["#...#"] * 7, "#####"]


def glyphs() -> dict[str, Rows]:
    *bands, accent_band = Path(__file__).with_name("font.txt").read_text("utf-8").split("\n\n")
    letters = {name: _rows(art, _CAPITAL) for band in bands for name, art in _split(band).items()}
    accents = {chr(int(code, 16)): art for code, art in _split(accent_band).items()}
    letters[" "] = letters["\u00a0"] = {0: ".."}
    for letter in map(chr, range(0xC0, 0x180)):
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if base in letters and len(marks) == 1 and marks[0] in accents:
            dotless = "\u0131" if base == "i" and marks[0] not in _BELOW else base
            letters[letter] = _accented(letters[dotless], accents[marks[0]], marks[0] in _BELOW)
    return letters


def baked() -> bytes:
    letters = glyphs()
    names = {ord(letter): f"uni{ord(letter):04X}" for letter in letters}
    # ImGui shows the replacement character for whatever a font lacks.
    shapes = {".notdef": _rows(_MISSING, _CAPITAL), "uniFFFD": _rows(_MISSING, _CAPITAL)}
    shapes |= {names[ord(letter)]: rows for letter, rows in letters.items()}
    font = FontBuilder(LINE_HEIGHT * _UNIT)
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap(names | {0xFFFD: "uniFFFD"})
    font.setupGlyf({name: _outline(rows) for name, rows in shapes.items()})
    advances = {name: (max(map(len, rows.values())) + 1) * _UNIT for name, rows in shapes.items()}
    font.setupHorizontalMetrics(
        {name: (advance, font.font["glyf"][name].xMin) for name, advance in advances.items()}
    )
    ascent = (LINE_HEIGHT - _DESCENT) * _UNIT - 1  # A hair short, because ImGui rounds it up.
    font.setupHorizontalHeader(ascent=ascent, descent=ascent - LINE_HEIGHT * _UNIT)
    font.setupNameTable({"familyName": "Maze Sans", "styleName": "Regular"})
    font.setupPost(keepGlyphNames=False)
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    font.save(file := io.BytesIO())
    return file.getvalue()


def _split(band: str) -> dict[str, list[str]]:
    names, *lines = (line.split() for line in band.strip().split("\n"))
    return {name: [line[column] for line in lines] for column, name in enumerate(names)}


def _rows(art: list[str], top: int) -> Rows:
    return {top - 1 - down: row for down, row in enumerate(art)}


def _accented(letter: Rows, accent: list[str], below: bool) -> Rows:
    inked = {height: row for height, row in letter.items() if "#" in row}
    # A capital has no room for a gap under its accent.
    top = 1 if below else min(max(inked) + 2, _CAPITAL) + len(accent)
    rows = _rows(accent, top) | inked
    width = max(map(len, rows.values()))
    return {height: row.center(width, ".") for height, row in rows.items()}


def _outline(rows: Rows) -> object:
    pen = TTGlyphPen(None)
    for height, row in rows.items():
        for run in re.finditer("#+", row):
            left, right = run.start() * _UNIT, run.end() * _UNIT
            bottom, top = height * _UNIT, (height + 1) * _UNIT
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


if __name__ == "__main__":
    FONT_FILE.write_bytes(baked())
