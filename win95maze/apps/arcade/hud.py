"""What is drawn over a game: its figures, its notices, and the frame round a view and a chart."""

import math
import operator

from win95maze.apps.arcade.chart import chart, legend
from win95maze.apps.stage import Stage
from win95maze.engine.sim.scene import VIEW_SLOPE, Camera, Colour, cross
from win95maze.modes.games.game import Game, Target
from win95maze.ui import canvas as paint
from win95maze.ui.gui import Gui
from win95maze.ui.rect import Rect
from win95maze.ui.widgets import frame_around

GREEN, RED = paint.rgb(64, 255, 64), paint.rgb(255, 72, 56)
SMALLEST_SCREEN = (424, 312)
"""The size, in the layout's pixels, that every menu fits."""

_READOUT_HEIGHT = 41
_LEGEND_HEIGHT = 14
_POINTER_MARGINS, _GOLD = (26, 72), paint.rgb(255, 208, 48)
_CAPTION_SHADE, _LOSS_TINT = paint.rgb(0, 0, 0, 170), paint.rgb(170, 0, 0, 130)


def scale_for(size: tuple[int, int]) -> float:
    """The menus' scale for a window: whole, for sharp letters, unless it is too small."""
    fit = min(size[0] / SMALLEST_SCREEN[0], size[1] / SMALLEST_SCREEN[1])
    return max(1, int(fit * 0.95)) if fit >= 1 else max(fit, 0.25)


def hud(gui: Gui, game: Game, stage: Stage, hint: str = "") -> None:
    """Draw the HUD, and fit the stage's view into the room that it leaves."""
    view = _view(gui, game)
    stage.view = gui.canvas.corners(view) if game.chart else None
    if game.chart:
        frame_around(gui, view, paint.FACE)
        side = _beside(gui.area, view)
        top, side = side.cut_top(_READOUT_HEIGHT, 5)
        key, side = side.cut_bottom(_LEGEND_HEIGHT, 5)
        _readouts(gui, top, game)
        chart(gui, side, game.chart, stage.playback.scene().pose)
        legend(gui, key, game.chart)
    else:
        width = sum(_width_of(gui, *each) + 4 for each in game.readouts().items()) + 6
        panel = Rect(6, 6, width, _READOUT_HEIGHT + 8)
        gui.canvas.bevel(panel, paint.WINDOW)
        _readouts(gui, panel.inset(5, 4).moved(0, -1), game)
    if game.target:
        _pointer(gui, view, stage.playback.scene().camera, game.target)
    if game.outcome == "lost":
        gui.canvas.fill(view, _LOSS_TINT)
    elif (notice := game.clock.notice) and not game.outcome:
        _flash(gui, view, notice.colour, game.clock.age - game.clock.notice_at)
        place = Rect(view.x, view.y + max(60, view.height // 6), view.width, 32)
        _caption(gui, place, notice.text, _bright(notice.colour), zoom=2)
    too_wide = gui.canvas.width_of(hint) + 12 > view.width
    lines = hint.replace(". ", ".\n").splitlines() if too_wide else hint.splitlines()
    for number, line in enumerate(reversed(lines)):
        _caption(gui, view.cut_bottom(26)[0].moved(0, -16 * number), line, paint.WHITE)


def banner(gui: Gui, game: Game) -> None:
    """Draw the ending as one caption, for clips, where there is nobody to press a button."""
    colour = GREEN if game.outcome == "won" else RED
    _caption(gui, _view(gui, game), game.result().headline, colour, zoom=3)


def _view(gui: Gui, game: Game) -> Rect:
    inside = gui.area.inset(7)
    if not game.chart:
        return gui.area
    if inside.width < inside.height:
        return inside.cut_top(inside.height * 2 // 5)[0]
    return inside.cut_right(min(inside.width // 2, max(190, inside.height - 61)), 7)[1]


def _beside(area: Rect, view: Rect) -> Rect:
    if area.width < area.height:
        return area.inset(5).cut_top(view.height + 9)[1]
    return area.inset(5).cut_left(view.width + 9)[1]


def _readouts(gui: Gui, row: Rect, game: Game) -> None:
    widths = {each: _width_of(gui, *each) for each in game.readouts().items()}
    spare = (row.width + 4 - sum(width + 4 for width in widths.values())) // len(widths)
    for (label, value), width in widths.items():
        place, row = row.cut_left(width + spare, 4)
        caption, display = place.cut_top(14)
        gui.canvas.text(caption.inset(1, 0), label)
        gui.canvas.bevel(display, paint.SHALLOW, paint.BLACK)
        gui.canvas.text(display.inset(5, 0), value, GREEN, align="right", zoom=2)


def _width_of(gui: Gui, label: str, value: str) -> int:
    return max(gui.canvas.width_of(label), gui.canvas.width_of(value, zoom=2), 36) + 12


def _pointer(gui: Gui, view: Rect, camera: Camera, target: Target) -> None:
    """An arrow near the view's edge that points to a target, unless that is in sight."""
    offset = [to - at for to, at in zip(target.position, camera.position, strict=True)]
    right, up, depth = (
        sum(map(operator.mul, offset, axis))
        for axis in (cross(camera.direction, camera.up), camera.up, camera.direction)
    )
    slope = VIEW_SLOPE / min(view.width, view.height)
    if abs(right) <= depth * slope * view.width and abs(up) <= depth * slope * view.height:
        return
    angle = math.atan2(-up, right)
    across, down = math.cos(angle), math.sin(angle)
    track = view.inset(*_POINTER_MARGINS)  # Clear of the readouts and the hint.
    reach = 1 / max(abs(across) / max(track.width, 1), abs(down) / max(track.height, 1)) / 2
    x, y = view.x + view.width / 2 + across * reach, view.y + view.height / 2 + down * reach
    for size, colour in ((1.0, paint.BLACK), (0.72, _GOLD)):
        corners = ((18 * size, 0), (-9 * size, 12 * size), (-9 * size, -12 * size))
        turned = [(x + a * across - b * down, y + a * down + b * across) for a, b in corners]
        gui.canvas.triangle(turned, colour)
    label = Rect(round(x - 40 * across) - 40, round(y - 26 * down) - 8, 80, 16)
    _caption(gui, label, target.name, _GOLD)


def _caption(gui: Gui, place: Rect, text: str, colour: int, zoom: int = 1) -> None:
    while zoom > 1 and gui.canvas.width_of(text, bold=True, zoom=zoom) + 12 * zoom > place.width:
        zoom -= 1
    width = gui.canvas.width_of(text, bold=zoom > 1, zoom=zoom)
    box = place.centre(min(place.width, width + 12 * zoom), 16 * zoom)
    gui.canvas.fill(box, _CAPTION_SHADE)
    gui.canvas.text(box, text, colour, align="centre", bold=zoom > 1, zoom=zoom)


def _flash(gui: Gui, view: Rect, colour: Colour, age: int) -> None:
    if (strength := 60 - 4 * age) > 0:
        red, green, blue = (round(200 * part) for part in colour)
        gui.canvas.fill(view, paint.rgb(red, green, blue, strength))


def _bright(colour: Colour) -> int:
    return paint.rgb(*(round(70 + 185 * part) for part in colour))
