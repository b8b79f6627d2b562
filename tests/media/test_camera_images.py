"""HEIC and HDR, as phones and cameras write them."""

import io
import types
from pathlib import Path

import pillow_heif
import psutil
import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from win95maze.base.errors import BadInputError
from win95maze.media.images import open_image, read_image, upright_size

FIXTURES = Path(__file__).parent / "fixtures"
PQ, HLG, BT2020 = 16, 18, 9
WHITES = {PQ: 148, HLG: 191}
"""Paper white in eight bits."""


def is_near(image, place, colour):
    return image.getpixel(place) == pytest.approx(colour, abs=12)


def test_a_heic_that_is_turned_by_exif_alone_is_upright():
    with open_image(path := FIXTURES / "exif-turn.heic") as file:
        assert upright_size(file) == (128, 256)
    for image in (read_image(path, 256), read_image(io.BytesIO(path.read_bytes()), 256)):
        assert is_near(image, (110, 128), (255, 0, 0)) and is_near(image, (20, 128), (0, 0, 255))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("size", [(128, 64), (64, 128)])
def test_a_heic_with_both_a_box_and_a_tag_is_turned_once(tmp_path, orientation, size):
    image, exif = Image.new("RGB", size, "blue"), Image.Exif()
    image.paste("red", (0, 0, 32, 32))
    exif[ExifTags.Base.Orientation] = orientation
    pillow_heif.register_heif_opener()
    for name in ("a.heic", "a.png"):
        image.save(tmp_path / name, exif=exif.tobytes())
    heic, png = (read_image(tmp_path / name, 256) for name in ("a.heic", "a.png"))
    corners = [(x, y) for x in (8, png.width - 8) for y in (8, png.height - 8)]
    assert heic.size == png.size
    assert all(is_near(heic, corner, png.getpixel(corner)) for corner in corners)


def test_a_200_megapixel_heic_is_shown_unless_memory_is_short(monkeypatch):
    image = read_image(path := FIXTURES / "200-megapixels.heic", 1020)
    assert image.size == (1020, 765)
    assert is_near(image, (500, 8), (255, 0, 0)) and is_near(image, (500, 24), (0, 0, 255))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: types.SimpleNamespace(available=2**29))
    with pytest.raises(BadInputError, match="too little free memory"):
        read_image(path, 1020)


def save_as_png(image, path, transfer):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"cICP", bytes([BT2020, transfer, 0, 1]))
    image.save(path, "PNG", pnginfo=chunks)


def save_as_heic(image, path, transfer):
    pillow_heif.register_heif_opener()
    coding = {"color_primaries": BT2020, "transfer_characteristics": transfer}
    image.save(path, "HEIF", quality=95, matrix_coefficients=BT2020, **coding)


def save_as_avif(image, path, transfer):
    image.save(path, "AVIF", quality=95)
    start, box, rest = path.read_bytes().partition(b"colrnclx")
    path.write_bytes(start + box + bytes([0, BT2020, 0, transfer]) + rest[4:])


def save_with_profile(image, path, transfer):
    """A profile of version 4.4 states its coding in a tag."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image.save(path, "PNG", icc_profile=profile + b"cicp\0\0\0\0" + bytes([BT2020, transfer, 0, 1]))


@pytest.mark.parametrize("transfer", [PQ, HLG])
@pytest.mark.parametrize("save", [save_as_png, save_as_heic, save_as_avif, save_with_profile])
def test_an_hdr_photo_has_white_whites_deep_blacks_and_full_colours(tmp_path, save, transfer):
    white, image = WHITES[transfer], Image.new("RGB", (256, 64))
    # sRGB's red at half of paper white's light, as BT.2020 has it.
    red = {PQ: (119, 70, 46), HLG: (131, 52, 28)}[transfer]
    for number, colour in enumerate([(white,) * 3, (white + 40,) * 3, red]):
        image.paste(colour, (64 * number, 0, 64 * number + 64, 64))
    save(image, path := tmp_path / "photo", transfer)
    paper, highlight, red, black = (
        read_image(path, 256).getpixel((x, 32)) for x in range(32, 256, 64)
    )
    assert 232 < min(paper) <= max(paper) < min(highlight)
    assert red[0] > 170 and max(red[1:]) < 45
    assert max(black) < 5
