"""The straight lines, boxes and dots of an SVG. It fetches nothing and expands no entities."""

import contextlib
import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from xml.parsers import expat

import msgspec
from PIL import ImageColor

from win95maze.base.errors import BadInputError, check_memory

Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]
Colour = tuple[int, ...]

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_COMMAND = re.compile(r"([MLHVZmlhvz])([^MLHVZmlhvz]*)")
_CURVE = re.compile("[CSQTAcsqta]")
_TRANSFORM = re.compile(r"(\w{1,12})\s{0,9}\(([^()]*+)\)")
_CSS_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}|[^{}]++")
_INHERITED = ("stroke", "stroke-width", "fill", "visibility")
_UNSEEN = {"defs", "symbol", "marker", "pattern", "clipPath", "mask", "metadata"}
_MOST_DEPTH = 100


class Pen(msgspec.Struct, frozen=True):
    """What sets one kind of line apart from another: walls, a grid behind them, a route."""

    colour: Colour
    width: str
    element: str


class Box(msgspec.Struct, frozen=True, gc=False):
    left: float
    top: float
    right: float
    bottom: float
    colour: Colour


class Dot(msgspec.Struct, frozen=True):
    centre: Point
    colour: Colour
    name: str
    """Its id, or the class of its group."""


class Shapes:
    """All that is drawn, in the coordinates of the page."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Pen, array[float]] = defaultdict(lambda: array("d"))
        """For each pen, x1, y1, x2 and y2 of each line."""
        self.boxes: list[Box] = []
        self.dots: list[Dot] = []
        self.curves = 0
        self.view_box: list[float] = []
        self.ids: set[str] = set()
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        self._open: list[tuple[str, dict[str, str], Matrix]] = [("", {}, (1, 0, 0, 1, 0, 0))]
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

    def _text(self, text: str) -> None:
        if self._open[-1][0] == "style":
            for selectors, declarations in _CSS_RULE.findall(text):
                for selector in selectors.split(","):
                    self._rules[selector.strip()] |= _declared(declarations)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _MOST_DEPTH:
            raise BadInputError(f"the SVG is nested over the limit of {_MOST_DEPTH} deep")
        tag, (_, outer, matrix) = name.rpartition(":")[2], self._open[-1]
        own = self._styled(tag, attributes)
        style = outer | {key: own[key] for key in (*_INHERITED, "class") if key in own}
        if tag in _UNSEEN or own.get("display") == "none" or own.get("opacity") == "0":
            style["unseen"] = "yes"
        for kind, numbers in _TRANSFORM.findall(own.get("transform", "")):
            matrix = _product(matrix, _matrix(kind, _numbers(numbers)))
        self._open.append((tag, style, matrix))
        if tag == "svg" and not self.view_box:
            self.view_box = _numbers(own.get("viewBox", ""))
        if "unseen" not in style and style.get("visibility") != "hidden":
            self._draw(tag, own, style, matrix)

    def _styled(self, tag: str, attributes: dict[str, str]) -> dict[str, str]:
        """An element's attributes, under the style sheet's simple rules and its own style."""
        classes = [f".{name}" for name in attributes.get("class", "").split()]
        selectors = tag, *classes, *(tag + name for name in classes), f"#{attributes.get('id')}"
        for selector in selectors if self._rules else ():
            attributes |= self._rules.get(selector, {})
        return attributes | _declared(attributes.get("style", ""))

    def _draw(self, tag: str, own: dict[str, str], style: dict[str, str], matrix: Matrix) -> None:
        if tag in ("use", "image"):
            raise BadInputError(
                f"the SVG has <{tag}> elements, which are not followed; save it as PNG"
            )
        self.ids.add(own.get("id", ""))
        a, b, c, d, e, f = matrix
        # A rule that is too intricate for us may be what gives a line its colour.
        stroke = _colour(style.get("stroke", "black" if tag == "line" else "none"))
        fill = _colour(style.get("fill", "black"))
        if tag == "circle":
            x, y = _values(own, "cx", "cy")
            name = own.get("id") or style.get("class", "")
            self.dots.append(Dot((a * x + c * y + e, b * x + d * y + f), fill, name))
        if tag == "path" and _CURVE.search(own.get("d", "")):
            self.curves += len(_CURVE.findall(own["d"]))
            return
        pen = Pen(stroke, style.get("stroke-width", ""), tag)
        for outline in _outlines(tag, own):
            points = [(a * x + c * y + e, b * x + d * y + f) for x, y in outline]
            for start, end in pairwise(points) if stroke else ():
                self.lines[pen].extend((*start, *end))
            if fill and len(points) > 3:
                xs, ys = ({*along} for along in zip(*points, strict=True))
                if len(xs) == len(ys) == 2:
                    self.boxes.append(Box(min(xs), min(ys), max(xs), max(ys), fill))


def _refuse_entities(*_: object) -> None:
    raise BadInputError("the SVG declares entities, which are not expanded; save it as plain SVG")


def _declared(css: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in css.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def _numbers(text: str) -> list[float]:
    return [*map(float, _NUMBER.findall(text))]


def _values(attributes: dict[str, str], *names: str) -> list[float]:
    return [(_numbers(attributes.get(name, "")) or [0])[0] for name in names]


def _colour(name: str) -> Colour:
    """Red, green and blue; nothing for no paint, and black for one that we don't know."""
    with contextlib.suppress(ValueError):
        return ImageColor.getrgb(name)[:3]
    return () if name in ("none", "transparent") else (0, 0, 0)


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
        raise BadInputError(f"the SVG is slanted by {kind}; give one with level and upright walls")
    a, b, c, d, e, f = numbers
    return a, b, c, d, e, f


def _product(outer: Matrix, inner: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, x, y) = outer, inner
    turned = a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j
    return *turned, a * x + c * y + e, b * x + d * y + f


def _outlines(tag: str, attributes: dict[str, str]) -> Iterator[list[Point]]:
    """Each unbroken run of straight lines in an element, as its corners."""
    if tag == "line":
        yield _pairs(_values(attributes, "x1", "y1", "x2", "y2"))
    elif tag == "rect":
        x, y, width, height = _values(attributes, "x", "y", "width", "height")
        yield [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
    elif tag in ("polyline", "polygon"):
        points = _pairs(_numbers(attributes.get("points", "")))
        yield points + points[: tag == "polygon"]
    elif tag == "path":
        yield from _subpaths(attributes.get("d", ""))


def _pairs(numbers: list[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _subpaths(data: str) -> Iterator[list[Point]]:
    points: list[Point] = [(0, 0)]
    for match in _COMMAND.finditer(data):
        command, relative, numbers = match[1].upper(), match[1].islower(), _numbers(match[2])
        if command == "Z":
            points.append(points[0])
        for index in range(0, len(numbers), 2 if command in "ML" else 1):
            x, y = points[-1]
            if command != "V":
                x = x * relative + numbers[index]
            if command != "H":
                y = y * relative + numbers[index + (command != "V")]
            if command == "M" and not index:
                yield points
                points = []
            points.append((x, y))
    yield points
