"""The only image formats that are decoded, by Pillow's names, with their files' usual endings.

Pillow goes by a file's content, and would hand PostScript named `.jpg` to Ghostscript. Each format
here is decoded by a library, and runs no other program.
"""

PHOTO_FORMATS = {
    "JPEG": (".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"),
    "PNG": (".png", ".apng"),
    "GIF": (".gif",),
    "BMP": (".bmp",),
    "DIB": (".dib",),
    "PPM": (".pbm", ".pgm", ".ppm", ".pnm"),
    "WEBP": (".webp",),
    "AVIF": (".avif",),
    "HEIF": (".heic", ".heif", ".hif"),
    "TIFF": (".tif", ".tiff"),
    "JPEG2000": (".jp2", ".j2k"),
    "PSD": (".psd",),
    "QOI": (".qoi",),
    "PCX": (".pcx",),
    "SGI": (".rgb", ".rgba", ".sgi", ".bw"),
    "TGA": (".tga",),
}
FORMATS = PHOTO_FORMATS | {"DDS": (".dds",), "ICO": (".ico",)}
"""The formats of textures and sprites: those of photos, and two more."""
