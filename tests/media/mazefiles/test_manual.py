import re
from pathlib import Path

from tests.media.mazefiles.samples import read

PAGE = (Path(__file__).parents[3] / "docs/maze-files.md").read_text(encoding="utf-8")


def test_each_example_is_in_the_format_of_its_heading():
    examples = re.findall(r"### `(\w+)`\n[^#]*?```text\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == 7
    for format, text in examples:
        assert (read(text).format, read(text).remarks) == (format, ())
