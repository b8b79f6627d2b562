"""The lines and the patches that an SVG shows. It fetches nothing and expands no entities."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.parsers import expat

import msgspec

from win95maze.base.errors import BadInputError, check_memory
from win95maze.media.mazefiles.ends import role_of
from win95maze.media.mazefiles.svg.style import (
    NUMBER,
    Colour,
    Style,
    StyleSheet,
    paint,
    unsupported,
)

Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]

_COMMAND = re.compile(r"([MLHVZCSQTA])([^MLHVZCSQTA]*)", re.IGNORECASE)
_NUMBERS_A_STEP = dict(zip("MLHVZCSQTA", (2, 2, 1, 1, 1, 6, 4, 4, 2, 7), strict=True))
_CURVE = re.compile("[CSQTAcsqta]")
_TRANSFORM = re.compile(r"(\w{1,12})\s{0,9}\(([^()]*+)\)")
_URL = re.compile(r"#([^'\")]+)")
_UNSEEN = {"defs", "symbol", "marker", "pattern", "clipPath", "mask", "metadata"}
_MOST_DEPTH = 100
_MOST_PENS = 64


class Pen(NamedTuple):
    """What sets one kind of line apart from another: walls, a grid behind them, a route."""

    colour: Colour
    """It is empty for a <line> that was given no stroke, as one cut from a web page is."""
    width: float
    is_dashed: bool


class Patch(msgspec.Struct, frozen=True, gc=False):
    """The bounds of anything but a straight line: a filled shape, a curve or a text."""

    left: float
    top: float
    right: float
    bottom: float
    colour: Colour
    kind: str
    """"box" for a filled rectangle, a text in quotes, or else the element's tag."""
    role: str | None
    """"start" or "goal", if its name or its text says so."""
    lines_before: int


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    names: set[str]
    """Its tag, id and classes, as CSS spells them."""
    style: Style
    matrix: Matrix
    role: str | None
    clips: tuple[tuple[str, Matrix], ...] = ()


class Shapes:
    """All that can be seen, in the coordinates of the page and in the order of drawing."""

    def __init__(self, text: str) -> None:
        self.lines = array("d")
        """For each line: x1, y1, x2, y2 and the number of its pen."""
        self.pens: dict[Pen, int] = {}
        self.patches: list[Patch] = []
        self.view_box: list[float] = []
        self._clip_paths: dict[str, list[Point]] = defaultdict(list)
        self._clipped: dict[tuple[str, Matrix], list[Point]] = defaultdict(list)
        self._sheet = StyleSheet(text)
        self._open = [_Element("", {}, set(), {}, (1, 0, 0, 1, 0, 0), None)]
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        try:
            parser.Parse(text.lstrip(), True)
        except (expat.ExpatError, ValueError, IndexError, OverflowError) as error:
            check_memory(error, "read it")
            cause = error if isinstance(error, expat.ExpatError) else "a shape's numbers are wrong"
            raise BadInputError(f"the SVG is damaged ({cause}); save it again") from None
        for (name, matrix), points in self._clipped.items():
            window = [_moved(point, matrix) for point in self._clip_paths[name]]
            if not _is_box(window) or _bounds(window + points) != _bounds(window):
                raise unsupported("a clip path that may hide some of it")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _MOST_DEPTH:
            raise BadInputError(f"the SVG is nested over the limit of {_MOST_DEPTH} deep")
        tag, outer = name.rpartition(":")[2], self._open[-1]
        id, classes = attributes.get("id", ""), attributes.get("class", "")
        names = {tag, f"#{id}", *(f".{each}" for each in classes.split())}
        path = [*(element.names for element in self._open), names]
        style, matrix = self._sheet.style_of(path, attributes, outer.style), outer.matrix
        if tag in _UNSEEN:
            style["opacity"] = "0"
        for kind, numbers in _TRANSFORM.findall(style.get("transform", "")):
            matrix = _product(matrix, _matrix(kind, _numbers(numbers)))
        words = " ".join(re.findall("[A-Za-z]{3,}", f"{id} {classes}"))  # Not a minifier's letters.
        clips = outer.clips + tuple((id, matrix) for id in _URL.findall(style.get("clip-path", "")))
        role = role_of(words) or outer.role
        self._open.append(_Element(tag, attributes, names, style, matrix, role, clips))
        if outer.tag == "clipPath":
            corners = (point for outline in _outlines(tag, attributes) for point in outline)
            self._clip_paths[outer.attributes.get("id", "").lower()] += corners
        if tag == "svg" and len(self._open) == 2:
            self.view_box = _numbers(attributes.get("viewBox", ""))
        if float(style["opacity"]):
            self._draw(self._open[-1])

    def _draw(self, element: _Element) -> None:
        tag, attributes, _, style, matrix, _, clips = element
        if tag in ("use", "image", "foreignObject"):
            raise unsupported(f"<{tag}> elements")
        for effect in "mask", "filter":
            if style.get(effect, "none") != "none":
                raise unsupported(f"a {effect}")
        is_curved = tag in ("circle", "ellipse") or _CURVE.search(attributes.get("d", ""))
        for outline in _outlines(tag, attributes):
            points = [_moved(point, matrix) for point in outline]
            stroke, fill = paint(style, "stroke"), paint(style, "fill")
            for clip in clips if stroke or fill else ():
                self._clipped[clip] += points
            if is_curved:
                self._add_patch(points, fill, tag)
                self._add_patch(points, stroke, tag)
                continue
            if len({*points}) > 2:
                self._add_patch(points, fill, "box" if _is_box(points) else tag)
            is_bare = tag == "line" and "stroke" not in style
            if stroke or (is_bare and paint(style | {"stroke": "black"}, "stroke")):
                width = _numbers(style.get("stroke-width", "1"))[0] * math.hypot(*matrix[:2])
                is_dashed = any(_numbers(style.get("stroke-dasharray", "")))
                self._add_lines(points, Pen(stroke, round(width, 6), is_dashed))

    def _text(self, text: str) -> None:
        if (element := self._open[-1]).tag in ("text", "tspan") and text.strip():
            placed = next((each for each in self._open[::-1] if "x" in each.attributes), element)
            x, y = _values(placed.attributes, "x", "y")
            role = role_of(text) if len(text.split()) == 1 else None
            colour, kind = paint(element.style, "fill"), repr(text.strip()[:20])
            self._add_patch([_moved((x, y), element.matrix)], colour, kind, role)

    def _add_patch(
        self, points: list[Point], colour: Colour, kind: str, role: str | None = None
    ) -> None:
        if colour:
            role = role or self._open[-1].role
            self.patches.append(Patch(*_bounds(points), colour, kind, role, len(self.lines) // 5))

    def _add_lines(self, points: list[Point], pen: Pen) -> None:
        number = self.pens.setdefault(pen, len(self.pens))
        if number >= _MOST_PENS:
            raise BadInputError(f"its kinds of line are over the limit of {_MOST_PENS}; use fewer")
        for start, end in pairwise(points):
            if start != end:
                self.lines.extend((*start, *end, number))


def _refuse_entities(*_: object) -> None:
    raise BadInputError("the SVG declares entities, which are not expanded; save it as plain SVG")


def _numbers(text: str) -> list[float]:
    return [*map(float, NUMBER.findall(text))]


def _values(attributes: dict[str, str], *names: str) -> list[float]:
    """The numbers in these attributes. A percentage, as a background has, counts as boundless."""
    texts = (attributes.get(name, "") for name in names)
    return [(_numbers(text) or [0])[0] * (1e6 if "%" in text else 1) for text in texts]


def _is_box(points: list[Point]) -> bool:
    return len({*points}) == 4 and all(len({*along}) == 2 for along in zip(*points, strict=True))


def _bounds(points: list[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _moved(point: Point, matrix: Matrix) -> Point:
    (x, y), (a, b, c, d, e, f) = point, matrix
    return a * x + c * y + e, b * x + d * y + f


def _matrix(kind: str, numbers: list[float]) -> Matrix:
    x, y = numbers[0], numbers[-1]
    if kind == "translate":
        return 1, 0, 0, 1, x, y if len(numbers) > 1 else 0
    if kind == "scale":
        return x, 0, 0, y, 0, 0
    if kind == "rotate":
        cos, sin = (round(part(math.radians(x)), 12) for part in (math.cos, math.sin))
        x, y = numbers[1:] or (0, 0)
        return cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y
    if kind != "matrix":
        raise unsupported(f"the transform {kind}")
    a, b, c, d, e, f = numbers
    return a, b, c, d, e, f


def _product(outer: Matrix, inner: Matrix) -> Matrix:
    (a, b, c, d, _, _), (g, h, i, j, x, y) = outer, inner
    turned = a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j
    return *turned, *_moved((x, y), outer)


def _outlines(tag: str, attributes: dict[str, str]) -> Iterator[list[Point]]:
    """Each unbroken outline in an element, as its corners. A curve gives points that bound it."""
    if tag == "line":
        yield _pairs(_values(attributes, "x1", "y1", "x2", "y2"))
    elif tag == "rect":
        x, y, width, height = _values(attributes, "x", "y", "width", "height")
        if width and height:
            yield [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
    elif tag in ("circle", "ellipse"):
        x, y, *radii = _values(attributes, "cx", "cy", "r", "rx", "ry")
        if radius := max(radii):
            yield [(x - radius, y - radius), (x + radius, y + radius)]
    elif tag in ("polyline", "polygon"):
        points = _pairs(_numbers(attributes.get("points", "")))
        yield points + points[: tag == "polygon"]
    elif tag == "path":
        yield from (points for points in _subpaths(attributes.get("d", "")) if len(points) > 1)


def _pairs(numbers: list[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _subpaths(data: str) -> Iterator[list[Point]]:
    points: list[Point] = [(0, 0)]
    for match in _COMMAND.finditer(data):
        command, relative, numbers = match[1].upper(), match[1].islower(), _numbers(match[2])
        if command == "Z":
            points.append(points[0])
        count = _NUMBERS_A_STEP[command]
        for index in range(0, len(numbers), count):
            (x, y), last = points[-1], index + count - 1
            if command != "V":
                x = x * relative + numbers[last - (command != "H")]
            if command != "H":
                y = y * relative + numbers[last]
            if command == "M" and not index:
                yield points
                points = []
            points.append((x, y))
    yield points
