"""What the user has hidden or rejected is never shown, and what is online is never read."""

import contextlib
import itertools
import os
import stat
import struct
import zlib
from pathlib import Path
from types import SimpleNamespace

import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

from tests.media.photos.test_loader import BOX, album, order_of
from win95maze.base.errors import BadInputError
from win95maze.media.photos import photo_files
from win95maze.media.photos.decoder import framed_photos
from win95maze.media.photos.loader import PhotoCounter, check_folders
from win95maze.media.photos.photo_files import HIDDEN, ONLINE, PHOTO, REJECTED, list_files
from win95maze.media.photos.photo_reading import SkippedError, examine


def xmp(attributes="", elements="", prefix="xmp"):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description xmlns:{prefix}="http://ns.adobe.com/xap/1.0/"\n {attributes}>'
        f"{elements}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


REJECTION = xmp('xmp:Rating="-1"')


def test_none_of_it_is_shown_and_each_is_counted_with_its_reason(tmp_path):
    folder = album(tmp_path / "photos", [0, 1, 2, 3])
    library = album(folder / "My.PhotosLibrary" / "originals", [10])
    (album(folder / "covers", [11]) / ".nomedia").touch()
    album(folder / "covers" / "deeper", [12])
    album(folder / "private", [13])
    (folder / ".hidden").write_text("private\n2.png\n")
    (folder / "3.xmp").write_bytes(REJECTION)
    Image.new("RGB", (40, 30)).save(folder / "blurred.jpg", xmp=REJECTION)
    (folder / ".away.jpg.icloud").touch()
    (folder / "into-library.png").symlink_to(library / "10.png")
    (folder / "into-covers.png").symlink_to(folder / "covers" / "11.png")
    assert set(order_of(folder, seed=1, numbers=range(10))) == {0, 1}
    with contextlib.closing(PhotoCounter([folder])) as counter:
        count = counter.count(60)
    assert count.photos == 2
    assert count.reasons() == [
        "3 hidden files or folders",
        "2 Apple Photos library folders",
        "2 folders marked .nomedia",
        "2 photos rated as rejected",
        "1 file of another kind",
        "1 online-only file or folder",
    ]


def test_naming_such_a_folder_is_refused_with_the_reason(tmp_path):
    album(tmp_path / "a.photoslibrary" / "originals", [1])
    (album(tmp_path / "covers", [1]) / ".nomedia").touch()
    (album(tmp_path / "bad", [1]) / "1.xmp").write_bytes(REJECTION)
    reasons = {"a.photoslibrary": "Apple", "a.photoslibrary/originals": "Apple"}
    for name, reason in (reasons | {"covers": "nomedia", "bad": "rejected"}).items():
        with pytest.raises(BadInputError, match=f"no pictures.*{reason}"):
            check_folders([tmp_path / name])
    assert check_folders([album(tmp_path / ".local" / ".backgrounds", [1])])


@pytest.mark.parametrize(
    "packet, kind",
    [
        (REJECTION, REJECTED),
        (REJECTION.decode().encode("utf-16"), REJECTED),
        (REJECTION[:-30], REJECTED),
        (xmp("xmp:Rating = '-1.0'"), REJECTED),
        (xmp(elements="<xmp:Rating> -1 </xmp:Rating>"), REJECTED),
        (xmp(elements="<xap:Rating>-1</xap:Rating>", prefix="xap"), REJECTED),
        (xmp('ns2:Rating="-1"', prefix="ns2"), REJECTED),
        (xmp('xmp:Rating="3" xmpDM:pick="-1"'), REJECTED),
        (xmp('digiKam:PickLabel="1"'), REJECTED),
        (xmp('xmp:Rating="1" xmpDM:pick="1" digiKam:PickLabel="3"'), PHOTO),
        (xmp('xmp:Rating="0" other:Rating="-1" crs:Exposure="-1"'), PHOTO),
        (b"", PHOTO),
    ],
    ids=itertools.count(),
)
@pytest.mark.parametrize("sidecar", ["1.png.xmp", "1.XMP"])
def test_a_rejection_as_each_program_writes_it(tmp_path, packet, kind, sidecar):
    (album(tmp_path, [1]) / sidecar).write_bytes(packet)
    assert examine(tmp_path / "1.png") == kind


def write_with_xmp(path, packet):
    image, fields = Image.new("RGB", (64, 64)), PngImagePlugin.PngInfo()
    match path.name:
        case "early.png":
            fields.add_itxt("XML:com.adobe.xmp", packet.decode())
            image.save(path, pnginfo=fields)
        case "magick.png":
            fields.add_text("Raw profile type xmp", f"\nxmp\n{len(packet):8}\n{packet.hex()}\n")
            image.save(path, pnginfo=fields)
        case "late.png":
            image.save(path)
            data, chunk = path.read_bytes(), b"iTXtXML:com.adobe.xmp\0\0\0\0\0" + packet
            chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            path.write_bytes(data[:-12] + chunk + data[-12:])
        case "a.tif":
            image.save(path, tiffinfo={700: packet})
        case "a.heic":
            pillow_heif.from_pillow(image).save(path, xmp=packet)
        case "a.jp2":
            image.save(path, comment=packet)
        case _:
            image.save(path, xmp=packet)


@pytest.mark.parametrize(
    "name",
    [
        "a.jpg",
        "early.png",
        "late.png",
        "magick.png",
        "a.tif",
        "a.webp",
        "a.avif",
        "a.heic",
        "a.jp2",
    ],
)
def test_a_rejection_inside_the_photo(tmp_path, name):
    write_with_xmp(path := tmp_path / name, xmp('xmp:Rating="1"'))
    assert examine(path) == PHOTO and framed_photos([path], BOX, captions=False)
    write_with_xmp(path, REJECTION)
    assert examine(path) == REJECTED
    with pytest.raises(SkippedError):
        framed_photos([path], BOX, captions=False)


@pytest.fixture
def flags(monkeypatch):
    """Windows' attributes and macOS's flags, by file name. Linux can't hold real ones."""
    by_name, scandir, path_stat = {}, os.scandir, Path.stat

    def flagged(name, status):
        if name not in by_name:
            return status
        return SimpleNamespace(st_mode=status.st_mode, **by_name[name])

    class Entry:
        def __init__(self, entry):
            self.entry = entry

        def __getattr__(self, name):
            return getattr(self.entry, name)

        def stat(self, **options):
            return flagged(self.name, self.entry.stat(**options))

    @contextlib.contextmanager
    def listing(folder):
        with scandir(folder) as entries:
            yield map(Entry, entries)

    with monkeypatch.context() as patch:
        patch.setattr(photo_files, "_HAS_FLAGS", True)
        patch.setattr(os, "scandir", listing)
        patch.setattr(Path, "stat", lambda path, **how: flagged(path.name, path_stat(path, **how)))
        yield by_name


@pytest.mark.parametrize(
    "flag, of_file, of_folder",
    [
        ({"st_file_attributes": stat.FILE_ATTRIBUTE_HIDDEN}, HIDDEN, HIDDEN),
        ({"st_flags": stat.UF_HIDDEN}, HIDDEN, HIDDEN),
        ({"st_flags": 0x40000000}, ONLINE, ONLINE),  # Dataless.
        ({"st_file_attributes": 0x40000}, ONLINE, ONLINE),  # Recall on open.
        ({"st_file_attributes": 0x400020}, ONLINE, None),  # OneDrive's: recall on data access.
        ({"st_file_attributes": stat.FILE_ATTRIBUTE_OFFLINE}, ONLINE, None),
        ({"st_file_attributes": 0x80420}, PHOTO, None),  # Always kept on this device.
    ],
)
def test_the_systems_flags(tmp_path, flags, flag, of_file, of_folder):
    album(album(tmp_path, [1]) / "trip", [2])
    flags["1.png"] = flags["trip"] = flag
    kinds = {Path(path).name: kind for path, kind in list_files(str(tmp_path))}
    inside = {"trip": of_folder} if of_folder else {"trip": "folder", "2.png": PHOTO}
    assert kinds == {"1.png": of_file, **inside}


@pytest.mark.parametrize("away", ["1.png", "1.xmp", "trip"])
def test_what_is_online_is_not_opened_even_if_it_was_listed(tmp_path, flags, monkeypatch, away):
    (album(folder := tmp_path / "trip", [1]) / "1.xmp").touch()
    flags[away] = {"st_flags": 0x40000000}
    with monkeypatch.context() as patch:
        patch.delattr(Path, "open")
        if away == "trip":
            patch.delattr(os, "scandir")
            with pytest.raises(BadInputError, match="online-only"):
                check_folders([folder])
        else:
            assert examine(folder / "1.png") == ONLINE
