"""Plain values: what drives a joint, and what steps and queries report."""

from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeAlias

from .arrays import Array, Ids, VectorLike
from .handle import B, C, J, S

BodyType: TypeAlias = Literal["dynamic", "kinematic", "static"]
Backend: TypeAlias = Literal["auto", "scalar", "portable", "avx2", "avx512"]
CombineRule: TypeAlias = Literal["default", "average", "geometric_mean", "min", "multiply", "max"]
Overlay: TypeAlias = Literal["bounds", "contacts", "joints"]
JointAxis: TypeAlias = Literal["x", "y", "z", "turn_x", "turn_y", "turn_z"]
EventKind: TypeAlias = Literal[
    "contact_begin", "contact_end", "hit", "sensor_begin", "sensor_end", "joint_break", "sleep", "wake", "crush"
]


class Motor(NamedTuple):
    """Drives a joint at a speed in m/s or rad/s, with at most a force or torque. At no speed it is dry friction."""

    speed: float
    max_force: float


class VectorMotor(NamedTuple):
    """Drives a joint at a velocity, or in 3D an angular velocity, as seen from body A and in its axes."""

    velocity: VectorLike
    max_force: float


class Spring(NamedTuple):
    """A damped spring, given by how it rings, so that it suits any mass.

    Attributes:
        hertz: The natural frequency.
        damping: The damping ratio: 0 rings on, and 1 just fails to overshoot.
        target: The angle, translation or length at which it is slack. `None` keeps the joint's present one.
        max_force: The greatest force or torque, or `None` for no limit.
    """

    hertz: float
    damping: float
    target: float | None = None
    max_force: float | None = None


class Steering(NamedTuple):
    """Turns a 3D wheel to an angle about its suspension, at up to a speed in rad/s and with at most a torque."""

    angle: float
    speed: float = 4.0
    max_force: float | None = None


class Freedom(NamedTuple):
    """What a six-axis joint allows and does along one axis. With no limits the axis is free, and equal ones lock it."""

    limits: tuple[float, float] | None = None
    motor: Motor | None = None
    spring: Spring | None = None


class MassData(NamedTuple):
    """A mass, its centre in the body's frame, and the inertia about that: a number in 2D, and 3 by 3 in 3D."""

    mass: float
    center: VectorLike
    inertia: float | Array


@dataclass(frozen=True, slots=True, eq=False)
class CastHit(Generic[B, S]):
    """Where a ray or a moving shape meets a shape of the world.

    Attributes:
        normal: The outward unit normal of the shape that was hit.
        fraction: The share of the translation that was done, from 0 to 1.
        started_inside: Whether they overlapped before any motion. The fraction is then 0.
        triangle: On a mesh, the triangle's index, and on a height field the cell's.
        material: The index of that triangle's material, if the mesh has any.
    """

    shape: S
    body: B
    point: Array
    normal: Array
    fraction: float
    started_inside: bool
    triangle: int | None = None
    material: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class RayHits:
    """The first hit of each of many rays. A miss has ids of 0, the ray's end, no normal and a fraction of 1."""

    shape_ids: Ids
    body_ids: Ids
    points: Array
    normals: Array
    fractions: Array


@dataclass(frozen=True, slots=True, eq=False)
class ClosestPoint(Generic[B, S]):
    """The point of a shape's surface that is nearest to a given one. Inside a shape, the distance is negative."""

    shape: S
    body: B
    point: Array
    normal: Array
    distance: float
    triangle: int | None
    material: int | None


@dataclass(frozen=True, slots=True, eq=False)
class ContactPoint:
    """A point of a contact, the gap there, which is negative in an overlap, and the force in the last substep."""

    position: Array
    separation: float
    normal_force: float


@dataclass(frozen=True, slots=True, eq=False)
class Contact(Generic[B, S]):
    """Two solid shapes that the last step found within 2 cm of each other, or saw meet.

    Attributes:
        normal: The unit direction from the first shape to the second.
        force: The force on the second in the last substep, friction included.
        normal_impulse: The whole step's impulse along the normal, which tells how hard a blow was.
        friction_impulse: The rest of that impulse: a number in 2D, and a vector in 3D.
    """

    shapes: tuple[S, S]
    bodies: tuple[B, B]
    points: tuple[ContactPoint, ...]
    normal: Array
    force: Array
    normal_impulse: float
    friction_impulse: float | Array


@dataclass(frozen=True, slots=True, eq=False)
class Hit:
    """How two shapes met: where, along which normal, how fast they closed, and the impulses as in a `Contact`."""

    point: Array
    normal: Array
    speed: float
    normal_impulse: float
    friction_impulse: float | Array


@dataclass(frozen=True, slots=True)
class Event(Generic[B, S, J, C]):
    """Something that a step, or an edit just before it, brought about. What it names may have been destroyed.

    Attributes:
        shapes: The two shapes of a contact, a hit, a sensor or a crush, with the sensor first. Other kinds have none.
        bodies: Their bodies, the two of a joint that broke, or the one that fell asleep or woke.
        shape_user_data: That of each shape, even one that has been destroyed.
        body_user_data: The same for each body.
    """

    kind: EventKind
    shapes: tuple[S, ...]
    bodies: tuple[B, ...]
    shape_user_data: tuple[int, ...]
    body_user_data: tuple[int, ...]
    hit: Hit | None = None
    joint: J | None = None
    joint_user_data: int | None = None
    character: C | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Ground(Generic[B, S]):
    """What a character stands on, and the velocity of the surface there."""

    shape: S
    body: B
    point: Array
    normal: Array
    velocity: Array


@dataclass(frozen=True, slots=True, eq=False)
class CharacterContact(Generic[B, S]):
    """A shape that a character touched in the last step. The normal points from the shape to the character."""

    shape: S
    body: B
    point: Array
    normal: Array
    surface: Literal["ground", "wall", "ceiling"]
