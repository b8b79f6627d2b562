"""Reading a theme's TOML file, built in or the user's, and the themes that it extends or lists."""

import itertools
import os
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

from msgspec.structs import replace

from win95maze.base.errors import BadInputError
from win95maze.base.folders import assets
from win95maze.base.toml_file import read_toml
from win95maze.engine.theme.theme import Asset, Theme
from win95maze.media.theme_keys import Keys, parse_keys

_DEEPEST_CHAIN = 8
_MOST_FILES = 128
_LONGEST_ROTATION = 1024
_LANTERN_HEADROOM = 0.1
"""A lantern that is nearer than this to a ceiling, or above it, is lowered."""


def read_themes(source: Asset, seed: int) -> tuple[Theme, ...]:
    """The theme of each maze, in rotation. There is only one, unless the file lists several."""
    return tuple(map(_theme, _Reader(seed).rotation(source, ())))


def read_theme(source: Asset) -> Theme:
    """A built-in theme by name, or a user's file. Of a list of themes, it is one of them."""
    return read_themes(source, 0)[0]


class _Reader:
    """Follows `extends` and `themes` from file to file, and reads each file once."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._rotations: dict[Asset, list[Keys]] = {}

    def rotation(self, source: Asset, chain: tuple[Path, ...]) -> list[Keys]:
        """The keys of each maze's theme. `chain` is the files that led to this one."""
        if source not in self._rotations:
            path = source if isinstance(source, Path) else assets("themes") / f"{source}.toml"
            self._check(path, chain)
            # Ours are known to be UTF-8, which spares the screensaver 2 MB of decoders.
            table = read_toml(path) if path == source else tomllib.loads(path.read_text("utf-8"))
            keys = parse_keys(table, path)
            bases = self._bases(keys, (*chain, path))
            self._rotations[source] = [_overridden(base, keys) for base in bases]
        return self._rotations[source]

    def _check(self, path: Path, chain: tuple[Path, ...]) -> None:
        steps = " -> ".join(each.name for each in (*chain, path))
        if any(os.path.realpath(path) == os.path.realpath(each) for each in chain):
            raise BadInputError(f"{path}: a theme can't extend or list itself, as in {steps}")
        if len(chain) >= _DEEPEST_CHAIN:
            raise BadInputError(
                f"{chain[0]}: extends and themes may go {_DEEPEST_CHAIN} files deep, not {steps}"
            )
        if len(self._rotations) + len(chain) >= _MOST_FILES:
            raise BadInputError(f"{chain[0]}: a theme may use up to {_MOST_FILES} theme files")

    def _bases(self, keys: Keys, chain: tuple[Path, ...]) -> list[Keys]:
        """The themes that the last file's keys apply over."""
        if "themes" in keys and "extends" in keys:
            raise BadInputError(f"{chain[-1]}: a theme may have extends or themes, but not both")
        if "themes" in keys:
            return self._taking_turns(keys["themes"], chain)
        return self.rotation(keys["extends"], chain) if "extends" in keys else [{"props": {}}]

    def _taking_turns(self, entries: Sequence[Asset], chain: tuple[Path, ...]) -> list[Keys]:
        """The entries in turn. One that is itself a list gives its next theme at each turn."""
        [(commonest, count)] = Counter(entries).most_common(1)
        if count > max(len(entries) // 2, 1):
            raise BadInputError(
                f"{chain[-1]}: {commonest} may be at most half of themes, "
                "so that it never comes twice running"
            )
        rotations = {entry: self.rotation(entry, chain) for entry in entries}
        order = _shuffled(entries, self._random) * max(map(len, rotations.values()))
        if len(order) > _LONGEST_ROTATION:
            raise BadInputError(
                f"{chain[-1]}: themes would repeat after {len(order)} mazes, and the most is "
                f"{_LONGEST_ROTATION}. Use fewer lists within lists."
            )
        turns = {entry: itertools.cycle(rotation) for entry, rotation in rotations.items()}
        return [next(turns[entry]) for entry in order]


def _shuffled(entries: Sequence[Asset], random: Random) -> list[Asset]:
    """An order in which no entry follows itself, even as the order starts again."""
    order = random.sample(entries, len(entries))
    while len(order) > 1 and any(order[at] == order[at - 1] for at in range(len(order))):
        random.shuffle(order)
    return order


def _overridden(base: Keys, keys: Keys) -> Keys:
    """The base's keys with these over them. The base's repeats are only for its own images."""
    stale = {f"{surface}_repeat" for surface in keys}
    inherited = {name: value for name, value in base.items() if name not in stale}
    return inherited | keys | {"props": base["props"] | keys["props"]}


def _theme(keys: Keys) -> Theme:
    fields = {name: value for name, value in keys.items() if name not in ("extends", "themes")}
    fields["props"] = {name: source for name, source in keys["props"].items() if source != name}
    theme = Theme(**fields)
    highest = theme.wall_height - _LANTERN_HEADROOM
    if theme.lantern and not theme.sky and theme.lantern_height > highest:
        return replace(theme, lantern_height=highest)
    return theme
