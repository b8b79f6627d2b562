"""A maze's code: a few letters that give a friend the same game, maze and rules.

It is a list of whole numbers (the version, the game, the seed, which maze of that seed, and the
game's `coded_options`) packed into bits, with a checksum, in Crockford's base 32. People share
codes, so any change to this needs a new version.

Version 0 holds a fraction in thousandths. Version 1 holds all its digits and the place of its
point, and is used only if version 0 would round it.
"""

import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from win95maze.base.errors import BadInputError, require
from win95maze.modes.games.game import Rules
from win95maze.modes.games.setup import Setup
from win95maze.modes.games.table import GAMES
from win95maze.settings.kinds import Choice, Number, Size
from win95maze.settings.schema import OPTIONS, Settings, reset

_NEWEST_VERSION = 1
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_CHECK_LETTERS, _LONGEST = 3, 80
_THOUSANDTHS = 1000


def code_of(rules: Rules, setup: Setup) -> str | None:
    """The code of a game's maze. One from a file has none."""
    if setup.file and rules.plays_files:
        return None
    options = {name: getattr(setup.settings, name) for name in rules.coded_options}
    version = int(any(type(each) is float and round(each, 3) != each for each in options.values()))
    numbers = [version, list(GAMES).index(rules.name), setup.seed, setup.number]
    for name, value in options.items():
        numbers += _as_numbers(name, value, version)
    bits = "".join(map(_as_bits, numbers)).rstrip("0")  # The reader supplies trailing zeros.
    body = "".join(
        _LETTERS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)
    )
    return "-".join(re.findall(".{1,4}", body + _checksum(body)))


def from_code(code: str, settings: Settings) -> tuple[Rules, Setup]:
    """The game and the maze of a typed code. Options that it doesn't hold come from `settings`."""
    letters = re.sub(r"[\s\-–_.]", "", code).upper().translate(_LOOKALIKES)
    body = letters[:-_CHECK_LETTERS]
    try:
        require(_CHECK_LETTERS <= len(letters) <= _LONGEST, "it is the wrong length")
        stray = next((letter for letter in letters if letter not in _LETTERS), None)
        require(stray is None, f"codes have no {stray!r}")
        require(letters == body + _checksum(body), "a letter is wrong, missing or out of place")
        numbers = _numbers_in("".join(f"{_LETTERS.index(letter):05b}" for letter in body))
        version, game, seed, number = (next(numbers) for _ in range(4))
        require(version <= _NEWEST_VERSION and game < len(GAMES), "it needs a newer win95maze")
        rules = list(GAMES.values())[game]
        options = {name: _value_of(name, numbers, version) for name in rules.coded_options}
        require(seed < 2**63 and number < 2**63, "it asks for a maze that can't be made")
    except ValueError as error:
        reason = str(error) or "it asks for a maze that can't be made"
        raise BadInputError(f"{code!r:.40} is not a maze code: {reason}. Check it.") from None
    return rules, Setup(with_coded_options(rules, settings, options), seed, None, number)


def with_coded_options(rules: Rules, settings: Settings, options: Mapping[str, object]) -> Settings:
    """The settings with every option that shapes the game set as given, or else to its default."""
    return replace(reset(settings, *rules.coded_options, "preset", "maze"), **options)


def _as_numbers(name: str, value: object, version: int) -> list[int]:
    """An option's value as numbers. Its default is a single 0."""
    kind = OPTIONS[name].kind
    if value == getattr(Settings(), name):
        return [0]
    if isinstance(value, tuple):
        return [value[0], 0 if value[1] == value[0] else value[1]]
    if isinstance(kind, Choice):
        return [1 + kind.names.index(str(value))]
    if version and isinstance(value, float):
        whole, fraction = repr(value).split(".")
        return [1 + int(whole + fraction), len(fraction)]
    if isinstance(kind, Number) and isinstance(value, int | float):
        return [1 + round(value * (1 if kind.whole else _THOUSANDTHS))]
    return [1]


def _value_of(name: str, numbers: Iterator[int], version: int) -> object:
    kind, default = OPTIONS[name].kind, getattr(Settings(), name)
    if not (number := next(numbers)):
        return default
    value: object = not default
    if isinstance(kind, Size):
        value = number, next(numbers) or number
    elif isinstance(kind, Choice):
        require(number <= len(kind.names), "it needs a newer win95maze")
        value = kind.names[number - 1]
    elif isinstance(kind, Number):
        require(number < 2**63, "")
        value = number - 1 if kind.whole else f"{number - 1}e-{next(numbers) if version else 3}"
    return kind.parse(value, Path())


def _as_bits(number: int) -> str:
    """Elias's delta code, in which small numbers are short, with its prefix inverted."""
    digits = f"{number + 1:b}"
    length = f"{len(digits):b}"
    return "1" * (len(length) - 1) + "0" + length[1:] + digits[1:]


def _numbers_in(bits: str) -> Iterator[int]:
    """The numbers that `_as_bits` made, and then zeros for ever."""

    def take(count: int) -> str:
        nonlocal bits
        require(count < 5 * _LONGEST, "")
        taken, bits = bits[:count].ljust(count, "0"), bits[count:]
        return taken

    while True:
        ones = len(bits) - len(bits.lstrip("1"))
        take(ones + 1)
        yield int("1" + take(int("1" + take(ones), 2) - 1), 2) - 1


def _checksum(body: str) -> str:
    check = zlib.crc32(body.encode())
    return "".join(_LETTERS[check >> 5 * place & 31] for place in range(_CHECK_LETTERS))
