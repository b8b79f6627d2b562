"""Draw the textures and sprites, and write them into the package.

python scripts/bake_art.py            # everything
python scripts/bake_art.py rat brick  # only these
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from art import (
    backrooms,
    backrooms_props,
    castle,
    castle_props,
    cave,
    chalice,
    classic,
    fractal_props,
    fractals,
    garden,
    icon,
    indoors,
    landscape,
    logos,
    neon,
    neon_props,
    plain,
    rat,
    sights,
    signs,
    spirits,
    still_life,
    vermin,
)
from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo

from win95maze.engine.theme.look import CYCLING

PACKAGE = Path(__file__).resolve().parent.parent / "win95maze"

TEXTURES: dict[str, Callable[[], Image]] = {
    "brick": classic.brick,
    "wood": classic.wood,
    "tiles": classic.tiles,
    "stone": castle.stone,
    "flagstones": castle.flagstones,
    "beams": castle.beams,
    "wallpaper": backrooms.wallpaper,
    "carpet": backrooms.carpet,
    "ceiling-lights": backrooms.ceiling_lights,
    "neon-wall": neon.wall,
    "neon-floor": neon.floor,
    "neon-ceiling": neon.ceiling,
    "fractal-1": lambda: fractals.mandelbrot(-0.72, 1.42, hue=0.3, turns=1.5),
    "fractal-2": lambda: fractals.julia(-0.8 + 0.156j, 1.3, hue=0.3, turns=1.3),
    "fractal-3": lambda: fractals.mandelbrot(-0.76145 - 0.08478j, 0.0007, hue=0.85, turns=1.5),
    "fractal-4": lambda: fractals.julia(0.285 + 0.01j, 1.2, hue=0.55, turns=1.2),
    "outlined": plain.outlined,
    "plain-floor": plain.plain_floor,
    "rock": cave.rock,
    "dirt": cave.dirt,
}
SPRITES: dict[str, Callable[[], Image]] = {
    "icon": icon.icon,
    "rat": rat.rat,
    "start": signs.start,
    "smiley": signs.smiley,
    "logo-1": lambda: logos.logo("3D Maze", "red green blue yellow magenta cyan"),
    "logo-2": lambda: logos.logo("Python", "green red yellow blue cyan magenta"),
    "logo-3": lambda: logos.logo("Maze 95", "blue yellow red green cyan magenta"),
    "still-life": still_life.still_life,
    "start-wall": lambda: backrooms.painted_wall("START", "#1c5a24"),
    "end-wall": lambda: backrooms.painted_wall("END", "#8c120c"),
    "stone-spider": vermin.spider,
    "stone-chalice": chalice.chalice,
    "stone-scroll": castle_props.scroll,
    "stone-ghost": spirits.ghost,
    "stone-wisp": spirits.wisp,
    "stone-banner": castle_props.banner,
    "backrooms-cockroach": vermin.cockroach,
    "backrooms-exit": backrooms_props.exit_sign,
    "backrooms-note": backrooms_props.note,
    "backrooms-door": backrooms_props.door,
    "neon-rat": neon_props.rat,
    "neon-smiley": neon_props.smiley,
    "neon-start": neon_props.start,
    "neon-title": neon_props.title,
    "neon-flamingo": neon_props.flamingo,
    "neon-cocktail": neon_props.cocktail,
    "neon-sunset": neon_props.sunset,
    "fractal-snail": fractal_props.snail,
    "fractal-exit": fractal_props.snowflake,
    "fractal-start": fractal_props.play_button,
    "fractal-fern": fractal_props.fern,
    "fractal-tree": fractal_props.tree,
    "fractal-dragon": fractal_props.dragon,
    "fractal-gasket": fractal_props.gasket,
}
WORLDS = garden, indoors, landscape, sights
for world in WORLDS:
    TEXTURES |= world.TEXTURES
    SPRITES |= world.SPRITES
FOLDERS = {"textures": TEXTURES, "sprites": SPRITES}


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the textures and sprites.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all of them")
    names = parser.parse_args().names
    if unknown := set(names) - {*TEXTURES, *SPRITES}:
        parser.error(f"nothing draws {min(unknown)}; choose from {', '.join(TEXTURES | SPRITES)}")
    for folder, drawings in FOLDERS.items():
        for name, draw in drawings.items():
            if name in names or not names:
                image, fields = draw(), PngInfo()
                if CYCLING in image.info:
                    fields.add_text(CYCLING, image.info[CYCLING])
                image.save(PACKAGE / folder / f"{name}.png", optimize=True, pnginfo=fields)


if __name__ == "__main__":
    main()
