"""Joints."""

from typing import Generic

from .arrays import Array, VectorLike
from .handle import B, Flag, Handle, Reading, Setting, W, Whole
from .records import Motor, Spring, VectorMotor

Threshold = Setting[float | None, float | None]


class BaseJoint(Handle[W], Generic[W, B]):
    """What holds two bodies together. Angles and translations are those of body B relative to body A.

    Setting an attribute to `None` removes it, and one that this kind of joint does not have is refused.
    """

    __slots__ = ()

    _NOUN = "joint"

    kind = Reading[str]('What it does, such as `"revolute"`.')
    anchors = Reading[Array]("Where its anchors on A and B are. For a mouse or motor joint, the first is the target.")
    axis = Reading[Array]("Its axis, as body A carries it now.")
    angle = Reading[float]("How far B has turned.")
    translation = Reading[float]("How far B's anchor is from A's along the axis.")
    length = Reading[float]("The distance between its anchors.")
    speed = Reading[float]("How fast it moves in the way that its motor would drive it.")
    angular_speed = Reading[float]("The rate of its angle.")
    linear_speed = Reading[float]("The rate of its translation if it slides, or else of its length.")
    reaction_force = Reading[Array]("The force that it put on B in the last substep.")
    motor_force = Reading[float]("The force or torque of its motor in the last substep.")
    suspended = Reading[bool]("Whether it is idle because neither body is dynamic, or one is disabled.")
    motor = Setting[Motor | None, Motor | None]("What drives it.", record=Motor)
    limits = Setting[tuple[float, float] | None, VectorLike | None](
        "Its least and greatest angle, translation or length. Equal limits lock it."
    )
    spring = Setting[Spring | None, Spring | None]("What pulls it to an angle, translation or length.", record=Spring)
    linear_motor = Setting[VectorMotor | None, VectorMotor | None](
        "What drives a motor joint's anchor.", record=VectorMotor
    )
    linear_spring = Setting[Spring | None, Spring | None](
        "What pulls the anchors of a weld or a motor joint together.", record=Spring
    )
    break_force = Threshold("A greater reaction force destroys it, with an event.")
    break_torque = Threshold("A greater reaction torque destroys it, with an event.")
    collide_connected = Flag("Whether its bodies collide with each other. By default they do not, but for the ground.")
    user_data = Whole("Any whole number of your own, from 0 to 2**64 - 1.")

    @property
    def bodies(self) -> tuple[B, B]:
        """Bodies A and B. A mouse joint's A is the ground."""
        a, b = (self._world._Body(self._world, id) for id in self._get("bodies"))
        return a, b

    def set_target(self, target: VectorLike) -> None:
        """Moves the point of the world to which a mouse or motor joint pulls."""
        self._call("set_target", target)
