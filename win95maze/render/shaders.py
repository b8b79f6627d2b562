"""Shader programs, compiled on first use with only the features that are on."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

import moderngl

from win95maze.base.folders import assets

NEAREST, FARTHEST = 0.05, 20_000.0
"""The range of depths that is drawn. Every shader has these two as constants."""


class _Releasable(Protocol):
    def release(self) -> None: ...


_Resource = TypeVar("_Resource", bound=_Releasable)


class Shader:
    """A GL program, with the vertex array that feeds it."""

    def __init__(
        self,
        gl: moderngl.Context,
        name: str,
        features: frozenset[str],
        content: list[tuple[Any, ...]],
    ) -> None:
        self.program = gl.program(
            vertex_shader=source_of(f"{name}.vert", features),
            fragment_shader=source_of(f"{name}.frag", features),
        )
        self.vertices = gl.vertex_array(self.program, content, skip_errors=True)
        self._uniforms = {name: cast(moderngl.Uniform, self.program[name]) for name in self.program}
        self._values: dict[str, object] = {}

    def set(self, **values: object) -> None:
        """Set uniforms. The compiler drops those that no feature uses, so they are passed over."""
        for name, value in values.items():
            if self._values.get(name) != value and name in self._uniforms:
                self._uniforms[name].value = self._values[name] = value

    def release(self) -> None:
        self.vertices.release()
        self.program.release()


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


def source_of(file: str, features: frozenset[str] = frozenset()) -> str:
    defines = "".join(f"#define {feature}\n" for feature in sorted(features))
    depths = f"const float NEAREST = {NEAREST}, FARTHEST = {FARTHEST};\n"
    return f"#version 330 core\n{defines}{depths}{_expanded(file)}"


def _expanded(file: str) -> str:
    lines = (assets("shaders") / file).read_text("utf-8").splitlines()
    return "\n".join(
        _expanded(line.split('"')[1]) if line.startswith("#include") else line for line in lines
    )
