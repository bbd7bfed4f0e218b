"""The joints that both dimensions make in the same way."""

from collections.abc import Mapping, Sequence
from typing import Generic, Unpack

from numpy.typing import ArrayLike

from .arrays import VectorLike, table
from .handle import B, J, id_in
from .options import JointOptions
from .state import State


class Joining(State, Generic[B, J]):
    """The part of a world that makes joints.

    Anchors and axes are given in the world, with the bodies where they are now. The keywords are the attributes of
    `Joint`, such as `motor`, `limits` and `spring`.
    """

    _Body: type[B]
    _Joint: type[J]

    def _join(self, kind: str, a: B, b: B, arguments: tuple[object, ...], options: Mapping[str, object]) -> J:
        ids = id_in(self, a, self._Body), id_in(self, b, self._Body)
        return self._Joint(self, self._state.call("new_joint", 0, kind, *ids, *arguments, **options))

    def create_prismatic_joint(
        self, a: B, b: B, anchor: VectorLike, axis: VectorLike, **options: Unpack[JointOptions]
    ) -> J:
        """A slider through `anchor` along `axis`. Its motor, limits and spring act on its translation."""
        return self._join("prismatic", a, b, (anchor, axis), options)

    def create_distance_joint(
        self, a: B, b: B, anchor_a: VectorLike, anchor_b: VectorLike, **options: Unpack[JointOptions]
    ) -> J:
        """A rod between two points. Given a motor, limits or a spring, which act on its length, it is not rigid."""
        return self._join("distance", a, b, (anchor_a, anchor_b), options)

    def create_rope_joint(
        self, a: B, b: B, anchor_a: VectorLike, anchor_b: VectorLike, length: float, **options: Unpack[JointOptions]
    ) -> J:
        """A distance joint that keeps two points at most `length` apart."""
        return self._join("rope", a, b, (anchor_a, anchor_b, length), options)

    def create_weld_joint(self, a: B, b: B, anchor: VectorLike, **options: Unpack[JointOptions]) -> J:
        """Makes two bodies move as one. A spring lets it bend at `anchor`, and a linear spring lets it stretch."""
        return self._join("weld", a, b, (anchor,), options)

    def create_motor_joint(self, a: B, b: B, anchor: VectorLike, **options: Unpack[JointOptions]) -> J:
        """Steers `b` relative to `a` by its motors and springs, and holds nothing by itself."""
        return self._join("motor", a, b, (anchor,), options)

    def create_mouse_joint(self, body: B, grab: VectorLike, **options: Unpack[JointOptions]) -> J:
        """Holds a body at the point `grab`, and pulls that to the joint's target by a spring."""
        return self._join("mouse", body, body, (grab,), options)

    def create_filter_joint(self, a: B, b: B, **options: Unpack[JointOptions]) -> J:
        """Keeps two bodies from colliding, and nothing else."""
        return self._join("filter", a, b, (), options)

    def _drive(self, what: str, joints: Sequence[J], values: ArrayLike) -> None:
        ids = [id_in(self, joint, self._Joint) for joint in joints]
        self._call("set_" + what, ids, table(what, values, (len(ids),)))

    def set_motor_speeds(self, joints: Sequence[J], speeds: ArrayLike) -> None:
        """Sets the speed of each joint's motor, and keeps its strength."""
        self._drive("motor_speeds", joints, speeds)

    def set_spring_targets(self, joints: Sequence[J], targets: ArrayLike) -> None:
        """Sets the angle, translation or length to which each joint's spring pulls."""
        self._drive("spring_targets", joints, targets)
