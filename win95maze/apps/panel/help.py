"""The line of help for each control of the panel."""

from win95maze.settings.kinds import Choice, Number, Size, Switch
from win95maze.settings.schema import OPTIONS

_CONTROLS = {
    "tabs": (
        "Pages",
        "The preview shows each change. "
        "You can also drop a photo folder, a maze or a theme on this window.",
    ),
    "scenes": ("Scene", "Click a picture to choose that scene. The Look page has more themes."),
    "modern": ("Modern lighting", "It takes more power without a graphics card."),
    "export": ("Save", "Saves a picture or a clip of what the monitor shows."),
    "game": ("Game", "Chooses the game whose options are shown. Play is on the first page."),
    "switch": (
        "On or off",
        "Turn On saves your changes, and makes the maze your screen saver. "
        "Turn Off restores the one that you had.",
    ),
    "wait": ("Wait", "How long the computer must be idle before the maze starts."),
    "wallpaper": (
        "Wallpaper",
        "Saves your changes, and shows the maze behind your windows, now and at each login. "
        "It hides the desktop's icons.",
    ),
    "Preview": (
        "Preview",
        "Shows the maze on the whole screen, until you press a key or move the mouse.",
    ),
    "Play": ("Play", "Opens the maze games."),
    "Start Photo Frame": (
        "Photo frame",
        "Shows these photos, or else your Pictures folder, on the whole screen until you press "
        "Esc. The screen stays on and unlocked meanwhile.",
    ),
    "Show Them Again": (
        "Hidden photos",
        "Delete hides a photo in the frame. This brings them all back, at once.",
    ),
    "Mend": (
        "Mend",
        "Fixes the problem that the check-up has found.",
    ),
    "Copy": ("Copy", "Copies the command, for you to paste into a terminal."),
    "Details...": ("Details", "Shows all that the check-up has found."),
    "OK": ("OK", "Saves your changes, and closes this window."),
    "Cancel": (
        "Cancel",
        "Closes this window, and forgets the changes that are not yet saved.",
    ),
    "Apply": ("Apply", "Saves your changes, and leaves this window open."),
    "Defaults": (
        "Defaults",
        "Resets every option to its default. OK or Apply then saves that.",
    ),
}
_CHOICES = {
    "preset": "Calm is slow, and never rolls over. The others are scenes on the first page.",
    "generator": "Each room has a landmark, such as a fountain.",
    "seed": "Type any number to see the same mazes every time.",
    "format": "Leave it as it is, unless your maze is read wrongly.",
    "theme": "Choose one from the list, or browse for a theme.toml of your own.",
    "lighting": "Modern takes more power without a graphics card.",
    "exclude": "Type names such as Screenshots or *.png, with semicolons between them.",
    "hour": "Type a time such as 19:30.",
    "night": "Type two times, such as 22:00-07:00. The preview is never dimmed.",
    "fps": "Fewer saves battery, and more looks smoother.",
    "resolution": "The screen saver always fills the screen.",
    "sound": "On gives the screen saver and the wallpaper sound too. In a game, F8 mutes it.",
    "tiles": "Leave it empty unless you have that game.",
}


def help_for(control: str) -> tuple[str, str] | None:
    """A heading and a text. An option's extra controls have names such as `maze browse`."""
    name, _, part = control.partition(" ")
    if name not in OPTIONS:
        return _CONTROLS.get(control)
    option = OPTIONS[name]
    sentences = [f"{option.help[0].upper()}{option.help[1:]}.", _CHOICES.get(name, "")]
    if part == "browse":
        sentences.append("Browse lets you find it on your computer.")
    elif isinstance(option.kind, Number | Size) and name != "seed":
        sentences.append(f"Type {option.kind.wanted}.")
    if option.unset and not isinstance(option.kind, Choice | Switch):
        sentences.append(f"If empty: {option.unset}.")
    return option.label, " ".join(filter(None, sentences))
