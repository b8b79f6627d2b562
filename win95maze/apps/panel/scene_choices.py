"""The scenes on the panel's first page, and the options that each one sets."""

from pathlib import Path

import msgspec
import platformdirs

from win95maze.base.folders import assets
from win95maze.settings.draft import Draft
from win95maze.settings.kinds import own_themes
from win95maze.settings.schema import PRESETS, Settings

THUMBNAIL_SIZE = (192, 144)
_TEXTURES = ("wall_texture", "floor_texture", "ceiling_texture")


class SceneChoice(msgspec.Struct, frozen=True):
    """A whole look and walk, which one click chooses."""

    label: str
    help: str
    preset: str = "none"
    theme: str | Path | None = None
    """If the preset has none."""
    lighting: str = "flat"

    @property
    def options(self) -> dict[str, object]:
        """What it sets, under its preset. Whatever would mask its look goes back to its default."""
        masks = {**dict.fromkeys(_TEXTURES), "retro": False}
        return masks | {"theme": self.theme, "lighting": self.lighting}

    @property
    def is_world(self) -> bool:
        """Whether it has a light of its own."""
        return "theme" in PRESETS[self.preset].options

    @property
    def thumbnail(self) -> Path:
        """A built-in scene's picture, which `scripts/make_pictures.py` draws."""
        return assets("thumbnails") / f"{self.label.lower().replace(' ', '-')}.jpg"

    def matches(self, settings: Settings) -> bool:
        theme = PRESETS[self.preset].options.get("theme", self.theme or "classic")
        return (
            (settings.theme or "classic") == theme
            and (settings.preset == "1995") == (self.preset == "1995")
            and not any(getattr(settings, name) for name in _TEXTURES)
        )


MY_PHOTOS = SceneChoice(
    "My photos",
    "A tour of your photos, in a museum. It shows your Pictures folder, "
    "unless you choose others on the Photos page.",
    "gallery",
)
BUILT_IN = (
    SceneChoice("Classic", "The brick maze, as sharp as your screen can show it."),
    SceneChoice("1995", "The maze as it was: its route, its rat and its big pixels.", "1995"),
    SceneChoice("Garden", "A hedge maze in all seasons. Its light follows your clock.", "garden"),
    SceneChoice("Dungeon", "Stone halls by torchlight.", "dungeon"),
    SceneChoice("Neon", "Glowing tubes over a mirror floor.", theme="neon", lighting="modern"),
    SceneChoice(
        "Backrooms", "Yellow wallpaper, damp carpet.", theme="backrooms", lighting="modern"
    ),
    SceneChoice("Surprise me", "Another world in each maze.", "surprise"),
    MY_PHOTOS,
)


def own_scenes() -> list[SceneChoice]:
    """One for each theme in the user's data folder."""
    return [
        SceneChoice(name, f"Your own theme, from {file}.", theme=file, lighting="modern")
        for name, file in own_themes().items()
    ]


def choose(draft: Draft, scene: SceneChoice) -> None:
    settings, options, pictures = draft.settings, scene.options, platformdirs.user_pictures_path()
    if scene == MY_PHOTOS and not settings.pictures and pictures.is_dir():
        options["pictures"] = (pictures,)
    elif scene != MY_PHOTOS and MY_PHOTOS.matches(settings) and settings.pictures == (pictures,):
        options["pictures"] = None  # Or the photos that it brought would hang in every scene.
    if (settings.preset, scene.preset) != ("calm", "none"):  # That is a pace, which suits any look.
        draft.edit("preset", "none")
    draft.set(options)
    if scene.preset != "none":
        draft.edit("preset", scene.preset)
