"""Files in the layouts of the Java raycast game."""

import struct

PLAN = ("31333", "3   3", "3 4 3", "39  2", "33333", "33333")
RED, GREEN, BLUE, WHITE = 0x00FF0000, 0x7F00FF00, 0xFF0000FF, 0xFFFFFFFF


def save(plan=PLAN, milliseconds=42_000, position=(1.4, 1.62), heading=(0.66913, -0.74314)):
    width, height = len(plan[0]), len(plan)
    blocks = bytes(int(plan[y][x].replace(" ", "0")) for x in range(width) for y in range(height))
    return struct.pack(">i4d2h", milliseconds, *position, *heading, width, height) + blocks


def tile(colours=(RED, GREEN, BLUE), rows=((0, 1, 1), (2, 2, 2))):
    header = struct.pack(f">b{len(colours)}Ibb", len(colours), *colours, len(rows[0]), len(rows))
    return header + bytes(index for row in rows for index in row)


def manifest(*names):
    return bytes([len(names)]) + b"".join(bytes([len(name)]) + name.encode() for name in names)


def tiles_in(folder):
    """Four plain tiles: red START, green END, blue walls and a white extra."""
    folder.mkdir(exist_ok=True)
    colours = {"start": RED, "end": GREEN, "brick": BLUE, "extra": WHITE}
    (folder / "tiles.manifest").write_bytes(manifest(*colours))
    for name, colour in colours.items():
        (folder / f"{name}.tile").write_bytes(tile([colour], [[0]]))
    return folder
