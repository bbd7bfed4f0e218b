"""The forms of shapes in two dimensions."""

from typing import Self

from numpy.typing import ArrayLike

from .. import _talux
from .._common.arrays import Array, VectorLike, rows
from .._common.geometry import BaseGeometry


class Geometry(BaseGeometry):
    """The outline of a shape in its body's frame. It never changes, so any number of shapes may share one."""

    __slots__ = ()

    _CORE = _talux.Geometry2

    @classmethod
    def circle(cls, radius: float) -> Self:
        """A circle about the origin."""
        return cls._make("circle", radius)

    @classmethod
    def rectangle(cls, half_width: float, half_height: float) -> Self:
        """An upright rectangle about the origin."""
        return cls._make("rectangle", half_width, half_height)

    @classmethod
    def segment(cls, a: VectorLike, b: VectorLike) -> Self:
        """A line segment that is solid from both sides. It has no area, and so no mass."""
        return cls._make("segment", a, b)

    @classmethod
    def polygon(cls, points: ArrayLike) -> Self:
        """The convex hull of points in any order. It must have three to eight corners."""
        return cls._make("polygon", rows("points", points, 2))

    @classmethod
    def split_concave(cls, outline: ArrayLike) -> list[Self]:
        """A few convex polygons that cover a closed outline without overlap, to be the shapes of one body."""
        return [cls._adopt(core) for core in cls._CORE.make("concave", rows("outline", outline, 2))]

    def rotated(self, angle: float) -> Self:
        """The same, turned counter-clockwise about its body's origin by an angle in radians."""
        return self._adopt(self._core.call("rotated", angle))

    @property
    def vertices(self) -> Array:
        """Its corners before it is rounded, counter-clockwise and in its body's frame. A circle has its centre."""
        vertices: Array = self._read("vertices")
        return vertices
