"""What a world of three dimensions holds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._common.arrays import Array, VectorLike
from .._common.body import BaseBody
from .._common.character import BaseCharacter
from .._common.handle import Flag, Reading, Setting, Vector
from .._common.joint import BaseJoint
from .._common.records import Freedom, JointAxis, Motor, Spring, Steering, VectorMotor
from .._common.shape import BaseShape
from .geometry import Geometry

if TYPE_CHECKING:
    from .world import World  # noqa: F401


class Body(BaseBody["World", "Shape", "Joint", Geometry]):
    """A rigid body in three dimensions, which `World.create_body` makes."""

    __slots__ = ()

    rotation = Vector("How it is turned, as a unit quaternion: x, y, z and w.")
    angular_velocity = Vector("About the world's axes, by the right hand, in rad/s.")
    torque = Reading[Array]("The sum of the torques that were applied for the next step.")
    lock_z = Flag("Whether it is stopped from moving along the world's z axis.")
    rotation_locks = Setting[tuple[bool, bool, bool], Sequence[bool]](
        "Whether it is stopped from turning about the world's x, y and z. `(True, False, True)` keeps it upright."
    )


class Shape(BaseShape["World", Body, Geometry]):
    """A part of a body that collides, which `Body.create_shape` makes."""

    __slots__ = ()


class Joint(BaseJoint["World", Body]):
    """What holds two bodies together, which `World.create_ball_joint` and its like make."""

    __slots__ = ()

    reaction_torque = Reading[Array]("The torque that it put on B in the last substep, beside that of its force.")
    frames = Reading[Array]("Its frame on each body, as two quaternions in the world.")
    swing = Reading[float]("The angle between the z axes of those frames.")
    steering_angle = Reading[float]("How far a wheel is steered now.")
    cone = Setting[float | None, float | None]("The greatest swing of a ball joint.")
    steering = Setting[Steering | None, Steering | None]("What steers a wheel.", record=Steering)
    angular_motor = Setting[VectorMotor | None, VectorMotor | None](
        "What turns a ball, motor or mouse joint.", record=VectorMotor
    )
    target_rotation = Setting[Array | None, VectorLike](
        "The rotation of B in A's frame at which the spring of a ball or motor joint is slack."
    )

    def coordinate(self, axis: JointAxis) -> float:
        """Its translation or its angle along one axis of its frame."""
        return float(self._call("coordinate", axis))

    def freedom(self, axis: JointAxis) -> Freedom | None:
        """What it allows and does along an axis, if it is a six-axis joint."""
        if (freedom := self._call("freedom", axis)) is None:
            return None
        limits, motor, spring = freedom
        return Freedom(limits, motor and Motor(*motor), spring and Spring(*spring))

    def set_freedom(self, axis: JointAxis, freedom: Freedom) -> None:
        """Sets what a six-axis joint allows and does along an axis."""
        self._call("set_freedom", axis, freedom)


class Character(BaseCharacter["World", Body, Shape]):
    """An upright capsule that walks and jumps, which `World.create_character` makes."""

    __slots__ = ()

    walk_velocity = Reading[Array]("The velocity that it was last told to walk at.")

    def walk(self, velocity: VectorLike) -> None:
        """Makes it walk at this velocity until it is told otherwise. Any part along its up is ignored."""
        self._call("walk", velocity)
