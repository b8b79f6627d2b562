"""Our own pixel typeface, baked by scripts/bake_font.py. It covers the Latin alphabets."""

from pathlib import Path

from slimgui import imgui

FONT_FILE = Path(__file__).with_name("maze-sans.ttf")
LINE_HEIGHT = 14


def add_font(atlas: imgui.FontAtlas) -> None:
    style = imgui.FontConfig()
    style.pixel_snap_h = True
    style.oversample_h = style.oversample_v = 1
    atlas.add_font_from_memory_ttf(FONT_FILE.read_bytes(), LINE_HEIGHT, style)
