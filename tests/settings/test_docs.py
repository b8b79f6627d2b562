import re
from pathlib import Path

from win95maze.settings.kinds import Location
from win95maze.settings.load import file_values
from win95maze.settings.schema import OPTIONS, PRESETS, Settings, spell

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"


def written(value):
    return str(value).lower() if isinstance(value, bool) else spell(value)


def option_rows():
    for name, option in OPTIONS.items():
        kind = option.kind
        # Built-in themes and textures are files, which the list here needn't follow.
        built_in = isinstance(kind, Location) and kind.built_ins
        values = "a built-in name or a file" if built_in else kind.wanted.removeprefix("one of ")
        default = option.unset or written(getattr(Settings(), name))
        label = f"{option.group}: {option.label}"
        yield f"| `{name}` | {label} | {values} | {default} | {option.help} |"


def preset_rows():
    for name, preset in PRESETS.items():
        values = preset.options
        sets = ", ".join(f"`{option}` {written(value)}" for option, value in values.items())
        yield f"| `{name}` | {sets or 'nothing'} |"


def rows_under(heading):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line for line in section.splitlines() if line.startswith("| `")]


def test_the_table_of_options_agrees_with_the_schema():
    assert rows_under("Options") == list(option_rows())


def test_the_table_of_presets_agrees_with_the_schema():
    assert rows_under("Presets") == list(preset_rows())


def test_every_line_of_the_example_is_an_option(tmp_path):
    example = re.search(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "config.toml").write_text(example, encoding="utf-8")
    assert len(file_values(tmp_path / "config.toml")) == example.count(" = ")
