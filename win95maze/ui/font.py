"""The typeface, which must not depend on the system's fonts."""

from PIL import ImageFont
from slimgui import imgui

LINE_HEIGHT = 14


def add_font(atlas: imgui.FontAtlas) -> None:
    aileron = ImageFont.load_default(LINE_HEIGHT)
    assert isinstance(aileron, ImageFont.FreeTypeFont)
    style = imgui.FontConfig()
    style.pixel_snap_h = True
    style.rasterizer_multiply = 1.3
    atlas.add_font_from_memory_ttf(aileron.font_bytes, LINE_HEIGHT, style)
    # Pillow's Aileron has little more than ASCII. ImGui's own font fills in the rest of Latin-1.
    style.merge_mode = True
    style.size_pixels = LINE_HEIGHT
    atlas.add_font_default(style)
