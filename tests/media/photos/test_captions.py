import locale
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.tools import require
from win95maze.base import fonts
from win95maze.base.errors import BadInputError
from win95maze.media.images import open_image, read_image
from win95maze.media.photos.captions import Caption, caption_of
from win95maze.media.photos.decoder import framed_photos
from win95maze.media.photos.plates import Plate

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


@pytest.mark.parametrize("word", ["Sea ", "海の"])
def test_a_plate_is_as_wide_as_its_words_and_then_wraps_up_to_a_limit(word):
    plates = (Plate.of(Caption(word * count, "2020"), 12).image(50) for count in (1, 14, 50))
    short, long, longest = plates
    assert short.width < 300 < 500 < long.width <= 600 >= longest.width
    assert 50 == short.height < long.height < longest.height < 160
    assert Plate.of(Caption(""), 12) is None


def test_a_long_text_breaks_between_words_and_is_cut_off_at_the_last_line():
    def lines(text):
        return fonts.broken(text, lambda letter: 1, 10, 3)

    assert lines("one two three four") == ["one two", "three four"]
    assert lines("/home/me/Pictures") == ["/home/me/", "Pictures"]
    assert lines("x" * 40) == ["x" * 10, "x" * 10, "x" * 9 + "…"]


def test_a_panoramas_plate_is_as_large_on_the_screen_as_any_other(tmp_path):
    def plate_height(size):
        Image.new("RGB", size, "blue").save(path := tmp_path / "a.jpg")
        opaque = np.array(framed_photos([path], (1920, 1080), True)[0])[..., 3].any(axis=1)
        return np.argmin(opaque[::-1])

    assert plate_height((8000, 500)) == pytest.approx(plate_height((3000, 2000)), rel=0.1)
    assert plate_height((8000, 500)) > 50


@pytest.mark.parametrize(
    "name",
    [
        "100APPLE",
        "101CANON",
        "100_0714",
        "08",
        "2019",
        "2019-07-14",
        "08 August",
        "Pictures",
        "DCIM",
        "Camera Roll",
        "Bilder",
        "Photos from 2010",
        "New folder (2)",
        "WhatsApp Images",
        "3fa85f64-5717-4562-b3fc",
        "2019年7月",
    ],
)
def test_a_folder_that_no_person_named_gives_the_date_alone(tmp_path, name):
    path = photo(tmp_path, {}, "2019:07:14 10:00:00")
    path = path.parent.rename(tmp_path / name) / path.name
    assert read(path).title == "" and "2019" in read(path).date


@pytest.mark.parametrize(
    "name", ["2019-07-14 Whitby", "Wedding photos", "101 Dalmatians", "Байкал", "京都", "Mum at 80"]
)
def test_a_folder_that_a_person_named_is_the_title(tmp_path, name):
    path = photo(tmp_path, {})
    assert read(path.parent.rename(tmp_path / name) / path.name).title == name


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_title_is_read_in_either_encoding(tmp_path, encoding):
    title = "Cœur – the owl’s “nest”"
    assert read(photo(tmp_path, {Tag.ImageDescription: title.encode(encoding)})).title == title


@pytest.mark.parametrize("prefix", ["xap", "ns1"])
def test_xmp_is_read_under_any_prefix(tmp_path, prefix):
    xmp = f"""<rdf:Description xmlns:{prefix}="http://ns.adobe.com/xap/1.0/">
    <{prefix}:CreateDate>2004-05-06T07:08:09Z</{prefix}:CreateDate></rdf:Description>"""
    assert "2004" in read(photo(tmp_path, {}, xmp=xmp.encode())).date


@pytest.mark.parametrize(
    ("name", "beside"),
    [
        ("a.jpg", "a.jpg.json"),
        ("a.jpg", "a.jpg.supplemental-metadata.json"),
        ("a-edited.jpg", "a.jpg.json"),
        ("a(1).jpg", "a.jpg.supplemental-metadata(1).json"),
        ("PXL_20100701_120000123.jpg", "PXL_20100701_120000123.jpg.supplemental-metada.json"),
    ],
)
def test_google_takeouts_file_gives_the_title_and_date(tmp_path, name, beside):
    path = photo(tmp_path, {})
    path = path.rename(path.with_name(name))
    facts = '{"description": "Kite day", "photoTakenTime": {"timestamp": "1277985600"}}'
    path.with_name(beside).write_text(facts)
    assert read(path).title == "Kite day" and "2010" in read(path).date
    path.with_name(beside).write_text(facts[:-9])
    assert read(path) == Caption("Été 2019")


def test_heic_is_upright_in_srgb_and_has_its_caption():
    image = read_image(HEIC, 1024)
    assert image.size == (64, 96)
    assert image.getpixel((32, 16)) == pytest.approx((0, 0, 255), abs=12)
    assert image.getpixel((32, 80)) == pytest.approx((0, 255, 0), abs=12)
    picture, _ = framed_photos([HEIC], (512, 512), captions=False)
    assert picture.height > 1.4 * picture.width
    assert read(HEIC).title == "Harbour"


def test_a_cut_heic_is_bad_input(tmp_path):
    untagged = HEIC.with_name("phone.heic")  # So its last bytes are picture.
    (tmp_path / "cut.heic").write_bytes(untagged.read_bytes()[:-10])
    with pytest.raises(BadInputError, match=r"cut\.heic"):
        read_image(tmp_path / "cut.heic", 1024)
