"""The slips that people make when they write TOML, and what to write instead."""

import json
import re
import tomllib
import unicodedata

_LONGEST_LINE = 400
_ASSIGNMENT = r"\s*([\w-]+)\s*[=:]\s*(.*?)(?:\s+#.*|\s*)"
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"


def is_mangled_path(line: str) -> bool:
    r"""`"C:\new\tiles"` is valid TOML, but it holds a newline and a tab."""
    quoted = re.match(r'\s*[\w-]+\s*=\s*"([^"]*)"', line)
    if not quoted or not re.search(r"\\[btnfr]", quoted[1].replace("\\\\", "")):
        return False
    return bool(re.search(r"^([A-Za-z]:|\.\.?|~)\\|\.[A-Za-z]{3,4}$", quoted[1]))


def remedy_for(line: str) -> str:
    """The line as its writer probably meant it."""
    assignment = re.fullmatch(_ASSIGNMENT, line) if len(line) < _LONGEST_LINE else None
    value = assignment[2].strip(_QUOTES + ",;") if assignment else ""
    if assignment and value:
        for guess in _guesses(value):
            meant = f"{assignment[1]} = {guess}"
            if meant != line.strip() and _is_toml(meant):
                return f"{_invisible_in(line)}Write: {meant}"
    return f"Mend the line {line.strip()!r:.60}, or put a # before it."


def _guesses(value: str) -> list[str]:
    if value.lower() in ("true", "yes", "on", "false", "no", "off"):
        return [str(value.lower() in ("true", "yes", "on")).lower()]
    if re.fullmatch(r"\d*[.,]?\d+", value):
        return [re.sub(r"^0+(?=\d)", "", "0" + value.replace(",", "."))]
    if value[0] in "[{":
        return [value]
    if "\\" in value:
        return [f"'{value}'", json.dumps(value, ensure_ascii=False)]
    return [f'"{value}"']


def _invisible_in(line: str) -> str:
    for letter in line:
        if not letter.isprintable() and letter != "\t":
            return f"It holds a {unicodedata.name(letter, 'control character').lower()}. "
    return ""


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
