"""Worlds of three dimensions, alone and in batches."""

from collections.abc import Mapping
from typing import Unpack

from .. import _talux
from .._common.arrays import VectorLike
from .._common.batch import BaseBatch
from .._common.options import JointOptions, QueryOptions
from .._common.records import ClosestPoint, Freedom, JointAxis
from .._common.state import Layout
from .._common.world import BaseWorld
from .geometry import Geometry
from .things import Body, Character, Joint, Shape


class World(BaseWorld[Body, Shape, Joint, Character, Geometry]):
    """Bodies in three dimensions, their shapes and joints, and all that is needed to step them.

    Units are metres, kilograms, seconds and radians. The axes are right-handed, and y is up. A pose is x, y and z, and
    then the x, y, z and w of a unit quaternion.
    """

    dimensions = 3

    _CORE = _talux.World3
    _LAYOUT = Layout(vector=(3,), turn=(3,), pose=(7,), velocity=(6,))
    _Body, _Shape, _Joint, _Character, _Geometry = Body, Shape, Joint, Character, Geometry

    def create_ball_joint(
        self, a: Body, b: Body, anchor: VectorLike, axis: VectorLike | None = None, **options: Unpack[JointOptions]
    ) -> Joint:
        """A ball and socket at `anchor`. Its `cone` is centred on `axis`, and its limits act on the twist."""
        return self._join("ball", a, b, (anchor, axis), options)

    def create_revolute_joint(
        self, a: Body, b: Body, anchor: VectorLike, axis: VectorLike, **options: Unpack[JointOptions]
    ) -> Joint:
        """A hinge at `anchor` about `axis`. Its motor, limits and spring act on its angle."""
        return self._join("revolute", a, b, (anchor, axis), options)

    def create_wheel_joint(
        self,
        chassis: Body,
        wheel: Body,
        hub: VectorLike,
        axis: VectorLike,
        axle: VectorLike,
        **options: Unpack[JointOptions],
    ) -> Joint:
        """Lets `wheel` turn about `axle` through `hub`, which slides along `axis` on its spring. It may be steered."""
        return self._join("wheel", chassis, wheel, (hub, axis, axle), options)

    def create_six_axis_joint(
        self,
        a: Body,
        b: Body,
        anchor: VectorLike,
        freedoms: Mapping[JointAxis, Freedom],
        frame: VectorLike = (0, 0, 0, 1),
        **options: Unpack[JointOptions],
    ) -> Joint:
        """A joint whose axes are the world's turned by `frame`. Each is locked unless `freedoms` has it."""
        return self._join("six_axis", a, b, (anchor, frame, dict(freedoms).items()), options)

    def closest_point(
        self, point: VectorLike, max_distance: float | None = None, **options: Unpack[QueryOptions]
    ) -> ClosestPoint[Body, Shape] | None:
        """The nearest point of any shape's surface, if one is within `max_distance`."""
        found = self._until_accepted("closest_point", (point, max_distance), options, lambda it: it[:1] if it else ())
        return None if found is None else self._record(ClosestPoint, found)


class Batch(BaseBatch[World]):
    __doc__ = BaseBatch.__doc__

    _CORE = _talux.Batch3
    _World = World
