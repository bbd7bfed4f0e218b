"""The keyword arguments of each kind of call. Most are also attributes of what they make, and are described there.

A keyword that is left out has its default. One that the world's dimensions do not have raises `TypeError`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypedDict

from .arrays import VectorLike
from .handle import Handle
from .records import BodyType, CombineRule, Motor, Overlay, Spring, Steering, VectorMotor


class WorldOptions(TypedDict, total=False):
    """The attributes of `Settings`."""

    gravity: VectorLike
    sleep: bool
    time_to_sleep: float
    continuous: bool
    solver_iterations: int
    relax_iterations: int
    contact_hertz: float
    contact_damping: float
    joint_hertz: float
    joint_damping: float
    push_speed: float
    allowed_penetration: float
    gap_share: float
    restitution_threshold: float
    hit_speed: float
    persistent_manifolds: bool
    manifold_drift: float
    deepest_point_only: bool
    max_speed: float
    max_angular_speed: float


class FilterOptions(TypedDict, total=False):
    """What something collides with, and its user data."""

    category: int
    mask: int
    group: int
    user_data: int


class ChainOptions(FilterOptions, total=False):
    """The attributes of a `Shape` that the segments of a chain can be given."""

    friction: float
    restitution: float
    friction_combine: CombineRule
    restitution_combine: CombineRule
    sensor: bool
    hit_events: bool
    # 2D only.
    conveyor_speed: float
    rolling_resistance: float


class ShapeOptions(ChainOptions, total=False):
    """The attributes of a `Shape`."""

    density: float
    detects_sensors: bool
    # 2D only.
    one_way: VectorLike | None


class BodiesOptions(ShapeOptions, total=False):
    """The attributes of a `Body` but its pose, and those of its shapes. `user_data` is the body's."""

    type: BodyType
    velocity: VectorLike
    angular_velocity: float | VectorLike
    asleep: bool
    enabled: bool
    bullet: bool
    can_sleep: bool
    sleep_speed: float
    lock_x: bool
    lock_y: bool
    fixed_rotation: bool
    linear_damping: float
    angular_damping: float
    gravity_scale: float
    # 2D only.
    dominance: int
    # 3D only.
    lock_z: bool
    rotation_locks: Sequence[bool]


class BodyOptions(BodiesOptions, total=False):
    """The same with a pose, or its parts: a position, and an angle in 2D or a rotation in 3D."""

    pose: VectorLike
    position: VectorLike
    angle: float
    rotation: VectorLike


class JointOptions(TypedDict, total=False):
    """The attributes of a `Joint`, and a few things that can only be given when one is made.

    Attributes:
        local_anchors: The anchor in each body's own frame. If they are apart, the joint pulls them together.
        starting_angle: The joint's angle in the pose in which it is made.
        target: The point to which a mouse or motor joint pulls.
        local_frames: In 3D, the joint's frame in each body's own, as two quaternions. Its z is the joint's axis.
    """

    motor: Motor | None
    limits: VectorLike | None
    spring: Spring | None
    linear_motor: VectorMotor | None
    linear_spring: Spring | None
    break_force: float | None
    break_torque: float | None
    collide_connected: bool
    user_data: int
    local_anchors: tuple[VectorLike, VectorLike]
    starting_angle: float
    target: VectorLike
    # 3D only.
    cone: float | None
    steering: Steering | None
    angular_motor: VectorMotor | None
    target_rotation: VectorLike
    local_frames: tuple[VectorLike, VectorLike]


class CharacterOptions(FilterOptions, total=False):
    """The attributes of a `Character`, and its radius and height, which are 0.4 m and 1.8 m by default."""

    radius: float
    height: float
    up: VectorLike
    max_slope: float
    step_height: float
    snap_distance: float
    acceleration: float
    air_acceleration: float
    gravity_scale: float
    gravity: float | None
    mass: float
    push_force: float


class RayOptions(TypedDict, total=False):
    """Which shapes a query finds. By default that is all but the sensors.

    Attributes:
        mask: Only shapes with a category bit in this mask.
        sensors: Whether to find sensors; `solids` is the same for all other shapes.
        static: Whether to find the shapes of static bodies; `kinematic` and `dynamic` are alike.
        initial_overlaps: Whether a cast finds the shapes that it starts in.
    """

    mask: int
    sensors: bool
    solids: bool
    static: bool
    kinematic: bool
    dynamic: bool
    initial_overlaps: bool


class QueryOptions(RayOptions, total=False):
    """The same, and two more ways to leave shapes out.

    Attributes:
        exclude: A body, or any number of them, whose shapes are left out.
        where: Is called with a `Shape`, and leaves it out by returning false. It may use the world freely.
    """

    exclude: Handle[Any] | Iterable[Handle[Any]]
    where: Callable[[Any], object] | None


class RenderOptions(TypedDict, total=False):
    """How a world is drawn. A camera that is not given frames whatever moves, anew in each picture.

    Attributes:
        width: In pixels; 640 by default. `height` is 480.
        overlays: What is drawn over the shapes.
        center: In 2D, the point in the middle of the picture, which is `view_width` metres wide.
        eye: In 3D, where the camera is. It looks at `target`, with a field of view of `fov` degrees.
    """

    width: int
    height: int
    overlays: Sequence[Overlay]
    center: VectorLike
    view_width: float
    eye: VectorLike
    target: VectorLike
    fov: float
