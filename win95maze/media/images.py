"""Reading a user's image: checked against our limits, upright, and in sRGB."""

import contextlib
import io
import logging
import stat
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from win95maze.base.errors import BadInputError, check_memory
from win95maze.base.jpeg import allow_missing_end
from win95maze.engine.theme.look import opaque
from win95maze.media import heif
from win95maze.media.hdr import hdr_coding_of, tone_mapped
from win95maze.media.image_formats import FORMATS

MOST_PIXELS = 128_000_000
MOST_CAMERA_PIXELS = 2 * MOST_PIXELS
"""A higher limit for JPEG and HEIC, in which a phone saves 200 megapixels."""
MOST_SIDE = 65_535

_Box = tuple[float, float, float, float]
_STRIP = 256
_ORIENTATION = ExifTags.Base.Orientation
_DEEP_MODES = ("I", "I;16", "I;16L", "I;16B", "I;16N", "F")

# Pillow refuses at twice this, also where a file hides a large image behind a small header.
Image.MAX_IMAGE_PIXELS = MOST_CAMERA_PIXELS // 2
logging.getLogger("PIL").addHandler(logging.NullHandler())


def read_image(path: Path | BinaryIO, longest: int, *, cut_out: bool = False) -> Image.Image:
    """The image in RGB, shrunk if need be so that no side is over `longest`.

    Transparent parts are grey. With `cut_out`, an image that has any keeps them, as RGBA.
    """
    with open_image(path) as file:
        return decoded(file, longest, cut_out=cut_out)


def decoded(file: Image.Image, longest: int, *, cut_out: bool = False) -> Image.Image:
    """As `read_image`, for a file from `open_image`. It closes the file, whose tags stay."""
    coding, turn = hdr_coding_of(file), _orientation_of(file) if file.format == "HEIF" else None
    image, box = _drafted(file, longest)
    # Only now, since some formats put these after the pixels.
    profile, orientation = file.info.get("icc_profile"), turn or _orientation_of(file)
    image = _resizable(image)
    if (size := _fitted(box[2:], longest)) != image.size:
        image = _resized(image, size, box)
    elif image is file:
        image = file.copy()
    file.close()
    colours = tone_mapped(image, coding) if coding else _in_srgb(image, profile)
    if image.mode in ("LA", "RGBA"):
        colours.putalpha(image.getchannel("A"))
    del image
    return _upright(colours if cut_out else opaque(colours), orientation)


def upright_size(file: Image.Image) -> tuple[int, int]:
    """The width and height of a file from `open_image`, once it is turned as its tags say."""
    # Pillow has already turned a TIFF's size.
    is_sideways = _orientation_of(file) in heif.SIDEWAYS and file.format != "TIFF"
    return (file.height, file.width) if is_sideways else file.size


def tags_of(file: Image.Image) -> Image.Exif:
    """A file's EXIF, as far as it has been read. Damaged EXIF is no reason to lose a good photo."""
    with contextlib.suppress(Exception):
        return Image.Image.getexif(file)  # A PNG's own method would decode it.
    return Image.Exif()


@contextlib.contextmanager
def open_image(path: Path | BinaryIO) -> Iterator[Image.Image]:
    """Open an image and check its size. Any failure, here or in the block, is a BadInputError."""
    too_big = (
        f"{path} is over the limit of {MOST_PIXELS // 10**6} megapixels "
        f"({MOST_CAMERA_PIXELS // 10**6} for JPEG and HEIC) or {MOST_SIDE} pixels a side: "
        "scale it down"
    )
    try:
        # Opening a pipe would wait for ever.
        if isinstance(path, Path) and not stat.S_ISREG(path.stat().st_mode):
            raise BadInputError(f"can't read {path}: it is not an ordinary file")
        with warnings.catch_warnings(action="ignore"), _opened(path) as file:
            most = MOST_CAMERA_PIXELS if file.format in ("JPEG", "MPO", "HEIF") else MOST_PIXELS
            if file.width * file.height > most or max(file.size) > MOST_SIDE:
                raise BadInputError(too_big)
            allow_missing_end(file)
            yield file
    except BadInputError:
        raise
    except Image.DecompressionBombError:
        raise BadInputError(too_big) from None
    except UnidentifiedImageError:
        raise BadInputError(
            f"{path} is not an image that can be read: save it as PNG or JPEG"
        ) from None
    except Exception as error:  # Pillow's readers raise many kinds on a damaged file.
        check_memory(error, f"read {path}")
        if isinstance(error, OSError) and error.strerror:
            raise BadInputError(f"can't read {path}: {error.strerror}") from None
        raise BadInputError(f"{path} is damaged ({error}): save it again as PNG or JPEG") from None


def _orientation_of(file: Image.Image) -> object:
    if file.format == "HEIF":
        return heif.orientation_left(file)
    return tags_of(file).get(_ORIENTATION, 1)


def _drafted(file: Image.Image, longest: int) -> tuple[Image.Image, _Box]:
    """A file's pixels, shrunk as they are decoded where that can be, and the box of the image."""
    if file.format == "HEIF" and (name := getattr(file, "filename", "")):
        factor = min(max(file.size) // (2 * longest) or 1, *file.size)
        image = heif.reduced(name, factor)
        return image, (0, 0, *image.size)
    drafted = file.draft(None, _fitted(file.size, longest))  # It is rounded up to whole pixels.
    file.load()
    return file, drafted[1] if drafted else (0, 0, *file.size)


def _opened(path: Path | BinaryIO) -> Image.Image:
    # The name's own format comes first, which spares Pillow importing every other reader.
    suffix = path.suffix.lower() if isinstance(path, Path) else ""
    formats = sorted(FORMATS, key=lambda name: suffix not in FORMATS[name])
    formats.remove("HEIF")
    with contextlib.suppress(UnidentifiedImageError):
        return Image.open(path, formats=formats)
    import pillow_heif  # It is large, so only a file that Pillow can't read pays for it.

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(path, formats=["HEIF"])


def _resized(image: Image.Image, size: tuple[int, int], box: _Box) -> Image.Image:
    """Shrink the box to the size. A large result is made in strips, to need less memory."""
    if size[1] <= 4 * _STRIP or image.mode != "RGB" or box[3] >= 4 * size[1]:
        return image.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2)
    result = Image.new("RGB", size)
    for top in range(0, size[1], _STRIP):
        bottom = min(top + _STRIP, size[1])
        part = 0, box[3] * top / size[1], box[2], box[3] * bottom / size[1]
        strip = image.resize((size[0], bottom - top), Image.Resampling.LANCZOS, part)
        result.paste(strip, (0, top))
    return result


def _fitted(size: tuple[float, float], longest: int) -> tuple[int, int]:
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _resizable(image: Image.Image) -> Image.Image:
    """The image with eight bits a channel and no palette, still in its profile's colour space."""
    if image.mode in _DEEP_MODES:
        return _eight_bit(image)
    grey = image.mode in ("1", "L", "LA", "La")
    # Old programs wrote a fourth channel of zeros, and meant nothing by it.
    blank = image.mode == "RGBA" and image.getbbox() is None
    if image.has_transparency_data and not blank:
        mode = "LA" if grey else "RGBA"
    elif image.mode in ("CMYK", "LAB"):
        mode = image.mode
    else:
        mode = "L" if grey else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scale deep greys down to 8 bits. Pillow's own conversion clips, and would turn them white."""
    import numpy as np

    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    if image.mode.startswith("I;16"):
        white = 65535.0
    else:  # Nothing says what white is, so take the usual scale that the values fit.
        scales = (1.0, 255.0, 65535.0) if image.mode == "F" else (255.0, 65535.0)
        brightest = float(values.max())
        white = next((scale for scale in scales if brightest <= scale * 1.5), brightest)
    values *= 255 / white
    return Image.fromarray(values.clip(0, 255, out=values).round(out=values).astype(np.uint8))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode in ("LA", "RGBA"):
        image = image.convert(image.mode.removesuffix("A"))
    if profile and image.mode != "LAB":
        from PIL import ImageCms

        # A damaged or unsuitable profile counts as none, as it does in a browser.
        with contextlib.suppress(ImageCms.PyCMSError, ImportError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            return converted or image
    return image if image.mode == "RGB" else image.convert("RGB")


def _upright(image: Image.Image, orientation: object) -> Image.Image:
    """Rotate the image as its file's EXIF said, and leave the rest of its metadata behind."""
    image.info.clear()
    with contextlib.suppress(Exception):
        image.getexif()[_ORIENTATION] = orientation
        ImageOps.exif_transpose(image, in_place=True)
    return image
