"""Draw the pictures in docs/pictures/ with our own renderer. Run it with the project's Python."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from win95maze.export import webp
from win95maze.export.frames import frames_of
from win95maze.look.themes import built_in_themes
from win95maze.maze.grid import DIRECTIONS
from win95maze.modes.looping import Looping
from win95maze.modes.screensaver import Screensaver
from win95maze.settings.schema import Settings
from win95maze.sim.mode import Mode
from win95maze.sim.playback import Playback
from win95maze.sim.scene import Scene, Solid, Sprite, ahead

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
_STILL_SIZE, _THEME_SIZE, _CLIP_SIZE = (1120, 630), (432, 270), (400, 225)
_CLIP = Settings(seed=1, size=(3, 3), rats=1, solids=1)
_CLIP_FPS = 20


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    settings, time = _photogenic_moment()

    [still] = _smooth_frames(Screensaver(settings), settings, [time], _STILL_SIZE)
    still.save(PICTURES / "maze.jpg", quality=80, subsampling=0, optimize=True)

    width, height = _THEME_SIZE
    for theme in built_in_themes():
        pair = Image.new("RGB", (2 * width + 4, height), "white")
        for lighting, left in (("flat", 0), ("modern", width + 4)):
            dressed = replace(settings, theme=theme, lighting=lighting)
            [half] = _smooth_frames(Screensaver(dressed), dressed, [time], _THEME_SIZE)
            pair.paste(half, (left, 0))
        pair.save(PICTURES / f"theme-{theme}.jpg", quality=80, optimize=True)

    loop = Looping(_CLIP)
    count = round(loop.seconds * _CLIP_FPS)
    times = (1 + loop.seconds * frame / count for frame in range(count))  # From the risen walls.
    frames = _smooth_frames(loop, _CLIP, times, _CLIP_SIZE)
    webp.write_clip(frames, _CLIP_FPS, PICTURES / "maze.webp", quality=40)

    for path in sorted(PICTURES.iterdir()):
        print(f"{path.stat().st_size // 1000:6} kB  {path.name}")


def _smooth_frames(
    mode: Mode, settings: Settings, times: Iterable[float], size: tuple[int, int]
) -> Iterator[Image.Image]:
    """Drawn at twice the size, as a screenshot would be before it was shrunk for a page."""
    doubled = replace(settings, resolution=(2 * size[0], 2 * size[1]))
    return (frame.reduce(2) for frame in frames_of(mode, doubled, times))


def _photogenic_moment() -> tuple[Settings, float]:
    """The first seed and time with a rat, then a solid, then the smiley down the corridor."""
    for seed in range(1, 5000):
        settings = Settings(seed=seed, size=(6, 6), rats=3, solids=4)
        playback = Playback(Screensaver(settings))
        for time in (tenths / 10 for tenths in range(300)):
            playback.seek(time)
            scene = playback.scene()
            rats, smileys = (
                [sprite for sprite in scene.sprites if sprite.image == image]
                for image in ("rat", "smiley")
            )
            if (
                (scene.pose.state, scene.pose.roll % 360) == ("walking", 0)
                and _is_ahead(scene, rats, 0.85, 1.1)
                and _is_ahead(scene, scene.solids, 1.5, 2.2)
                and _is_ahead(scene, smileys, 2.3, 3.3)
            ):
                return settings, time
    raise SystemExit("no seed has such a moment: loosen the distances")


def _is_ahead(scene: Scene, props: Sequence[Sprite | Solid], least: float, most: float) -> bool:
    """Whether one is straight ahead, between these distances, with no wall in the way."""
    pose = scene.pose
    way = next((way for way in DIRECTIONS if way.heading == pose.heading % 360), None)
    if way is None:
        return False
    east, south = ahead(pose.heading)
    cell, clear = (int(pose.x), int(pose.y)), 0
    while scene.maze.is_open(cell, way):
        cell, clear = way.step(cell), clear + 1
    offsets = ((prop.position[0] - pose.x, prop.position[2] - pose.y) for prop in props)
    return any(
        least <= dx * east + dy * south <= min(most, clear + 0.5)
        and abs(dx * south - dy * east) < 0.3
        for dx, dy in offsets
    )


if __name__ == "__main__":
    main()
