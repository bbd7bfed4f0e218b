"""The forms of shapes in three dimensions, and rotations."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .. import _talux
from .._common.arrays import Array, VectorLike, indices, rows
from .._common.geometry import BaseGeometry
from ..errors import InvalidArgumentError


def quaternion(axis: VectorLike, angle: float) -> Array:
    """The rotation by `angle` radians about `axis`, as x, y, z and w. It has the same bits on every machine."""
    rotation: Array = _talux.Geometry3.make("quaternion", axis, angle)
    return rotation


class Geometry(BaseGeometry):
    """The form of a shape in its body's frame. It never changes, so any number of shapes and worlds may share one."""

    __slots__ = ()

    _CORE = _talux.Geometry3

    @classmethod
    def sphere(cls, radius: float) -> Self:
        """A sphere about the origin."""
        return cls._make("sphere", radius)

    @classmethod
    def cuboid(cls, half_width: float, half_height: float, half_depth: float) -> Self:
        """A box about the origin, from its half extents along x, y and z."""
        return cls._make("cuboid", half_width, half_height, half_depth)

    @classmethod
    def cylinder(cls, a: VectorLike, b: VectorLike, radius: float) -> Self:
        """A cylinder whose flat ends have their centres at `a` and `b`."""
        return cls._make("cylinder", a, b, radius)

    @classmethod
    def cone(cls, base: VectorLike, apex: VectorLike, radius: float) -> Self:
        """A cone whose base, of this radius, has its centre at `base`."""
        return cls._make("cone", base, apex, radius)

    @classmethod
    def hull(cls, points: ArrayLike) -> Self:
        """The convex hull of points in any order."""
        return cls._make("hull", rows("points", points, 3))

    @classmethod
    def mesh(cls, vertices: ArrayLike, triangles: ArrayLike, *, mend: bool = False) -> Self:
        """A surface for a static or kinematic body. Each triangle is solid where it is seen counter-clockwise.

        Args:
            triangles: Rows of three indices into `vertices`.
            mend: Welds vertices that nearly meet and drops triangles with no area, as an exported model needs.
        """
        corners = indices("triangles", triangles, np.uint32)
        if corners.ndim != 2 or corners.shape[1] != 3:
            raise InvalidArgumentError(f"triangles: expected the shape (n, 3), but got {corners.shape}")
        return cls._make("mesh", rows("vertices", vertices, 3), corners, mend)

    @classmethod
    def height_field(cls, heights: ArrayLike, spacing: VectorLike = (1.0, 1.0), *, holes: ArrayLike = ()) -> Self:
        """A mesh that faces up, whose first sample is over the origin.

        Args:
            heights: A row for each z, with a sample for each x.
            spacing: The distance between samples along x and along z.
            holes: The indices of the cells that are left out, counted row by row.
        """
        grid = rows("heights", heights, None)
        return cls._make("height_field", grid.shape[::-1], spacing, grid, indices("holes", holes, np.uint32))

    def with_materials(self, materials: Sequence[tuple[float, float]], choices: ArrayLike) -> Self:
        """The same mesh, of `materials`, each a friction and a restitution. `choices` has one for each triangle."""
        return self._adopt(self._core.call("with_materials", materials, indices("choices", choices, np.uint16)))

    def rotated(self, rotation: VectorLike) -> Self:
        """The same, turned about its body's origin by a quaternion."""
        return self._adopt(self._core.call("rotated", rotation))

    @property
    def rotation(self) -> Array:
        """From its own frame to its body's. A capsule, a cylinder and a cone lie along the x of their own."""
        rotation: Array = self._read("rotation")
        return rotation

    @property
    def half_extents(self) -> Array:
        """Those of the box about its centre that holds it before it is rounded, in its own frame."""
        half_extents: Array = self._read("half_extents")
        return half_extents

    @property
    def triangles(self) -> Array:
        """The three corners of each triangle of a mesh or a hull, in its body's frame. Other kinds have none."""
        corners: Array = self._read("triangles")
        return corners.reshape(-1, 3, 3)
