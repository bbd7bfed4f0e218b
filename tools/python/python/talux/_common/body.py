"""Bodies."""

from typing import Generic, Self, Unpack, cast

from .arrays import Array, VectorLike
from .handle import Flag, G, Handle, J, Number, Reading, S, Setting, Vector, W, Whole
from .options import ShapeOptions
from .records import BodyType, Contact, MassData


class BaseBody(Handle[W], Generic[W, S, J, G]):
    """A rigid body. A change that affects its motion wakes it, and every change of the ground is refused."""

    __slots__ = ()

    _NOUN = "body"

    position = Vector("Where its origin is. Setting it teleports the body, which hits nothing on the way.")
    pose = Vector("Its position and its angle or quaternion, in one row. Writing back what was read changes no bit.")
    center_of_mass = Reading[Array]("Where its centre of mass is.")
    velocity = Vector("The velocity of its centre of mass.")
    force = Reading[Array]("The sum of the forces that were applied for the next step.")
    mass = Reading[float]("Its mass, which is zero unless it is dynamic.")
    mass_data = Setting[MassData, MassData | None](
        "Its mass, centre and inertia. Setting it overrides those of its shapes, until it is set to `None`.",
        record=MassData,
    )
    type = Setting[BodyType, BodyType](
        "What moves it: forces if `dynamic`, the default; its velocity alone if `kinematic`; nothing if `static`.",
        name="body_type",
    )
    awake = Reading[bool]("Whether a step moves it.")
    enabled = Flag("Whether it takes part. A disabled body does not move or collide, and its joints are idle.")
    bullet = Flag("Whether it is swept against moving bodies too.")
    can_sleep = Flag("Whether it may fall asleep.")
    sleep_speed = Number("The speed under which it may sleep. Default: 0.05 m/s.")
    lock_x = Flag("Whether it is stopped from moving along the world's x axis.")
    lock_y = Flag("Whether it is stopped from moving along the world's y axis.")
    fixed_rotation = Flag("Whether it is stopped from turning.")
    linear_damping = Number("The rate at which its velocity decays, per second. Default: 0.")
    angular_damping = Number("The rate at which its angular velocity decays, per second. Default: 0.")
    gravity_scale = Number("What gravity is multiplied by for it. Default: 1.")
    user_data = Whole("Any whole number of your own, from 0 to 2**64 - 1.")

    @property
    def name(self) -> str | None:
        """The name by which `World.body` finds it, if its scene or you gave it one."""
        self._require()
        return cast(str | None, self._world._names.get(self._id))

    @name.setter
    def name(self, name: str | None) -> None:
        self._require()
        self._world._name(self._id, name)

    @property
    def shapes(self) -> list[S]:
        """Its shapes, the oldest first."""
        return [self._world._Shape(self._world, id) for id in self._get("shapes")]

    @property
    def joints(self) -> list[J]:
        """Its joints."""
        return [self._world._Joint(self._world, id) for id in self._get("joints")]

    def contacts(self) -> list[Contact[Self, S]]:
        """The contacts of its shapes. It may be either of their bodies."""
        return [self._world._contact(*contact) for contact in self._get("contacts")]

    def create_shape(self, geometry: G, **options: Unpack[ShapeOptions]) -> S:
        """Adds a shape, and its mass. The keywords are the attributes of `Shape`, such as `density` and `friction`."""
        return cast(S, self._world._Shape(self._world, self._call("create_shape", geometry, **options)))

    def apply_force(self, force: VectorLike, point: VectorLike | None = None) -> None:
        """Adds a force until the end of the next step, at a point of the world or else at the centre of mass."""
        if point is None:
            self._call("apply_force", force)
        else:
            self._call("apply_force_at", force, point)

    def apply_impulse(self, impulse: VectorLike, point: VectorLike | None = None) -> None:
        """Changes its velocity at once by an impulse, at a point of the world or else at the centre of mass."""
        if point is None:
            self._call("apply_impulse", impulse)
        else:
            self._call("apply_impulse_at", impulse, point)

    def apply_torque(self, torque: float | VectorLike) -> None:
        """Adds a torque until the end of the next step: a number in 2D, and a vector in 3D."""
        self._call("apply_torque", torque)

    def apply_angular_impulse(self, impulse: float | VectorLike) -> None:
        """Changes its angular velocity at once by an impulse: a number in 2D, and a vector in 3D."""
        self._call("apply_angular_impulse", impulse)

    def clear_forces(self) -> None:
        """Takes back the forces and torques that were added since the last step."""
        self._call("clear_forces")

    def set_target_pose(self, pose: VectorLike, dt: float | None = None) -> None:
        """Sets the velocity that takes it to `pose` in one step, so that a kinematic body pushes and carries others."""
        self._call("set_target_pose", pose, self._world.dt if dt is None else dt)

    def velocity_at(self, point: VectorLike) -> Array:
        """The velocity of the part of it that is at a point of the world."""
        return cast(Array, self._call("velocity_at", point))

    def to_world(self, point: VectorLike) -> Array:
        """Where a point of its own frame is in the world."""
        return cast(Array, self._call("to_world", point))

    def to_local(self, point: VectorLike) -> Array:
        """Where a point of the world is in its own frame."""
        return cast(Array, self._call("to_local", point))

    def wake(self) -> None:
        """Wakes it, with all that it touches or is joined to."""
        self._call("wake")

    def sleep(self) -> None:
        """Stops it and all that it touches or is joined to, and puts them to sleep."""
        self._call("sleep")
