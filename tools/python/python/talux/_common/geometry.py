"""The form of a shape."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

from .arrays import Array, VectorLike

if TYPE_CHECKING:
    from .._talux import _Geometry


class BaseGeometry:
    """The form of a shape in its body's frame. It never changes, so any number of shapes and worlds may share one."""

    __slots__ = ("_core",)

    _CORE: ClassVar[type[_Geometry]]
    _core: _Geometry

    def __init__(self) -> None:
        raise TypeError("a Geometry is made by one of its class methods, such as Geometry.capsule")

    @classmethod
    def _adopt(cls, core: _Geometry) -> Self:
        geometry = cls.__new__(cls)
        geometry._core = core
        return geometry

    @classmethod
    def _make(cls, name: str, *arguments: object) -> Self:
        return cls._adopt(cls._CORE.make(name, *arguments))

    def _read(self, name: str) -> Any:
        return self._core.call(name)

    @classmethod
    def capsule(cls, a: VectorLike, b: VectorLike, radius: float) -> Self:
        """All that is within `radius` of the segment from `a` to `b`."""
        return cls._make("capsule", a, b, radius)

    def rounded(self, radius: float) -> Self:
        """The same, grown outwards by `radius`, which rounds its corners."""
        return self._adopt(self._core.call("rounded", radius))

    def translated(self, offset: VectorLike) -> Self:
        """The same, moved in its body's frame."""
        return self._adopt(self._core.call("translated", offset))

    @property
    def kind(self) -> str:
        """What it looks like, such as `"capsule"`."""
        return str(self._read("kind"))

    @property
    def center(self) -> Array:
        """Its middle, in its body's frame."""
        center: Array = self._read("center")
        return center

    @property
    def radius(self) -> float:
        """The radius of a circle, a sphere or a capsule, or that by which another kind is rounded."""
        return float(self._read("radius"))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._core == self._core

    def __hash__(self) -> int:
        return hash((self.kind, self.radius, *self.center))

    def __getstate__(self) -> bytes:
        return self._core.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self._core = self._CORE.from_bytes(state)

    def __repr__(self) -> str:
        return f"<Geometry {self.kind}>"
