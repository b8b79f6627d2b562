"""A maze of blocks from above, with its hazards and an arrow for the player."""

import re

from slimgui import imgui

from win95maze.maze.formats.found import DEATH, TELEPORTER, TRAP
from win95maze.maze.grid import SOLID
from win95maze.modes.game import Chart
from win95maze.sim.scene import Pose, ahead
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

WALL, PATH, EXIT = paint.rgb(96, 96, 96), paint.rgb(216, 216, 216), paint.rgb(0, 176, 0)
HAZARDS = {
    TRAP: paint.rgb(255, 216, 0),
    TELEPORTER: paint.rgb(32, 88, 255),
    DEATH: paint.rgb(224, 0, 0),
}

_KEY = {
    "Trap": HAZARDS[TRAP],
    "Teleporter": HAZARDS[TELEPORTER],
    "Death": HAZARDS[DEATH],
    "Exit": EXIT,
}
_SMALLEST_BLOCK = 5
_OPEN_RUN = re.compile(b"[^%c]+" % SOLID)


def chart(gui: Gui, rect: Rect, shown: Chart, pose: Pose) -> None:
    """A maze that is too big to fit scrolls with the player."""
    gui.canvas.bevel(rect, paint.SUNKEN, WALL)
    maze, inside = shown.maze, rect.inset(2)
    fit = min(inside.width / maze.width, inside.height / maze.height)
    block = max(1, int(max(fit, _SMALLEST_BLOCK) * gui.scale)) / gui.scale
    left = inside.x + _scroll(inside.width, maze.width * block, pose.x * block)
    top = inside.y + _scroll(inside.height, maze.height * block, pose.y * block)
    left, top = (round(edge * gui.scale) / gui.scale for edge in (left, top))
    columns = _showing(inside.x - left, inside.width, block, maze.width)
    rows = _showing(inside.y - top, inside.height, block, maze.height)

    def blocks(x: int, y: int, count: int = 1) -> Rect:
        return Rect(left + x * block, top + y * block, count * block, block)

    with gui.canvas.clipped(inside):
        for y in rows:
            row = maze.cells[y * maze.width : (y + 1) * maze.width]
            for run in _OPEN_RUN.finditer(row, columns.start, columns.stop):
                gui.canvas.fill(blocks(run.start(), y, len(run[0])), PATH)
        for (x, y), hazard in shown.hazards.items():
            if x in columns and y in rows:
                gui.canvas.fill(blocks(x, y), HAZARDS[hazard])
                if block >= 8 and (pair := shown.labels.get((x, y))):
                    gui.canvas.text(blocks(x, y).inset(-2), pair, paint.WHITE, align="centre")
        for goal in maze.goals:
            gui.canvas.fill(blocks(*goal), EXIT)
        for size, colour in ((0.95, paint.WHITE), (0.68, paint.BLACK)):
            tips = [(left + x * block, top + y * block) for x, y in _arrow(pose, size)]
            first, second, third = ((x * gui.scale, y * gui.scale) for x, y in tips)
            imgui.get_window_draw_list().add_triangle_filled(first, second, third, colour)


def legend(gui: Gui, rect: Rect) -> None:
    gap = (rect.width - sum(gui.canvas.width_of(label) + 11 for label in _KEY)) // (len(_KEY) + 1)
    rect = rect.moved(gap, 0)
    for label, colour in _KEY.items():
        swatch, rect = rect.cut_left(8, 3)
        caption, rect = rect.cut_left(gui.canvas.width_of(label), gap)
        gui.canvas.bevel(swatch.centre(8, 8), paint.OUTLINE, colour)
        gui.canvas.text(caption, label)


def _scroll(room: float, length: float, player: float) -> float:
    if length <= room:
        return (room - length) / 2
    return min(0.0, max(room / 2 - player, room - length))


def _showing(offset: float, room: float, block: float, count: int) -> range:
    return range(max(0, int(offset / block)), min(count, int((offset + room) / block) + 1))


def _arrow(pose: Pose, size: float) -> list[tuple[float, float]]:
    tips = (ahead(pose.heading + angle) for angle in (0, 142, 218))
    return [(pose.x + east * size, pose.y + south * size) for east, south in tips]
