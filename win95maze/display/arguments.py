"""The arguments that screensaver hosts pass, in our own spelling."""

import re

_WINDOWS = re.compile(r"[/-]([spc])(?::?(-?\d+))?", re.IGNORECASE)
_ONE_DASH = re.compile(r"-[a-z][a-z-]+(=.*)?", re.DOTALL)


def from_windows(program: str, words: list[str]) -> list[str]:
    """`/s` runs, `/p WINDOW` previews, and `/c`, or nothing at all for a .scr, configures."""
    if not words:
        return ["settings"] if program.lower().endswith(".scr") else []
    if not (match := _WINDOWS.fullmatch(words[0])):
        return words
    mode, window, rest = match[1].lower(), match[2], words[1:]
    if window is None and rest and re.fullmatch(r"-?\d+|0x[\da-fA-F]+", rest[0]):
        window, rest = rest[0], rest[1:]
    ours = {"s": "--fullscreen", "p": f"--window-id={window or ''}", "c": "settings"}
    return [ours[mode], *rest]


def with_two_dashes(words: list[str]) -> list[str]:
    """X11's hosts say `-root` and `-window-id`, and their users write options in the same way."""
    return [f"-{word}" if _ONE_DASH.fullmatch(word) else word for word in words]
