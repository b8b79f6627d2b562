"""The plan of a maze on the last screen, with the player's route over the best one."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from win95maze.engine.maze.grid import EAST, NORTH, SOLID, SOUTH, WEST, Maze
from win95maze.engine.maze.solve import route_of
from win95maze.engine.sim.sliding import Point, centre_of
from win95maze.modes.games.attempt import Attempt
from win95maze.modes.games.game import Chart
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

OWN, BEST = (224, 0, 0), (96, 216, 112)
_PAPER, _WALL, _FAINT_WALL = 255, 72, 170
_SMOOTHING = 3
_Lines = Sequence[Sequence[Point]]


def route_plan(gui: Gui, rect: Rect, attempt: Attempt) -> None:
    key, frame = rect.cut_bottom(13, 1)
    gui.canvas.bevel(frame, paint.SUNKEN, paint.WHITE)
    (left, top), (right, bottom) = gui.canvas.corners(frame.inset(3))
    size = max(1, right - left), max(1, bottom - top)
    image = gui.cached_image("route plan", lambda: _draw_plan(attempt, size), (attempt, size))
    gui.canvas.image(frame.inset(3), image)
    for label, colour, thickness in (("Your route", OWN, 2), ("Best", BEST, 5)):
        swatch, key = key.cut_left(14, 4)
        caption, key = key.cut_left(gui.canvas.width_of(label), 10)
        gui.canvas.fill(swatch.centre(14, thickness), paint.rgb(*colour))
        gui.canvas.text(caption, label)


def _draw_plan(attempt: Attempt, size: tuple[int, int]) -> Image.Image:
    """Draw the plan at this size in pixels. In a game of several mazes, it shows the last."""
    maze, chart = attempt.trail.maze, attempt.session.game.chart
    own = attempt.trail.lines(maze)
    best = attempt.best_trail.lines(maze) if attempt.best_trail else []
    if route := attempt.session.game.result().best_route:
        best = [[centre_of(cell) for cell in route]]
    elif not best and not chart:  # A chart has hazards, which the plain shortest way ignores.
        best = [[centre_of(cell) for cell in route_of(maze)]]
    walls = _walls(maze, size)
    if chart:
        _mark_hazards(walls, chart, walls.width / maze.width)
    routes = _routes(maze, walls.size, own, best)
    walls.paste(routes, mask=routes)
    page = Image.new("RGB", size, "white")
    page.paste(walls, ((size[0] - walls.width) // 2, (size[1] - walls.height) // 2))
    return page


def _walls(maze: Maze, room: tuple[int, int]) -> Image.Image:
    fit = min(room[0] / maze.width, room[1] / maze.height)
    cell = max(2, int(fit))
    line, ink = max(1, cell // 12), _WALL if fit >= 4 else _FAINT_WALL
    bits = np.frombuffer(maze.cells, np.uint8).reshape(maze.height, maze.width)
    solid = bits == SOLID
    pixels = np.full((maze.height, cell, maze.width, cell), _PAPER, np.uint8)
    cells = pixels.transpose(0, 2, 1, 3)
    cells[solid] = ink
    # A block shows its own faces; a thin wall is drawn once, by the cell south or east of it.
    around = np.pad(solid, 1)
    cells[(bits & NORTH > 0) & ~around[:-2, 1:-1], :line] = ink
    cells[(bits & WEST > 0) & ~around[1:-1, :-2], :, :line] = ink
    cells[-1, bits[-1] & SOUTH > 0, -line:] = ink
    cells[bits[:, -1] & EAST > 0, -1, :, -line:] = ink
    image = Image.fromarray(pixels.reshape(maze.height * cell, maze.width * cell))
    if fit < 2:
        shrunk = max(1, int(maze.width * fit)), max(1, int(maze.height * fit))
        image = image.resize(shrunk, Image.Resampling.BOX)
    return image.convert("RGB")


def _mark_hazards(plan: Image.Image, chart: Chart, cell: float) -> None:
    pen, marks = ImageDraw.Draw(plan), set(chart.legend.values()) - {"#", " "}
    for y, row in enumerate(chart.rows if cell >= 2 else ()):
        for x, mark in enumerate(row.decode()):
            if mark in marks:
                box = x * cell, y * cell, (x + 1) * cell - 1, (y + 1) * cell - 1
                pen.rectangle(box, chart.colours[mark])


def _routes(maze: Maze, size: tuple[int, int], own: _Lines, best: _Lines) -> Image.Image:
    image = Image.new("RGBA", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
    pen, cell = ImageDraw.Draw(image), image.width / maze.width
    broad = min(max(0.6 * cell, max(image.size) / 45), max(image.size) / 14)
    for lines, colour, width in ((best, BEST, broad), (own, OWN, broad / 2.8)):
        for line in lines:
            if len(line) > 1:
                pen.line([(x * cell, y * cell) for x, y in line], colour, round(width), "curve")
    for (x, y), fill in ((own[0][0], (255, 255, 255)), (own[-1][-1], (255, 224, 0))):
        pen.circle((x * cell, y * cell), max(2, 0.7 * broad), fill, "black", _SMOOTHING)
    return image.resize(size, Image.Resampling.BOX)
