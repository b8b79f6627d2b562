"""The name of a key, as `Key.name` gives it.

glfw names every key by its position. That suits W, A, S and D, but not Esc or Ctrl, which a layout
may move: on X11 and Wayland such a key is named by its keysym, which says what it does.
"""

from win95maze.desktop.display.library import glfw

BY_POSITION = {
    code: name.removeprefix("KEY_").lower()
    for name, code in vars(glfw).items()
    if name.startswith("KEY_") and name not in ("KEY_LAST", "KEY_UNKNOWN")
}
CHARACTER_KEYS = [code for code in BY_POSITION if glfw.KEY_SPACE < code <= glfw.KEY_WORLD_2]
_BY_KEYSYM = {
    0x0020: "space",
    0xFF08: "backspace",
    0xFF09: "tab",
    0xFF0D: "enter",
    0xFF13: "pause",
    0xFF14: "scroll_lock",
    0xFF1B: "escape",
    **dict(enumerate(("home", "left", "up", "right", "down"), 0xFF50)),
    **dict(enumerate(("page_up", "page_down", "end"), 0xFF55)),
    0xFF61: "print_screen",
    0xFF63: "insert",
    0xFF67: "menu",
    0xFF7F: "num_lock",
    **{0xFFBD + number: f"f{number}" for number in range(1, 26)},
    **dict(enumerate(("left_shift", "right_shift", "left_control", "right_control"), 0xFFE1)),
    0xFFE5: "caps_lock",
    **dict(enumerate(("left_alt", "right_alt") * 2, 0xFFE7)),  # Meta, and then Alt.
    **dict(enumerate(("left_super", "right_super"), 0xFFEB)),
    0xFFFF: "delete",
}
_MOVABLE = frozenset(_BY_KEYSYM.values())


def name_of(key: int, keysym: int) -> str | None:
    """From glfw's code for a key, and its keysym or 0. None for a key that means nothing to us."""
    name = BY_POSITION.get(key)
    if keysym:
        return _BY_KEYSYM.get(keysym, None if name in _MOVABLE else name)
    return name
