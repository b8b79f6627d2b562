"""Drawing a game's Chart: its maze from above, with an arrow for the player."""

import re

from slimgui import imgui

from win95maze.engine.sim.scene import Pose, ahead
from win95maze.modes.games.game import Chart
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect

_SMALLEST_BLOCK = 5
_BADGE_HEIGHT = 11
"""With the smallest blocks, a badge still leaves some of each neighbour in sight."""
_RUN = re.compile(rb" +|[^#]")


def chart(gui: Gui, rect: Rect, shown: Chart, pose: Pose) -> None:
    """Draw the chart. A maze that is too big to fit scrolls with the player."""
    gui.canvas.bevel(rect, paint.SUNKEN, paint.rgb(*shown.colours["#"]))
    width, height, inside = len(shown.rows[0]), len(shown.rows), rect.inset(2)
    fit = min(inside.width / width, inside.height / height)
    block = max(1, int(max(fit, _SMALLEST_BLOCK) * gui.scale)) / gui.scale
    left = inside.x + _scroll(inside.width, width * block, pose.x * block)
    top = inside.y + _scroll(inside.height, height * block, pose.y * block)
    left, top = (round(edge * gui.scale) / gui.scale for edge in (left, top))
    columns = _showing(inside.x - left, inside.width, block, width)
    rows = _showing(inside.y - top, inside.height, block, height)

    badges = []
    with gui.canvas.clipped(inside):
        for y in rows:
            for run in _RUN.finditer(shown.rows[y], columns.start, columns.stop):
                place = Rect(
                    left + run.start() * block, top + y * block, len(run[0]) * block, block
                )
                colour = paint.rgb(*shown.colours[chr(run[0][0])])
                gui.canvas.fill(place, colour)
                if label := shown.labels.get((run.start(), y)):
                    badges.append((place, label, colour))
        for badge in badges:
            _badge(gui, *badge)
        reach = max(0.55, 7 / block)
        for size, colour in ((reach + 2 / block, paint.WHITE), (reach, paint.BLACK)):
            tips = [(left + x * block, top + y * block) for x, y in _arrow(pose, size)]
            first, second, third = ((x * gui.scale, y * gui.scale) for x, y in tips)
            imgui.get_window_draw_list().add_triangle_filled(first, second, third, colour)


def legend(gui: Gui, rect: Rect, shown: Chart) -> None:
    marks = shown.legend
    gap = (rect.width - sum(gui.canvas.width_of(label) + 11 for label in marks)) // (len(marks) + 1)
    rect = rect.moved(gap, 0)
    for label, mark in marks.items():
        swatch, rect = rect.cut_left(8, 3)
        caption, rect = rect.cut_left(gui.canvas.width_of(label), gap)
        gui.canvas.bevel(swatch.centre(8, 8), paint.OUTLINE, paint.rgb(*shown.colours[mark]))
        gui.canvas.text(caption, label)


def _badge(gui: Gui, block: Rect, label: str, colour: int) -> None:
    """Write on a block, which grows over its neighbours if it is too small for the text."""
    width, height = (
        max(block.width, gui.canvas.width_of(label) + 2),
        max(block.height, _BADGE_HEIGHT),
    )
    left, top = block.x + (block.width - width) / 2, block.y + (block.height - height) / 2
    badge = Rect(left, top, width, height)
    gui.canvas.fill(badge, colour)
    gui.canvas.text(badge.inset(-2), label, paint.WHITE, align="centre")


def _scroll(room: float, length: float, player: float) -> float:
    if length <= room:
        return (room - length) / 2
    return min(0.0, max(room / 2 - player, room - length))


def _showing(offset: float, room: float, block: float, count: int) -> range:
    return range(max(0, int(offset / block)), min(count, int((offset + room) / block) + 1))


def _arrow(pose: Pose, size: float) -> list[tuple[float, float]]:
    tips = (ahead(pose.heading + angle) for angle in (0, 142, 218))
    return [(pose.x + east * size, pose.y + south * size) for east, south in tips]
