"""Random mazes written in random styles of text, grid, JSON and SVG, and a count of how they read.

    python -m tests.media.mazefiles.styles FIRST_SEED COUNT

A file is read rightly if its walls and the ends that it shows come back. Some styles are ambiguous
on purpose, and have to be refused. None of this uses the package's own writers.
"""

import contextlib
import json
import sys
from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np

from win95maze.base.errors import BadInputError
from win95maze.engine.maze.blocks import cells_in, from_blocks, from_walls, walls_of
from win95maze.engine.maze.generate import generate
from win95maze.engine.maze.solve import route_of
from win95maze.media.mazefiles import read_maze


class Plan(NamedTuple):
    """A maze before it has a style."""

    solid: np.ndarray
    """Its blocks: rooms, walls and posts."""
    ends: list
    """The blocks of the start and the goals."""
    shown: str
    """What shows the ends: "marks", "openings" or "nothing"."""
    route: list

    def as_blocks(self):
        return from_blocks(self.solid).cells, self.ends

    def as_thin_walls(self):
        walls = from_walls(self.solid[::2, 1::2], self.solid[1::2, ::2])
        return walls.cells, [self.room(end) for end in self.ends]

    def room(self, block):
        height, width = self.solid.shape
        return min(block[0] // 2, width // 2 - 1), min(block[1] // 2, height // 2 - 1)


def plan(random, may_lack_border=False):
    size = random.randint(3, 14), random.randint(3, 11)
    maze = generate(size, random.choice(["backtracker", "kruskal"]), "far", random)
    solid = np.ones((2 * size[1] + 1, 2 * size[0] + 1), bool)
    solid[1::2, 1::2] = False
    solid[::2, 1::2], solid[1::2, ::2] = walls_of(maze)
    for _ in range(random.choice([0, 0, 0, 2, 6])):  # Loops.
        solid[2 * random.randrange(size[1]) + 1, 2 * random.randrange(1, size[0])] = False
    shown = random.choice(["marks", "marks", "marks", "openings", "openings", "nothing"])
    rooms = [(2 * x + 1, 2 * y + 1) for x in range(size[0]) for y in range(size[1])]
    ends = random.sample(rooms, random.choice([2] * 9 + [3]))
    if may_lack_border and shown != "openings" and random.random() < 0.25:
        solid, ends = solid[1:-1, 1:-1], [(x - 1, y - 1) for x, y in ends]
    elif shown == "openings" or (shown == "marks" and random.random() < 0.4):
        (x, y), (other_x, other_y), height, width = *ends[:2], *solid.shape
        sides = [(x, 0), (other_x, height - 1)], [(0, y), (width - 1, other_y)]
        doors = random.choice(sides)
        for x, y in doors:
            solid[y, x] = False
        ends = random.sample(doors, 2) if shown == "openings" or random.random() < 0.7 else ends
    has_route = shown != "nothing" and len(ends) == 2 and random.random() < 0.2
    route = route_of(from_blocks(solid, ends[0], ends[1:])) if has_route else []
    return Plan(solid, ends, shown, route)


def symbols(plan, wall, path, marks=None, trail=None):
    rows = np.where(plan.solid, wall, path).astype(object)
    for x, y in plan.route if trail else ():
        rows[y, x] = trail
    for index, (x, y) in enumerate(plan.ends if marks and plan.shown == "marks" else ()):
        rows[y, x] = marks[min(index, 1)]
    return rows.tolist()


def marks_for(random, used):
    usual = ["SE", "SE", "SE", "SG", "SF", "se", "AB"]
    odd = ["SX", "o*", "@$", "P.", "*X", "BE", "MC", "><", "IO", "S*", "☺⚑", "KE", "S$", "xo"]
    return random.choice([pair for pair in usual * 3 + odd if not {*pair} & {*used}])


def stated_in_text(random, plan, ends):
    """Lines that give the ends as numbers."""
    start, goal = random.choice([("start", "end"), ("Start", "Goal"), ("ENTRY", "EXIT")])
    form = random.choice(
        ["{0} = ({1}, {2})", "{0}: ({2}, {1})", "{0}: {1},{2}", "{0} row {2}, col {1}", "{1} {2}"]
    )
    return [form.format(goal if index else start, *end) for index, end in enumerate(ends)]


def saved(random, lines, is_walled=True):
    """The lines as someone saves or pastes them."""
    if random.random() < 0.5:
        lines = [line.rstrip(" ") for line in lines]
    if is_walled and random.random() < 0.25:
        indent = random.choice(["  ", "    ", "> ", "// "])
        lines = [indent + line for line in lines]
    if random.random() < 0.3:
        title = random.choice(["My maze", "Level 3", "# Garden", "Made on 12/05/2021", "```"])
        lines = [title, *[""] * random.randint(0, 1), *lines]
    if random.random() < 0.15:
        lines = [*lines, "", random.choice(["Good luck!", "Solved in 42 steps", "```"])]
    text = random.choice(["\n", "\n", "\r\n"]).join([*lines, *[""] * random.randint(0, 2)])
    return text.encode(random.choice(["utf-8"] * 4 + ["utf-8-sig", "utf-16"]))


def has_unseen_edge(rows):
    """Whether a whole side is spaces, which no reader could tell from the page."""
    grid = np.array(rows)
    return any((side == " ").all() for side in (grid[0], grid[-1], grid[:, 0], grid[:, -1]))


def block_text(random):
    maze = plan(random, may_lack_border=True)
    wall, path = random.choice(
        [*["# "] * 5, "#.", "█ ", "X ", "* ", "@.", "% ", "⬛⬜", "XO", "W."]
    )
    is_stated = maze.shown == "marks" and random.random() < 0.15
    # Beside openings, the format defines * and X as the explorer's hazards.
    hazards = (
        "*X" if maze.solid[0, 0] and not (maze.solid[0].all() and maze.solid[:, 0].all()) else ""
    )
    marks = None if is_stated else marks_for(random, wall + path + hazards)
    trail = random.choice([each for each in "+.*o" if each not in (wall, path, *(marks or ""))])
    rows = symbols(maze, wall, path, marks, trail)
    if has_unseen_edge(rows):
        return block_text(random)
    spell = random.choice(["".join] * 4 + [" ".join, lambda row: "".join(2 * each for each in row)])
    lines = [*map(spell, rows), *(stated_in_text(random, maze, maze.ends) if is_stated else ())]
    return maze, saved(random, lines, maze.solid[0, 0]), maze.as_blocks()


def thin_text(random):
    maze = plan(random)
    style, pitch = random.choice("++oo_┼"), random.choice([2, 3, 4, 4])
    across, down = maze.solid[::2, 1::2], maze.solid[1::2, ::2]
    is_stated = maze.shown == "marks" and (style in "_┼" or random.random() < 0.15)
    if style == "_":
        rows = np.full((len(across), 2 * down.shape[1] - 1), " ")
        rows[:, 1::2][across], rows[1:, ::2][down] = "_", "|"
        if random.random() < 0.5:
            rows[:, 2:-1:2][across[:, 1:] & across[:, :-1] & (rows[:, 2:-1:2] == " ")] = "_"
        lines = ["".join(row) for row in rows]
    elif style == "┼":
        wide, tall = np.pad(across, ((0, 0), (1, 1))), np.pad(down, ((1, 1), (0, 0)))
        arms = tall[:-1] + 2 * wide[:, 1:] + 4 * tall[1:] + 8 * wide[:, :-1]
        glyphs = random.choice([" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"])
        lines = [
            "".join(glyphs[post] + glyphs[5 * (post & 2)] * (pitch - 1) for post in row)
            for row in arms
        ]
    else:
        inside = maze._replace(ends=[(2 * x + 1, 2 * y + 1) for x, y in maze.as_thin_walls()[1]])
        marks = None if is_stated else marks_for(random, "")
        lines = []
        for y, row in enumerate(symbols(inside, "#", " ", marks, random.choice(".*"))):
            walls = ("|", "") if y % 2 else (style, "-" * (pitch - 1))
            spans = [(x % 2, each) for x, each in enumerate(row)]
            parts = (
                walls[odd] if each == "#" else each.center(pitch - 1 if odd else 1)
                for odd, each in spans
            )
            lines.append("".join(parts))
    lines += stated_in_text(random, maze, maze.as_thin_walls()[1]) if is_stated else ()
    return maze, saved(random, lines), maze.as_thin_walls()


def field(random):
    """Obstacles in an open field, as path-finding exercises have."""
    while True:
        width, height = random.randint(4, 16), random.randint(4, 12)
        density = random.uniform(0.1, 0.4)
        solid = np.reshape([random.random() < density for _ in range(width * height)], (-1, width))
        ends = [(0, 0), (width - 1, height - 1)]
        solid[0, 0] = solid[-1, -1] = False
        if solid.sum() > 2 and route_of(from_blocks(solid, ends[0], ends[1:])):
            return Plan(solid, ends, random.choice(["marks", "nothing"]), [])


def numbers(random):
    maze = field(random) if random.random() < 0.2 else plan(random, may_lack_border=True)
    wall, path = random.choice([*["10"] * 6, "01", "01", "XO", "#.", ("-1", "0"), ("0", "255")])
    digits = ["23", "23", "29", "SE", "SE", "SG", "45", "22", "87", ("start", "end"), "AB"]
    return maze, wall, path, random.choice(digits)


def grid_text(random):
    maze, wall, path, marks = numbers(random)
    is_stated = maze.shown == "marks" and random.random() < 0.3
    rows = symbols(maze, wall, path, None if is_stated else marks)
    layouts = [(each, "{}") for each in (",", ",", ", ", ";", "\t", " ", " ")]
    layouts += [
        (", ", "  [{}],"),
        (",", "{{{}}},"),
        (" ", " [{}]"),
        (" | ", "| {} |"),
        (",", "{},"),
    ]
    layouts += [("", "{}")] * 3 * all(len(each) == 1 for row in rows for each in row)
    between, line = random.choice(layouts)
    lines = [line.format(between.join(row)) for row in rows]
    lines = ["maze = [", *lines, "]"] if line.endswith("],") else lines
    notes = stated_in_text(random, maze, maze.ends) if is_stated else []
    size = ["{} {}".format(*maze.solid.shape)] * (random.random() < 0.15)
    lines = size + (notes + lines if random.random() < 0.5 else lines + notes)
    return maze, saved(random, lines, is_walled=False), maze.as_blocks()


def json_text(random):
    maze, wall, path, marks = numbers(random)
    is_stated = maze.shown == "marks" and random.random() < 0.75
    rows = symbols(maze, wall, path, None if is_stated else marks)
    if all(len(each) == 1 for row in rows for each in row) and random.random() < 0.25:
        rows = ["".join(row) for row in rows]
    else:
        rows = [[int(each) if each[-1].isdigit() else each for each in row] for row in rows]
    fields = {random.choice(["grid", "maze", "cells", "map", "data", "layout"]): rows}
    height, width = maze.solid.shape
    extras = {
        "name": "Level 1",
        "width": width,
        "height": height,
        "seed": 7,
        "size": [height, width],
    }
    fields |= dict(random.sample([*extras.items()], random.randint(0, 3)))
    if is_stated:
        fields |= stated_in_json(random, maze.ends)
    document = dict(random.sample([*fields.items()], len(fields))) if len(fields) > 1 else rows
    text = json.dumps(document, indent=random.choice([None, 2]))
    return maze, (repr(document) if random.random() < 0.1 else text).encode(), maze.as_blocks()


def stated_in_json(random, ends):
    names = "start end, start goal, start finish, entrance exit, startPos endPos, source target"
    names += (
        ", start_cell goal_cell, from to, mouse cheese, player treasure, S E, begin destination"
    )
    start, goal = random.choice(names.split(", ")).split()
    spell = random.choice(
        [
            lambda x, y: [x, y],
            lambda x, y: [y, x],
            lambda x, y: {"x": x, "y": y},
            lambda x, y: {"row": y, "col": x},
            lambda x, y: {"r": y, "c": x},
            lambda x, y: {"column": x, "row": y},
            lambda x, y: f"{x},{y}",
        ]
    )
    first, *others = (spell(*end) for end in ends)
    fields = {start: first, goal: others if others[1:] else others[0]}
    if isinstance(first, dict) and len(ends) == 2 and random.random() < 0.3:
        return {f"{name}_{axis}": at for name in fields for axis, at in fields[name].items()}
    return {"points": fields} if random.random() < 0.15 else fields


HIDDEN = [
    *(f"<line {{}} {how}/>" for how in (
        'stroke-opacity="0"', 'opacity="0.0"', 'opacity="0%"', 'stroke-width="0"', 'stroke="none"',
        'stroke="transparent"', 'stroke="rgba(0,0,0,0)"', 'stroke="#0000"', 'stroke="#00000000"',
        'stroke="rgb(0 0 0 / 0)"', 'stroke="hsla(0, 0%, 0%, 0)"', 'display="none"',
        'visibility="hidden"', 'visibility="collapse"', 'style="opacity: 0"', 'class="open"',
        'style="stroke-width:0px"', 'style="Display: None !important"', 'class="wall gone"',
        'stroke="currentColor" color="transparent"', 'opacity="0.01"', 'stroke-width="0.001"',
    )),
    *(f"<g {how}><line {{}}/></g>" for how in (
        'opacity="0"', 'stroke-opacity="0"', 'display="none"', 'visibility="hidden"',
        'class="open"', 'style="stroke: none"', 'id="doors"',
    )),
    "<defs><line {}/></defs>",
]  # fmt: skip
SHEET = "<style>.open{opacity:0} line.wall.gone{stroke:none} #doors > line{display:none}</style>"


def svg(random):
    maze = plan(random)
    size, at = random.choice([1, 10, 16, 20, 25.4, 100 / 7]), random.choice([0, 2, 10.5])
    is_tiled = random.random() < 0.25
    ink, paper = random.choice([("#000", "#fff")] * 3 + [("navy", "ivory"), ("#eee", "#222")])
    cells, ends = maze.as_blocks() if is_tiled else maze.as_thin_walls()
    route = maze.route if is_tiled else [*dict.fromkeys(map(maze.room, maze.route))]

    def place(*numbers):
        return [round(at + size * number, 3) for number in numbers]

    def square(x, y, fill, inset=0):
        (left, top), side = place(x + inset, y + inset), round(size * (1 - 2 * inset), 3)
        return f'<rect x="{left}" y="{top}" width="{side}" height="{side}" {fill}/>'

    if is_tiled:
        body = [square(*cell, f'fill="{ink}"') for cell in cells_in(maze.solid)]
        floor = cells_in(~maze.solid) if random.random() < 0.5 else []
        body += [square(*cell, f'fill="{paper}"') for cell in floor]
        body += [
            square(*cell, 'opacity="0"') for cell in cells_in(~maze.solid, random.choice([0, 3]))
        ]
    else:
        body = [svg_lines(random, maze, place, ink, paper, size)]
    if route:
        points = " ".join("{},{}".format(*place(x + 0.5, y + 0.5)) for x, y in route)
        body.append(f'<polyline fill="none" stroke="orange" points="{points}"/>')
    usual = [('fill="green"', 'fill="red"'), ('fill="#4caf50"', 'style="fill:#f44336"')]
    named = [('id="start" fill="blue"', 'class="end" fill="gold"'), ('class="start"', 'id="goal"')]
    odd = [('fill="blue"', 'fill="orange"'), ('fill="blue"', 'fill="red"'), ('fill="gray"',) * 2]
    fills, shape = random.choice(usual * 2 + named + odd), random.choice("oooxxt^")
    label = random.choice([("S", "E"), ("Start", "Finish"), ("A", "B")])
    for index, (x, y) in enumerate(ends if maze.shown == "marks" else ()):
        fill, (left, top) = fills[min(index, 1)], place(x + 0.5, y + 0.5)
        body.append(
            {
                "o": f'<circle cx="{left}" cy="{top}" r="{size / 3:.3f}" {fill}/>',
                "x": square(x, y, fill, 0 if is_tiled else 0.2),
                "t": f'<text x="{left}" y="{top}" fill="{ink}">{label[min(index, 1)]}</text>',
                "^": f'<path d="M{left} {top}l{size / 4} 0 0 {size / 4}z" {fill}/>',
            }[shape]
        )
    extent = random.choice(['width="100%" height="100%"', 'width="900" height="900"'])
    back = f'<rect {extent} fill="{paper}"/>' * (paper != "#fff" or random.random() < 0.5)
    turn = random.choice(["", "", "translate(7, 9)", "scale(2.5)", "matrix(2 0 0 2 5 5)"])
    parts = random.sample([SHEET, f'{back}<g transform="{turn}">{"".join(body)}</g>'], 2)
    page = f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(parts)}</svg>'
    return maze, page.encode(), (cells, ends)


def svg_lines(random, maze, place, ink, paper, size):
    def edges(mask):
        across = [place(x, y, x + 1, y) for x, y in cells_in(mask[::2, 1::2])]
        return across + [place(x, y, x, y + 1) for x, y in cells_in(mask[1::2, ::2])]

    def lines(ends, element="<line {}/>"):
        return "".join(element.format('x1="{}" y1="{}" x2="{}" y2="{}"'.format(*e)) for e in ends)

    walls, doors = edges(maze.solid), edges(~maze.solid)
    if random.random() < 0.08:  # The lines are the passages.
        joins = [(x, y, 1 - x % 2, x % 2) for x, y in cells_in(~maze.solid) if (x + y) % 2]
        rim = random.choice([0, 1])
        joins = [join for join in joins if rim or 0 < join[0] < maze.solid.shape[1] - 1]
        walls = [place((x - a) / 2, (y - b) / 2, (x + a) / 2, (y + b) / 2) for x, y, a, b in joins]
        doors = []
    random.shuffle(walls)
    body = random.choice(
        [
            lines(walls),
            lines(walls),
            "".join('<polyline points="{},{} {},{}"/>'.format(*wall) for wall in walls),
            '<path d="{}"/>'.format("".join("M{} {}L{} {}".format(*wall) for wall in walls)),
        ]
    )
    extra = random.choice(["", "", "hidden", "hidden", "hidden", "grid", "rubbed out"])
    if extra == "hidden":
        body += lines(doors[:: random.choice([1, 5, 999])], random.choice(HIDDEN))
    elif extra == "grid":
        body = f'<g stroke="#999" stroke-width="{size / 40}">{lines(walls + doors)}</g>{body}'
    elif extra == "rubbed out":
        body += f'{lines(doors)}<g stroke="{paper}">{lines(doors)}</g>'
    return f'<g fill="none" stroke="{ink}" stroke-width="{size / 8}">{body}</g>'


KINDS = {
    "text": block_text,
    "thin text": thin_text,
    "grid": grid_text,
    "JSON": json_text,
    "SVG": svg,
}


def styled(seed):
    """The kind of file, its plan, its bytes, and the cells and ends that it should be read as."""
    kind = [*KINDS][seed % len(KINDS)]
    return kind, *KINDS[kind](Random(seed))


def outcome(seed):
    kind, maze, data, (cells, ends) = styled(seed)
    with contextlib.suppress(BadInputError):
        found = read_maze(data).maze
        read = [found.start, *found.goals]
        is_right = {
            "marks": (read[0], {*read}) == (ends[0], {*ends}),
            "openings": {*read} == {*ends},
            "nothing": True,
        }[maze.shown]
        return kind, "right" if is_right and found.cells == cells else "misread"
    return kind, "refused"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    outcomes = {seed: outcome(seed) for seed in range(first, first + count)}
    tally = Counter(outcomes.values())
    for kind in KINDS:
        print(
            f"{kind:10}",
            *(f"{tally[kind, each]:5} {each}" for each in ("right", "refused", "misread")),
        )
    misread = [seed for seed, (_, result) in outcomes.items() if result == "misread"]
    sys.exit(f"misread: seeds {misread}" if misread else 0)
