"""Settings being edited: each option's text, its last valid value, and any error."""

import os
from pathlib import Path

from msgspec.structs import asdict

from win95maze.base.errors import BadInputError
from win95maze.settings.load import Values, combine, from_text, parse_value, to_text, written_values
from win95maze.settings.save import save_settings
from win95maze.settings.schema import OPTIONS, PRESETS, Settings


class Draft:
    def __init__(self, path: Path, flags: Values) -> None:
        """Start from the file with the flags over it. The file may be missing, or broken."""
        self.path = path
        self.texts: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        """A message for each option whose text is not a valid value."""
        self.file_error = ""
        self._values: Values = {}
        self._before_preset: Values = {}  # Restored when another preset is chosen.

        good, bad = self._read()
        self.set(asdict(combine(good, flags)))
        self._saved = asdict(combine(good)) | bad
        self._written = good.keys() | bad.keys()
        for name in bad.keys() - flags.keys():
            self._refuse(name, bad[name])

    @property
    def settings(self) -> Settings:
        """The settings as edited. An option with an error has its last valid value."""
        return Settings(**self._values)

    @property
    def is_changed(self) -> bool:
        """Whether there is anything to save."""
        return self._values != self._saved or bool(self.errors)

    def edit(self, name: str, text: str) -> None:
        if text == self.texts[name]:
            return
        try:
            value = from_text(name, text)
        except BadInputError:
            self._refuse(name, text)
            return
        if name == "preset":
            self._change_preset(str(value))
        self.set({name: value})
        self.texts[name] = text

    def set(self, values: Values) -> None:
        """Give options these values, which must be valid."""
        for name, value in values.items():
            self._values[name] = value
            self.texts[name] = to_text(value)
            self.errors.pop(name, None)

    def restore_defaults(self) -> None:
        self._before_preset.clear()
        self.set(asdict(Settings()))

    def save(self) -> None:
        if self.errors:
            raise BadInputError(next(iter(self.errors.values())))
        # What the file would mean if only its preset changed.
        implied = asdict(combine({"preset": self._values["preset"]}))
        expected = implied | {name: self._saved[name] for name in (*self._written, "preset")}
        changes = {name: value for name, value in self._values.items() if value != expected[name]}
        save_settings(self.path, changes)
        good, bad = self._read()
        self._saved, self._written = dict(self._values), good.keys() | bad.keys()

    def _read(self) -> tuple[Values, Values]:
        good: Values = {}
        bad: Values = {}
        try:
            exists = os.path.exists(self.path)  # noqa: PTH110 (Path.exists can raise)
            written = written_values(self.path) if exists else {}
        except BadInputError as error:
            self.file_error, written = str(error), {}
        for name, value in written.items():
            try:
                good[name] = parse_value(name, value, self.path)
            except BadInputError:
                bad[name] = str(value)
        return good, bad

    def _refuse(self, name: str, text: str) -> None:
        self.texts[name] = text
        self.errors[name] = f"{OPTIONS[name].label} must be {OPTIONS[name].kind.wanted}."

    def _change_preset(self, preset: str) -> None:
        before = asdict(Settings()) | self._before_preset
        undone = PRESETS[self._values["preset"]].options.items()
        self.set({name: before[name] for name, value in undone if self._values[name] == value})
        self._before_preset = {name: self._values[name] for name in PRESETS[preset].options}
        self.set(dict(PRESETS[preset].options))
