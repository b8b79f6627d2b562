"""The paint of an SVG element: its attributes and CSS, and what it inherits."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageColor

from win95maze.base.errors import BadInputError

Style = dict[str, str]
Colour = tuple[int, ...]
"""Red, green, blue and opacity, each up to 255. It is empty for paint that can't be seen."""

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")

_INHERITED = re.compile(r"(stroke|fill)(-opacity|-width|-dasharray)?|color|visibility")
_MATTERS = re.compile(rf"{_INHERITED.pattern}|opacity|display|transform|mask|filter|clip-path")
_SHEET = re.compile(r"<(?:\w+:)?style\b[^<>]*(?<!/)>((?:[^<]++|<!)*+)")
_NOT_CSS = re.compile(r"/\*.*?(?:\*/|\Z)|<!\[CDATA\[|\]\]>|<!--|-->", re.DOTALL)
_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}|[^{}]++")
_PLAIN_SELECTOR = re.compile(r"[\w\s.#*>-]+")
_MOST_RULES = 1000
_GRADIENT = (127, 128, 129)
"""Stands for any gradient or pattern: a colour unlike the others."""


class _Rule(NamedTuple):
    steps: list[set[str]]
    """For `g.walls > line`: {"g", ".walls"}, {">"} and {"line"}."""
    declared: Style


class StyleSheet:
    """The rules in a document's <style> elements, the weakest first."""

    def __init__(self, text: str) -> None:
        self._rules: list[_Rule] = []
        css = _NOT_CSS.sub("", "".join(_SHEET.findall(text))).replace("&gt;", ">")
        for selectors, body in _RULE.findall(css):
            declared = _declared(body)
            for selector in selectors.split(",") if declared and ":hover" not in selectors else ():
                if "@media" in css or not _PLAIN_SELECTOR.fullmatch(selector):
                    raise unsupported(f"the CSS rule {selector.strip()[:40]!r}")
                steps = re.findall(r">|[^\s>]+", selector)
                names = [{*re.findall(r">|[.#]?[\w-]+", step)} for step in steps]
                self._rules.append(_Rule(names, declared))
        if len(self._rules) > _MOST_RULES:
            raise BadInputError(f"its CSS is over the limit of {_MOST_RULES} rules; use fewer")
        self._rules.sort(key=_specificity)

    def style_of(self, path: Sequence[set[str]], attributes: Style, outer: Style) -> Style:
        """An element's style. `path` has the tag, id and classes of its ancestors and of itself."""
        layers = [
            {
                key: value.strip().lower()
                for key, value in attributes.items()
                if _MATTERS.fullmatch(key)
            }
        ]
        layers += [rule.declared for rule in self._rules if _selects(rule.steps, path)]
        layers.append(_declared(attributes.get("style", "")))
        declared = [pair for layer in layers for pair in layer.items()]
        declared.sort(key=lambda pair: "!" in pair[1])  # !important
        own = {key: value.partition("!")[0].strip() for key, value in declared}
        style = {key: value for key, value in outer.items() if _INHERITED.fullmatch(key)}
        style |= {key: value for key, value in own.items() if value not in ("inherit", "")}
        # A group's opacity and display apply to all that is in it.
        shown = _share(style.get("opacity", "1")) * (style.get("display") != "none")
        return style | {"opacity": str(shown * float(outer.get("opacity", 1)))}


def _declared(css: str) -> Style:
    pairs = (declaration.lower().partition(":") for declaration in css.split(";"))
    return {
        key.strip(): value.strip() for key, _, value in pairs if _MATTERS.fullmatch(key.strip())
    }


def _specificity(rule: _Rule) -> tuple[int, ...]:
    firsts = [name[0] for step in rule.steps for name in step if name != ">"]
    return firsts.count("#"), firsts.count("."), len(firsts)


def _selects(steps: list[set[str]], path: Sequence[set[str]]) -> bool:
    places, is_child = {len(path)}, True  # Where the step after this one has matched.
    for step in reversed(steps):
        if step != {">"}:
            nearer = {place - 1 for place in places} if is_child else range(max(places, default=0))
            places = {place for place in nearer if place >= 0 and step <= path[place]}
        is_child = step == {">"}
    return bool(places)


def paint(style: Style, kind: str) -> Colour:
    """The colour in which this style draws its "stroke" or its "fill"."""
    name = style.get(kind, "black" if kind == "fill" else "none")
    *colour, alpha = _colour(style.get("color", "black") if name == "currentcolor" else name)
    opacity = round(alpha * float(style["opacity"]) * _share(style.get(f"{kind}-opacity", "1")))
    is_hidden = style.get("visibility") in ("hidden", "collapse")
    has_no_width = kind == "stroke" and not _share(style.get("stroke-width", "1"))
    return () if is_hidden or has_no_width or not opacity else (*colour, opacity)


@lru_cache(256)
def _colour(name: str) -> Colour:
    if name in ("none", "transparent"):
        return 0, 0, 0, 0
    if name.startswith("url("):
        return *_GRADIENT, 255
    # Pillow knows none of CSS's fractions, its spaces between the parts or its opacity of 0 to 1.
    kind, _, inside = name.rstrip(")").partition("(")
    parts = re.findall(r"[^\s,/]+", inside)
    if kind in ("rgb", "rgba"):
        parts[:3] = [str(round(255 * _share(part, 255))) for part in parts[:3]]
    try:
        colour = ImageColor.getrgb(f"{kind[:3]}({','.join(parts[:3])})" if inside else name)
    except ValueError:
        raise unsupported(f"the colour {name[:40]!r}") from None
    return (*colour, round(255 * _share(parts[3] if parts[3:] else "1")))[:4]


def _share(text: str, whole: int = 1) -> float:
    """A percentage, or a number out of `whole`, brought within 0 to 1."""
    number = NUMBER.match(text)
    if not number:
        raise unsupported(f"the value {text[:40]!r}")
    return min(max(float(number[0]) / (100 if "%" in text else whole), 0), 1)


def unsupported(what: str) -> BadInputError:
    return BadInputError(f"the SVG has {what}, which we can't follow; save it as PNG")


def lightness(colour: Colour) -> float:
    """From 0 to 255, on white paper."""
    return 255 - (255 - sum(colour[:3]) / 3) * colour[3] / 255


def name_of(colour: Colour) -> str:
    return "#" + bytes(min(part, 255) for part in colour).hex().removesuffix("ff")
