"""Choosing each control's access key: the underlined letter that reaches it with Alt."""

import functools
import re
from typing import NamedTuple


class Labelled(NamedTuple):
    """A control that wants an access key."""

    name: str
    label: str
    presses: bool = False
    """The key presses it, and doesn't just give it the focus."""
    letter: str = ""
    """The letter that it must have, so that it is the same on every page."""


@functools.lru_cache(16)
def assign(controls: tuple[Labelled, ...]) -> dict[str, Labelled]:
    """A letter of its own label for as many controls as can have one. Initials are preferred."""
    owners = {control.letter: control for control in controls if control.letter}

    def place(control: Labelled, tried: set[str]) -> bool:
        """Give it a free letter, or else one whose owner can move to another."""
        letters = control.letter or _letters_of(control.label)
        for letter in sorted(letters, key=lambda each: each in owners):
            if letter not in tried:
                tried.add(letter)
                if letter not in owners or place(owners[letter], tried):
                    owners[letter] = control
                    return True
        return False

    for control in controls:
        if not control.letter:
            place(control, set())
    return owners


def index_in(label: str, letter: str) -> int:
    """Where to underline: at the start of a word, if one starts with the letter."""
    initial = re.search(rf"\b{letter}", label.lower())
    return initial.start() if initial else label.lower().index(letter)


def _letters_of(label: str) -> list[str]:
    return [*re.findall(r"\b[a-z]", label.lower()), *re.findall("[a-z]", label.lower())]
