import locale
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from tests.tools import require
from win95maze.base import fonts
from win95maze.base.errors import BadInputError
from win95maze.media.images import open_image, read_image
from win95maze.media.photos.captions import Caption, caption_of
from win95maze.media.photos.decoder import framed_photo
from win95maze.media.photos.plates import plate_of

Tag = ExifTags.Base
HEIC = Path(__file__).parents[1] / "fixtures" / "sideways.heic"
"""96×64 on its side: green, under a red that its profile makes blue."""
XMP = """<x:xmpmeta><rdf:Description xmp:CreateDate="1999-12-31T23:00"><dc:title><rdf:Alt>
<rdf:li xml:lang="x-default">Fish &amp; 寿司</rdf:li></rdf:Alt></dc:title></rdf:Description>"""


def read(path):
    with open_image(path) as file:
        return caption_of(file, path)


def photo(tmp_path, tags, taken=None, **options):
    exif = Image.Exif()
    exif.update(tags)
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[Tag.DateTimeOriginal] = taken
    (folder := tmp_path / "Été 2019").mkdir()
    Image.new("RGB", (8, 8)).save(folder / "a.jpg", exif=exif, **options)
    return folder / "a.jpg"


@pytest.mark.parametrize(
    ("tags", "title"),
    [
        ({}, "Été 2019"),
        ({Tag.ImageDescription: "Зимний\n Байкал".encode()}, "Зимний Байкал"),
        ({Tag.ImageDescription: "OLYMPUS DIGITAL CAMERA     "}, "Été 2019"),
        ({Tag.ImageDescription: "IMG_0042"}, "Été 2019"),
        ({Tag.ImageDescription: "Acme Z5", Tag.Make: "ACME", Tag.Model: "Z5"}, "Été 2019"),
        ({Tag.ImageDescription: "Long", Tag.XPTitle: "Σύντομο\0".encode("utf-16-le")}, "Σύντομο"),
    ],
)
def test_the_title_is_the_photos_own_or_its_folders(tmp_path, tags, title):
    assert read(photo(tmp_path, tags, "0000:00:00 00:00:00")) == Caption(title)


def test_xmp_and_iptc_are_read(tmp_path):
    path = photo(tmp_path, {Tag.ImageDescription: "Long"}, xmp=XMP.encode())
    assert read(path).title == "Fish & 寿司"
    assert "1999" in read(path).date
    Image.new("RGB", (8, 8)).save(path)
    block = b"Photoshop 3.0\x008BIM\x04\x04\0\0\0\0\0\x0a\x1c\x02\x05\0\x05Caf\xc3\xa9"
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"\xff\xed" + (len(block) + 2).to_bytes(2) + block + data[2:])
    assert read(path).title == "Café"


def test_the_date_is_in_the_locales_order_with_the_whole_year(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "setlocale", lambda category: "en_GB.UTF-8")
    monkeypatch.setattr(locale, "nl_langinfo", lambda item: "%d/%m/%y")
    assert read(photo(tmp_path, {}, "1962:07:14 10:00:00")).date == "14/07/1962"


@pytest.mark.parametrize(
    "text",
    [
        "Байкал",
        "Σαντορίνη",
        "京都の紅葉",
        "서울",
        "البتراء",
        "ירושלים",
        "दिल्ली 東京",
        "เชียงใหม่ Trip",
    ],
)
def test_other_scripts_find_a_font(text):
    require("fc-match")
    assert "".join(part for part, _ in fonts.runs_of(text, 40)) == text


def test_a_letter_that_no_font_has_is_left_out():
    assert "".join(part for part, _ in fonts.runs_of("a\U0010fff0b", 40)) == "ab"


def test_a_plate_is_as_wide_as_its_words_up_to_a_limit():
    short, long = (plate_of(Caption(title, "2020"), 600, 50) for title in ("Sea", "Sea " * 50))
    assert short.width < 300 < 500 < long.width <= 600
    assert plate_of(Caption(""), 600, 50) is None


def test_heic_is_upright_in_srgb_and_has_its_caption():
    image = read_image(HEIC, 1024)
    assert image.size == (64, 96)
    assert image.getpixel((32, 16)) == pytest.approx((0, 0, 255), abs=12)
    assert image.getpixel((32, 80)) == pytest.approx((0, 255, 0), abs=12)
    picture, _ = framed_photo(HEIC, (512, 512), captions=False)
    assert picture.height > 1.4 * picture.width
    assert read(HEIC).title == "Harbour"


def test_a_cut_heic_is_bad_input(tmp_path):
    untagged = HEIC.with_name("phone.heic")  # So its last bytes are picture.
    (tmp_path / "cut.heic").write_bytes(untagged.read_bytes()[:-10])
    with pytest.raises(BadInputError, match=r"cut\.heic"):
        read_image(tmp_path / "cut.heic", 1024)
