import io
import os
import struct
import warnings
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms

from win95maze.base.errors import BadInputError
from win95maze.media.images import read_image

COLOURS = [(220, 30, 30), (30, 200, 30), (30, 30, 220), (230, 220, 40)]


def quartered(size=(67, 45), values=COLOURS, dtype=np.uint8):
    """Four different quarters, in reading order, so that any flip or turn shows."""
    grid = np.array(values, dtype).reshape(2, 2, *np.shape(values[0]))
    rows, columns = (np.arange(side) * 2 // side for side in size[::-1])
    return Image.fromarray(grid[rows][:, columns])


def quarters(image):
    assert image.mode == "RGB"
    spots = [(x * image.width // 4, y * image.height // 4) for y in (1, 3) for x in (1, 3)]
    return np.array([image.getpixel(spot) for spot in spots])


def assert_quarters(image, expected=COLOURS, tolerance=6):
    expected = np.array(expected).reshape(4, -1)
    assert np.abs(quarters(image) - expected).max() <= tolerance, quarters(image)


@pytest.mark.parametrize(
    "mode, suffix",
    [
        *(("RGB", suffix) for suffix in ["png", "jpg", "bmp", "rgb", "tga", "tif", "webp", "ppm"]),
        *(("RGB", suffix) for suffix in ["avif", "jp2", "qoi", "dib", "dds"]),
        *(("P", suffix) for suffix in ["png", "bmp", "gif", "pcx"]),
        *(("RGBA", suffix) for suffix in ["png", "rgb", "tga"]),
        *(("CMYK", suffix) for suffix in ["jpg", "tif"]),
        ("YCbCr", "jpg"),
        ("LAB", "tif"),
    ],
)
@pytest.mark.parametrize("longest", [20, 100])
def test_colours_and_orientation_survive(tmp_path, mode, suffix, longest):
    path = tmp_path / f"image.{suffix}"
    (quartered().quantize() if mode == "P" else quartered().convert(mode)).save(path)
    image = read_image(path, longest)
    assert image.size == {20: (20, 13), 100: (67, 45)}[longest]
    assert_quarters(image, tolerance=10 if mode == "LAB" else 6)  # Eight-bit Lab is coarse.


@pytest.mark.parametrize(
    "dtype, white, suffix",
    [
        (np.uint8, 255, "png"),
        (np.uint16, 65535, "png"),
        (np.uint16, 65535, "pgm"),
        (">u2", 65535, "tif"),
        (np.int32, 65535, "tif"),
        (np.int32, 2**31 - 1, "tif"),
        (np.float32, 1, "tif"),
        (np.float32, 255, "tif"),
    ],
)
def test_deep_greys_are_scaled_and_not_clipped(tmp_path, dtype, white, suffix):
    path = tmp_path / f"grey.{suffix}"
    quartered(values=[0, white / 5, white * 3 / 5, white], dtype=dtype).save(path)
    assert_quarters(read_image(path, 32), [0, 51, 153, 255], 1)


def test_one_bit_and_missing_numbers(tmp_path):
    quartered(values=[0, 255, 255, 0]).convert("1").save(tmp_path / "bits.png")
    assert_quarters(read_image(tmp_path / "bits.png", 32), [0, 255, 255, 0], 1)
    quartered(values=[np.nan, 1, -np.inf, 0.2], dtype=np.float32).save(tmp_path / "holes.tif")
    assert_quarters(read_image(tmp_path / "holes.tif", 32), [0, 255, 0, 51], 1)


def test_what_is_transparent_shows_grey_and_not_its_hidden_colour(tmp_path):
    values = [(255, 0, 255, 0), (0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 128)]
    quartered(values=values).save(tmp_path / "alpha.png")
    assert_quarters(read_image(tmp_path / "alpha.png", 32), [128, 0, 255, 64], 1)
    palette = quartered().quantize()
    palette.save(tmp_path / "keyed.gif", transparency=palette.getpixel((0, 0)))
    assert_quarters(read_image(tmp_path / "keyed.gif", 32), [(128, 128, 128), *COLOURS[1:]])


def test_an_alpha_channel_that_was_never_filled_in_is_ignored(tmp_path):
    quartered(values=[(*colour, 0) for colour in COLOURS]).save(tmp_path / "old.tga")
    assert_quarters(read_image(tmp_path / "old.tga", 32))


STORED_AS = {
    1: None,
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize("orientation", STORED_AS)
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif"])
def test_exif_orientation(tmp_path, orientation, suffix):
    path, stored, exif = tmp_path / f"photo.{suffix}", quartered((400, 200)), Image.Exif()
    if orientation > 1:
        stored = stored.transpose(STORED_AS[orientation])
    exif[ExifTags.Base.Orientation] = orientation
    stored.save(path, exif=exif)
    image = read_image(path, 100)
    assert image.size == (100, 50)
    assert_quarters(image)


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    quartered().save(tmp_path / "swapped.png", icc_profile=swapped)
    assert_quarters(read_image(tmp_path / "swapped.png", 32), [c[::-1] for c in COLOURS])
    quartered().save(tmp_path / "odd.jpg", icc_profile=b"nonsense", exif=b"Exif\0\0II*\0\xff\xff")
    assert_quarters(read_image(tmp_path / "odd.jpg", 32))


def test_a_24_megapixel_photo(tmp_path):
    quartered().resize((6000, 4000), Image.Resampling.NEAREST).save(tmp_path / "big.jpg")
    image = read_image(tmp_path / "big.jpg", 1024)
    assert image.size == (1024, 683)
    assert_quarters(image)


def test_a_sliver_keeps_a_pixel(tmp_path):
    Image.new("RGB", (5000, 1), "red").save(tmp_path / "line.jpg")
    assert read_image(tmp_path / "line.jpg", 64).size == (64, 1)


def png_header(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize("size", [(12000, 12000), (60000, 60000), (1, 10**7)])
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, size):
    (tmp_path / "huge.png").write_bytes(png_header(*size))
    with warnings.catch_warnings(record=True, action="always") as shown:  # noqa: SIM117
        with pytest.raises(BadInputError, match="over the limit of 128 megapixels"):
            read_image(tmp_path / "huge.png", 64)
    assert not shown


def test_what_is_no_image_is_named_with_its_cause(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    (tmp_path / "text.png").write_text("hello")
    (tmp_path / "cut.png").write_bytes(png_header(10, 10))
    causes = {
        "missing.png": "No such file",
        "pipe.png": "not an ordinary file",
        ".": "not an ordinary file",
        "text.png": "not an image",
        "cut.png": "damaged",
    }
    for name, cause in causes.items():
        with pytest.raises(BadInputError, match=cause) as raised:
            read_image(tmp_path / name, 64)
        assert str(tmp_path / name) in str(raised.value)


@given(
    format=st.sampled_from(["PNG", "JPEG", "BMP", "GIF", "TIFF", "SGI", "WEBP"]),
    edits=st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), max_size=3),
    length=st.integers(0, 1500),
)
def test_a_damaged_file_gives_an_image_or_our_error(tmp_path_factory, format, edits, length):
    file = io.BytesIO()
    quartered((12, 9)).save(file, format)
    data = bytearray(file.getvalue())
    for place, value in edits:
        data[place % len(data)] = value
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(data[:length])
    try:
        image = read_image(path, 8)
    except BadInputError as error:
        assert str(path) in str(error)
    else:
        assert image.mode == "RGB" and max(image.size) <= 8


@pytest.mark.parametrize("name", ["phone.heic", "no-end-marker.jpg"])
def test_photos_as_phones_write_them(name):
    red, green, blue = read_image(Path(__file__).with_name("fixtures") / name, 8).getpixel((2, 2))
    assert green > 2 * max(red, blue)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_no_more(tmp_path, progressive):
    path = tmp_path / "photo.jpg"
    Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 50).save(path, progressive=progressive)
    whole, data = read_image(path, 400), path.read_bytes()
    path.write_bytes(data[:-2])
    assert read_image(path, 400) == whole
    for length in len(data) // 2, data.rindex(b"\xff\xda") if progressive else len(data) - 50:
        path.write_bytes(data[:length])
        with pytest.raises(BadInputError, match="damaged"):
            read_image(path, 400)


def test_a_jpeg_may_have_data_after_its_end(tmp_path):
    """Phones put a film there."""
    quartered().save(path := tmp_path / "motion.jpg")
    path.write_bytes(path.read_bytes() + b"film" * 1000)
    assert_quarters(read_image(path, 64))


@pytest.mark.parametrize("format, name", [("PNG", "a.jpg"), ("JPEG", "a.tga"), ("WEBP", "a.heic")])
def test_a_listed_format_is_read_under_any_name(tmp_path, format, name):
    quartered().save(tmp_path / name, format)
    assert_quarters(read_image(tmp_path / name, 64))
