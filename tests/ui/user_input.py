"""A user's hands: keys and clicks, as the events that a window would send."""

from win95maze.desktop.display.input import Button, Key, Pointer, Typed


def keys(*chords):
    events = []
    for chord in chords:
        *modifiers, name = chord.split("+")
        names = [*(f"left_{modifier}" for modifier in modifiers), name]
        events += [Key(name, True) for name in names]
        events += [Typed(" ")] if name == "space" else []
        events += [Key(name, False) for name in reversed(names)]
    return events


def typing(text):
    return [Typed(letter) for letter in text]


def pointing(gui, rect, across=0.5, down=0.5):
    x, y = rect.x + rect.width * across, rect.y + rect.height * down
    return [Pointer(x * gui.scale, y * gui.scale)]


PRESS, RELEASE = [Button("left", True)], [Button("left", False)]


def click(gui, rect, across=0.5, down=0.5):
    return pointing(gui, rect, across, down) + PRESS + RELEASE
