"""Shader programs, compiled on first use, and the recorded GL calls that draw with them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar, cast

import moderngl

from win95maze.base.folders import assets

Frame = list[Callable[[], object]]
"""A frame that is ready to draw: its GL calls, in order."""

Constant = bool | int | float | tuple[float, ...] | list["Constant"]
"""A value that a shader is compiled with. A tuple is a vector, and a list an array."""

HEADINGS = {
    330: "#version 330 core\n",
    140: "#version 140\n#extension GL_ARB_shader_bit_encoding : require\n",
}
"""By GLSL version. Every shader compiles as both, since a Raspberry Pi has only the older."""
_VERTEX_STAGE, _FRAGMENT_STAGE = "#define VERTEX_STAGE\n#define VARYING out", "#define VARYING in"

NEAREST, FARTHEST = 0.05, 20_000.0
"""The range of depths that is drawn. Every shader has these two as constants."""

FEATURES = {
    "MODERN": "a light map, a lamp or a sky, and fog",
    "ANISOTROPIC": "with MODERN, images have GL's mipmaps, and take many lookups a pixel",
    "SMOOTH": "a ripmap is sampled between its texels",
    "DITHERED": "with MODERN, the light map is dithered and not blended between its texels",
    "DAYTIME": "under a sky, there are no stars, no lantern is lit, and colours are not greyed",
    "NEAR": "only the part of a surface that needs no filtering",
    "FAR": "only the rest of it",
    "OVERHEAD": "the camera looks down on the maze",
    "OUTSIDE": "the ground is beyond the light map, in the full sun",
    "TORCH": "all fades to black with distance",
    "EXPLORED": "with TORCH, explored ground stays dimly lit",
    "SHADED": "unlit walls are darker by the way that they face and by distance",
    "DIMMED": "the brightness is not 1",
    "SHADOW": "a quad or a tree only darkens what is under it",
    "COLOURED": "a mesh has colours of its own",
    "TEXTURED": "with COLOURED, it has a texture too",
}
"""Every shader has each as a constant, so the compiler drops the code of those that are off."""

# Texture units. Quads have 0, and each of the first two begins a run of wall, floor and ceiling.
IMAGE_UNITS, NEAR_UNITS, VERGE_UNIT = 1, 4, 7
UNBLENDED_MAP_UNIT, EXPLORED_UNIT, LIGHT_MAP_UNIT, SHADOWS_UNIT = 11, 12, 13, 14
BAKING_UNIT = 15
"""The first of three that are free between frames."""
SKY_UNITS, SIGHTS_UNITS = 18, 22
"""Each is the first of four."""


_QUEUED_BYTES = 320
"""Mesa queues a write up to this size. A larger one to a buffer in use may wait, or be copied."""


class _Releasable(Protocol):
    def release(self) -> None: ...


_Resource = TypeVar("_Resource", bound=_Releasable)


class Shader:
    """A GL program, with the vertex array that feeds it."""

    def __init__(
        self,
        gl: moderngl.Context,
        name: str,
        features: frozenset[str] = frozenset(),
        content: list[tuple[Any, ...]] | None = None,
        **constants: Constant,
    ) -> None:
        self.program = program_of(gl, name, features, **constants)
        self.vertices = gl.vertex_array(self.program, content or [], skip_errors=True)
        self.uniforms = {name: cast(moderngl.Uniform, self.program[name]) for name in self.program}
        self._values: dict[str, object] = {}
        self.set(explored=EXPLORED_UNIT, light_map=LIGHT_MAP_UNIT, shadows=SHADOWS_UNIT)
        if "Light" in self.uniforms:
            cast(moderngl.UniformBlock, self.program["Light"]).binding = 1

    def set(self, **values: object) -> None:
        """Set uniforms. The compiler drops those that no feature uses, so they are passed over."""
        for name, value in values.items():
            if self._values.get(name) != value and name in self.uniforms:
                self.uniforms[name].value = self._values[name] = value

    def release(self) -> None:
        self.vertices.release()
        self.program.release()


class Instances:
    """A buffer of instances that frames refill."""

    def __init__(self, gl: moderngl.Context) -> None:
        self.buffer = gl.buffer(reserve=1024, dynamic=True)
        self._room = self.buffer.size
        self._held = b""

    def fill(self, frame: Frame, data: bytes, *, again: bool = False) -> None:
        """Record a refill. Set `again` for a second one in a frame, or GL may stall."""
        if len(data) > self._room:
            self._room = 2 * len(data)
            self.buffer.orphan(self._room)
        if again or len(data) > _QUEUED_BYTES:
            frame.append(self.buffer.orphan)
        frame.append(partial(self.buffer.write, data))

    def hold(self, data: bytes) -> None:
        """Fill it now, unless it has this already. It is for a buffer that seldom changes."""
        if data is not self._held:
            self._held = data
            self.buffer.orphan(len(data))
            self.buffer.write(data)

    def release(self) -> None:
        self.buffer.release()


class Cache(dict[Any, _Resource]):
    """GL objects, made on first use and released together."""

    def __init__(self, make: Callable[[Any], _Resource]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> _Resource:
        made = self[key] = self._make(key)
        return made

    def release(self) -> None:
        for resource in self.values():
            resource.release()
        self.clear()


def program_of(
    gl: moderngl.Context, name: str, features: frozenset[str] = frozenset(), **constants: Constant
) -> moderngl.Program:
    heading = HEADINGS[330 if gl.version_code >= 330 else 140]
    vertex, fragment = (source_of(name + end, features, **constants) for end in (".vert", ".frag"))
    return gl.program(heading + vertex, heading + fragment)


def source_of(file: str, features: frozenset[str] = frozenset(), **constants: Constant) -> str:
    """A shader's text, to go after one of the HEADINGS."""
    constants |= {name: name in features for name in FEATURES}
    constants |= {"NEAREST": NEAREST, "FARTHEST": FARTHEST}
    lines = (
        f"const {_type_of(value)} {name} = {_glsl(value)};" for name, value in constants.items()
    )
    stage = _VERTEX_STAGE if file.endswith(".vert") else _FRAGMENT_STAGE
    return "\n".join([stage, *lines, _expanded(file)])


def _type_of(value: Constant) -> str:
    if isinstance(value, list):
        return f"{_type_of(value[0])}[{len(value)}]"
    return f"vec{len(value)}" if isinstance(value, tuple) else type(value).__name__


def _glsl(value: Constant) -> str:
    if isinstance(value, list | tuple):
        return f"{_type_of(value)}({', '.join(map(_glsl, value))})"
    return str(value).lower()


def _expanded(file: str) -> str:
    lines = (assets("shaders") / file).read_text("utf-8").splitlines()
    return "\n".join(
        _expanded(line.split('"')[1]) if line.startswith("#include") else line for line in lines
    )
