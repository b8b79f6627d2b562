"""The README's still and clip, and each plain theme under both lightings."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from pictures.moments import corridor, first_moment
from win95maze.apps.export import webp
from win95maze.apps.export.frames import frames_of
from win95maze.engine.sim.mode import Mode
from win95maze.engine.sim.scene import Scene, Solid, Sprite, ahead
from win95maze.media.look import PLAIN_THEMES
from win95maze.modes.screensaver.looping import Looping
from win95maze.modes.screensaver.screensaver import Screensaver
from win95maze.settings.schema import Settings

_STILL_SIZE, _THEME_SIZE, _CLIP_SIZE = (1120, 630), (432, 270), (400, 225)
_STILL = Settings(size=(6, 6), rats=3, solids=4)
_CLIP = Settings(seed=1, size=(3, 3), rats=1, solids=1)
_CLIP_FPS = 20
_FIRST_SEED = 18
"""No earlier one has a photogenic moment."""


def photogenic_moment() -> tuple[Settings, float]:
    """Settings and a time at which a rat, a solid and the smiley are all in sight."""
    seed, time = first_moment(
        lambda seed: Screensaver(replace(_STILL, seed=seed)), _is_photogenic, (0, 30), _FIRST_SEED
    )
    return replace(_STILL, seed=seed), time


def draw(folder: Path) -> None:
    settings, time = photogenic_moment()
    lamplit = replace(settings, lighting="modern")
    [still] = _smooth_frames(Screensaver(lamplit), lamplit, [time], _STILL_SIZE)
    still.save(folder / "maze.jpg", quality=80, subsampling=0, optimize=True)

    width, height = _THEME_SIZE
    for theme in PLAIN_THEMES:
        pair = Image.new("RGB", (2 * width + 4, height), "white")
        for lighting, left in (("flat", 0), ("modern", width + 4)):
            dressed = replace(settings, theme=theme, lighting=lighting)
            [half] = _smooth_frames(Screensaver(dressed), dressed, [time], _THEME_SIZE)
            pair.paste(half, (left, 0))
        pair.save(folder / f"theme-{theme}.jpg", quality=80, optimize=True)

    loop = Looping(_CLIP)
    count = round(loop.seconds * _CLIP_FPS)
    times = (1 + loop.seconds * frame / count for frame in range(count))  # From the risen walls.
    frames = _smooth_frames(loop, _CLIP, times, _CLIP_SIZE)
    webp.write_clip(frames, _CLIP_FPS, folder / "maze.webp", quality=40)


def _smooth_frames(
    mode: Mode, settings: Settings, times: Iterable[float], size: tuple[int, int]
) -> Iterator[Image.Image]:
    """Drawn at twice the size, as a screenshot would be before it was shrunk for a page."""
    doubled = replace(settings, resolution=(2 * size[0], 2 * size[1]))
    return (frame.reduce(2) for frame in frames_of(lambda look: mode, doubled, times))


def _is_photogenic(scene: Scene) -> bool:
    """A rat, then a solid, then the smiley down the corridor."""
    rats, smileys = (
        [sprite for sprite in scene.sprites if sprite.image == image] for image in ("rat", "smiley")
    )
    return (
        (scene.pose.state, scene.pose.roll % 360) == ("walking", 0)
        and _is_ahead(scene, rats, 0.85, 1.1)
        and _is_ahead(scene, scene.solids, 1.5, 2.2)
        and _is_ahead(scene, smileys, 2.3, 3.3)
    )


def _is_ahead(scene: Scene, props: Sequence[Sprite | Solid], least: float, most: float) -> bool:
    """Whether one is straight ahead, between these distances, with no wall in the way."""
    pose, most = scene.pose, min(most, len(corridor(scene)) + 0.5)
    east, south = ahead(pose.heading)
    offsets = ((prop.position[0] - pose.x, prop.position[2] - pose.y) for prop in props)
    return any(
        least <= dx * east + dy * south <= most and abs(dx * south - dy * east) < 0.3
        for dx, dy in offsets
    )
