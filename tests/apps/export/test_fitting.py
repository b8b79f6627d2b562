import itertools
import math
from pathlib import Path

import pytest

from win95maze.apps.export.encoding import Encoding, cheaper_encodings, what_was_lowered
from win95maze.apps.export.fitting import write_within
from win95maze.apps.export.formats import format_of
from win95maze.apps.export.sizes import parse_size
from win95maze.base.errors import BadInputError

GIF = format_of(Path("a.gif"))
WANTED = Encoding(50, (640, 360), 30)


class Pretend:
    """A job whose size is a formula, and whose samples are wrong by some factor."""

    format, seconds = GIF, 6

    def __init__(self, bias):
        self.bias, self.writes = bias, 0

    def size(self, encoding):
        return encoding.quality * encoding.fps * math.prod(encoding.resolution) // 1000

    def estimate(self, encoding, path):
        return self.size(encoding) * self.bias

    def write(self, encoding, path):
        self.writes += 1
        return path.write_bytes(bytes(self.size(encoding)))


@pytest.mark.parametrize("bias", [0.6, 0.9, 1, 1.1, 1.6])
@pytest.mark.parametrize("limit", [345_600, 300_000, 100_000, 20_000, 3000, 500])
def test_two_tries_fill_most_of_the_limit_however_wrong_the_samples(tmp_path, bias, limit):
    (path := tmp_path / "a.gif").touch()
    used = write_within(job := Pretend(bias), WANTED, limit, path)
    assert 0.78 * limit < path.stat().st_size == job.size(used) <= limit
    assert (used == WANTED) == (limit == job.size(WANTED))
    assert job.writes <= 2
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("limit, writes", [(10, 0), (400, 1)])
def test_a_hopeless_limit_is_refused_without_drawing_it_all(tmp_path, limit, writes):
    (path := tmp_path / "a.gif").touch()
    with pytest.raises(BadInputError, match="can't keep within"):
        write_within(job := Pretend(1), WANTED, limit, path)
    assert job.writes == writes


def test_quality_goes_first_then_the_rate_then_the_resolution():
    steps = [
        what_was_lowered(*pair).split()[0]
        for pair in itertools.pairwise(cheaper_encodings(WANTED, GIF, 6))
    ]
    assert [name for name, _ in itertools.groupby(steps)][:3] == ["quality", "frame", "resolution"]


@pytest.mark.parametrize("seconds", [0.1, 2.5, 6, 7.3])
def test_no_encoding_changes_the_length_or_the_shape(seconds):
    for encoding in cheaper_encodings(WANTED, GIF, seconds):
        assert round(seconds * encoding.fps) / encoding.fps == pytest.approx(seconds, abs=0.011)
        width, height = encoding.resolution
        assert width % 2 == height % 2 == 0 and abs(width - height * 16 / 9) <= 1


@pytest.mark.parametrize(
    "text, size",
    [
        *[(text, 8_000_000) for text in ("8MB", "8 mb", " 8M ", "8000000", "0.008GB")],
        ("500kB", 500_000),
        ("7.5M", 7_500_000),
        ("7,5 MB", 7_500_000),
        ("4.1MB", 4_100_000),
        ("8MiB", 8 * 2**20),
    ],
)
def test_sizes_as_people_type_them(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("text", ["", "MB", "0", "-1MB", "big", "8 cows", "nan", "1,000kB"])
def test_what_is_not_a_size_is_refused(text):
    with pytest.raises(BadInputError, match="--max-size must"):
        parse_size(text)
