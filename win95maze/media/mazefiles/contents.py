"""A file's contents, in each of the forms that a format may ask for."""

import re
from functools import cached_property

from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text
from win95maze.media.mazefiles import blocks, json_file, posts, underscore
from win95maze.media.mazefiles.drawing import Style
from win95maze.media.mazefiles.tables import Table, find_table
from win95maze.media.mazefiles.text import plain_lines, plain_text, with_usual_marks

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_OTHER_FILES = {
    b"%PDF-": "a PDF; save its page as PNG or SVG",
    b"PK\x03\x04": "a zip archive, such as a workbook; unpack it, or save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it",
    b"\x93NUMPY": "a numpy array; save it as text, with numpy.savetxt",
}


class Contents:
    """Each form is worked out when it is first asked for, so an image is never decoded as text."""

    def __init__(self, data: bytes, wall: str | None = None) -> None:
        self.data = data
        self.wall = wall
        """What --wall-symbol says."""

    @cached_property
    def text(self) -> str:
        for signature, what in _OTHER_FILES.items():
            if self.data.startswith(signature):
                raise BadInputError(f"it is {what}")
        text = plain_text(decode_text(self.data))
        if len(_CONTROL.findall(text, 0, 4000)) > 40:
            raise BadInputError("it is neither text nor an image of a kind we read; save it as PNG")
        if not text.strip():
            raise BadInputError("it is empty; give a file with a maze in it")
        return text

    @cached_property
    def json(self) -> json_file.Fields | None:
        return json_file.decode(self.text)

    @cached_property
    def lines(self) -> list[str]:
        return plain_lines(self.text)

    @cached_property
    def drawn_lines(self) -> list[str]:
        """The lines, with walls redrawn as #, - and |."""
        return with_usual_marks(self.lines)

    @cached_property
    def style(self) -> Style | None:
        """The style that most of the text is drawn in."""
        ink = dict.fromkeys((blocks.STYLE, posts.STYLE, underscore.STYLE), 0)
        # Bars alone are as much a row of posts text as one of underscore text.
        for line in (line for line in self.drawn_lines if line.strip("| \t.")):
            if style := next((style for style in ink if style.is_row(line)), None):
                ink[style] += min(len(line.strip()), 10)  # So that no divider outweighs a maze.
        return max(ink, key=ink.__getitem__) if any(ink.values()) else None

    @cached_property
    def table(self) -> Table | None:
        return find_table(self.lines)
