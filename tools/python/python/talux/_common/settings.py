"""How a world behaves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .handle import Flag, Number, Proxy, Reading, Vector, Whole

if TYPE_CHECKING:
    from .._talux import _World
    from .state import State


class Settings(Proxy):
    """The settings of one world. A change takes effect at once. The defaults are given in metres."""

    __slots__ = ("_world",)

    _NOUN = "world"
    _id = 0

    def __init__(self, world: State) -> None:
        self._world = world

    @property
    def _core(self) -> _World:
        return self._world._state

    length_unit = Reading[float]("How many of the world's units of length make a metre.")
    gravity = Vector("In m/s². Default: -10 along y.")
    sleep = Flag("Whether bodies at rest fall asleep. Default: on.")
    time_to_sleep = Number("How long bodies must be slow before they sleep. Default: 0.5 s.")
    continuous = Flag("Whether fast bodies are swept, so that they cannot pass through things. Default: on.")
    solver_iterations = Whole("Sweeps that push overlaps apart, in each substep. Default: 1.")
    relax_iterations = Whole("Sweeps that take back the push and solve friction, in each substep. Default: 1.")
    contact_hertz = Number("The stiffness of contacts. Default: 35 Hz.")
    contact_damping = Number("The damping ratio of contacts. Default: 15.")
    joint_hertz = Number("From 60 Hz up, joints are rigid; below, they are springs of that frequency. Default: 60 Hz.")
    joint_damping = Number("The damping ratio of those springs. Default: 2.")
    push_speed = Number("The greatest speed at which an overlap is pushed out. Default: 3 m/s.")
    allowed_penetration = Number("The overlap that is left alone. Default: 0 m.")
    gap_share = Number("The share of a gap that a contact lets close in one substep. Default: 1.")
    restitution_threshold = Number("Slower hits do not bounce. Default: 1 m/s.")
    hit_speed = Number("Slower hits make no event. Default: 1 m/s.")
    persistent_manifolds = Flag("Whether a contact's points are kept while its bodies barely move. Default: on.")
    manifold_drift = Number("How far those points may drift before they are dropped. Default: 0.01 m.")
    deepest_point_only = Flag("Whether a contact has only its deepest point. Default: off.")
    max_speed = Number("The most that forces and collisions speed a body up to. Default: 1000 m/s.")
    max_angular_speed = Number("The same for angular speed. Default: 1000 rad/s.")
