"""Thin walls as compact box drawing and as SVG."""

import numpy as np
import pytest

from tests.media.mazefiles.samples import SAMPLES, ends, perfect, read, walls
from tests.media.mazefiles.styles import HIDDEN, SHEET
from tests.media.mazefiles.test_text import HABITS
from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import cells_in, from_blocks, solid_blocks, to_blocks, walls_of
from win95maze.engine.maze.solve import route_of, steps_to_goal

COMPACT, SVG = ((SAMPLES / name).read_text("utf-8") for name in ("compact.txt", "lines.svg"))
MAZE = perfect(9, 6)
ACROSS, DOWN = walls_of(MAZE)
LIGHT = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # By wall bits.


@pytest.mark.parametrize("text", [COMPACT, SVG], ids=["compact", "svg"])
def test_the_sample_files(text):
    found = read(text)
    assert walls(found) == [[13, 3, 9, 3], [9, 4, 6, 10], [12, 7, 13, 6]]
    assert (steps_to_goal(found.maze), found.remarks) == (7, ())


def boxed(glyphs, pitch):
    across, down = np.pad(ACROSS, ((0, 0), (1, 1))), np.pad(DOWN, ((1, 1), (0, 0)))
    arms = down[:-1] + 2 * across[:, 1:] + 4 * down[1:] + 8 * across[:, :-1]
    return "\n".join(
        "".join(glyphs[post] + glyphs[10 * bool(post & 2)] * (pitch - 1) for post in row)
        for row in arms
    )


@pytest.mark.parametrize("pitch", [1, 2, 3, 4])
@pytest.mark.parametrize("glyphs", [LIGHT, " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"])
def test_compact_drawings(glyphs, pitch):
    assert read(boxed(glyphs, pitch)).maze.cells == MAZE.cells


def test_double_lines_have_no_characters_for_loose_ends():
    double = str.maketrans("╵╶╷╴└│┌├┘─┴┐┤┬┼", "║═║═╚║╔╠╝═╩╗╣╦╬")
    assert read(COMPACT.translate(double)).maze == read(COMPACT).maze


@pytest.mark.parametrize(
    "habit", [h for h in HABITS if not h.startswith(("Windows", "UTF-16 with", "from a"))]
)
def test_habits_change_no_compact_drawing(habit):
    assert read(HABITS[habit](COMPACT)).maze == read(COMPACT).maze


def segments(size=20, at=10, past=0):
    """Each wall as x1, y1, x2 and y2, reaching `past` its posts."""
    ends = [(x, y, x + 1, y, past, 0) for x, y in cells_in(ACROSS)]
    ends += [(x, y, x, y + 1, 0, past) for x, y in cells_in(DOWN)]
    return [
        (at + size * a - dx, at + size * b - dy, at + size * c + dx, at + size * d + dy)
        for a, b, c, d, dx, dy in ends
    ]


def each(template, walls=None):
    return "".join(template.format(*wall) for wall in walls or segments())


def page(body, head=""):
    return f'{head}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 140">{body}</svg>'


LINE = '<line x1="{}" y1="{}" x2="{}" y2="{}"/>'
WALLS = f'<g stroke="black">{each(LINE)}</g>'
GRID = each(LINE, [(x, 10, x, 130) for x in range(10, 200, 20)]) + each(
    LINE, [(10, y, 190, y) for y in range(10, 140, 20)]
)
DOORS = [(10 + 20 * x, 10 + 20 * y, 30 + 20 * x, 10 + 20 * y) for x, y in cells_in(~ACROSS)]
DOORS += [(10 + 20 * x, 10 + 20 * y, 10 + 20 * x, 30 + 20 * y) for x, y in cells_in(~DOWN)]
ROUTE = " ".join(f"{20 + 20 * x},{20 + 20 * y}" for x, y in route_of(MAZE))
PASSAGES = [(a + c + b - d, b + d + a - c, a + c - b + d, b + d - a + c) for a, b, c, d in DOORS]
RIM = "M10 10H190V130H10z"
CLIP = '<clipPath id="Page"><rect width="{}" height="140"/></clipPath>'
DOCTYPE = (
    '<?xml version="1.0" encoding="utf-8"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "x">'
)
DRAWINGS = {
    "lines": page(WALLS),
    "a document type": page(WALLS, DOCTYPE),
    "UTF-16": page(WALLS, DOCTYPE).encode("utf-16"),
    "paper and a title": page(
        f'<rect width="100%" height="100%" fill="#fff"/><text>A</text>{WALLS}'
    ),
    "white on black": page('<rect width="200" height="140"/>' + WALLS.replace("black", "white")),
    "a style sheet": page("<style>/**/ line { stroke: #000; }</style>" + each(LINE)),
    "classes": page("<style>.w{stroke:navy}</style>" + each('<path class="w" d="M{} {}L{} {}"/>')),
    "one path": page(f'<path style="stroke:#000;fill:none" d="{each("M{},{} {},{}")}"/>'),
    "polylines": page(each('<polyline stroke="red" points="{},{} {},{}"/>')),
    "rounded numbers": page(each(LINE, np.round(segments(100 / 7), 2).tolist())),
    "overshooting": page(each(LINE, segments(past=1.5))),
    "transforms": page(
        '<g transform="translate(5,9) rotate(90) scale(2)">'
        + each('<line transform="matrix(0 -1 1 0 0 0)" x1="{}" y1="{}" x2="{}" y2="{}"/>')
        + "</g>"
    ),
    "a route": page(f'{WALLS}<polyline fill="none" stroke="red" points="{ROUTE}"/>'),
    "a grid behind": page(f'<g stroke="#ddd">{GRID}</g>{WALLS}'),
    "doors rubbed out": page(
        f'<g stroke="#000">{GRID}</g><g stroke="#fff">{each(LINE, DOORS)}</g>'
    ),
    "a thicker border": page(
        f'{WALLS}<path fill="none" stroke="#000" stroke-width="4" d="{RIM}"/>'
    ),
    "a clip round the page": page(f'<g clip-path="url(#Page)">{WALLS}</g>' + CLIP.format(200)),
    "colours as cairo writes them": page(WALLS.replace("black", "rgb(19.6%, 0%, 0%)")),
    "a gradient behind": page(f'<rect width="200" height="140" fill="url(#sky)"/>{WALLS}'),
    "dots for posts": page(WALLS + each('<circle cx="{}" cy="{}" r="2"/>')),
    "hidden lines": page(f'<defs>{GRID}</defs><g display="none">{GRID}</g>{WALLS}'),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_svg_as_generators_write_it(name):
    assert read(DRAWINGS[name]).maze.cells == MAZE.cells


@pytest.mark.parametrize("hidden", HIDDEN)
def test_a_line_that_cannot_be_seen_is_no_wall(hidden):
    door = hidden.format(LINE.format(*DOORS[0])[5:-2])
    text = page(f'<g stroke="black" stroke-width="2">{each(LINE)}{door}</g>{SHEET}')
    if "0.0" in hidden.replace('"0.0"', ""):  # It is only very faint.
        with pytest.raises(BadInputError, match="its walls may be #000000 of width 2 or"):
            read(text)
    else:
        assert read(text).maze.cells == MAZE.cells


def test_a_green_dot_and_a_red_one_are_the_ends():
    dots = (
        '<circle cx="40" cy="20" r="5" fill="green"/><circle cx="180" cy="120" r="5" fill="#e00"/>'
    )
    assert ends(read(page(WALLS + dots))) == ((1, 0), (8, 5))


def test_svg_of_squares():
    solid = solid_blocks(to_blocks(MAZE))
    squares = each('<rect x="{}0" y="{}0" width="10" height="10"/>', cells_in(solid))
    assert read(page(squares)).maze.cells == from_blocks(solid).cells


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COMPACT.replace("╵ ╷", "  ╷"), "line 1, column 5: this '┬' meets no line"),
        (COMPACT.replace("╵ ╷", "╵?╷"), "line 2, column 6: '\\?' means nothing"),
        (page("&a;", '<!DOCTYPE svg [<!ENTITY a "b">]>'), "declares entities"),
        (page("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.svg">]>'), "declares entities"),
        (page('<image href="other.png"/>'), "<image> elements, which we can't follow"),
        (page(WALLS)[:300], "the SVG is damaged"),
        (page('<path stroke="red" d="M0 0 L5"/>'), "a shape's numbers are wrong"),
        (page('<path stroke="red" d="M0 0 A9 9 0 0 0 5 5"/>'), "has no lines, or more curves"),
        (page(each(LINE, [(0, 0, 5, 8), (5, 8, 0, 16)])), "slanting lines"),
        (page(each(LINE, [*segments(), (13, 17, 13, 44)])), "no even grid|small pieces"),
        (page(GRID), "small pieces"),
        (page(each(LINE, PASSAGES)), "may be the paths|small pieces"),
        (page(f'<g clip-path="url(#Page)">{WALLS}</g>' + CLIP.format(99)), "a clip path"),
        (page(WALLS + '<rect x="25" y="12" width="9" height="16" fill="#fff"/>'), "may hide walls"),
        (page(WALLS + "<style>line:nth-child(2){opacity:0}</style>"), "the CSS rule 'line:nth"),
        (page(WALLS.replace("black", "var(--ink)")), "the colour 'var"),
        (page(""), "has no lines"),
        (page("<g>" * 200), "nested over the limit"),
        (
            page(each(LINE, [(0, 0, 2049, 0), (0, 1, 2049, 1), (0, 0, 0, 1), (1, 0, 1, 1)])),
            "2049x1 cells is over the limit",
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_faults(text, message):
    with pytest.raises(BadInputError, match=message):
        read(text)
