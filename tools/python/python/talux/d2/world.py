"""Worlds of two dimensions, alone and in batches."""

from typing import TypeAlias, TypedDict, Unpack

from .. import _talux
from .._common.arrays import Array, VectorLike
from .._common.batch import BaseBatch
from .._common.handle import Number, Reading
from .._common.options import JointOptions
from .._common.state import Layout
from .._common.world import BaseWorld
from .geometry import Geometry
from .things import Body, Character, Joint, Shape, Water

Pair: TypeAlias = tuple[VectorLike, VectorLike]


class WaterOptions(TypedDict, total=False):
    """The attributes of `Water`, and the `mask` of the categories that feel it."""

    density: float
    drag: float
    angular_drag: float
    flow: VectorLike
    mask: int
    user_data: int


class WindOptions(TypedDict, total=False):
    """The air's density and coefficients, the box and the categories that feel it, and whether it wakes bodies."""

    density: float
    drag: float
    lift: float
    region: Pair
    mask: int
    wakes: bool


class ParticleOptions(TypedDict, total=False):
    """What particles are made of; by default, water. `viscosity`, `tension` and `powder` go from 0 to 1.

    With a `stiffness`, from 0.0001 to 1, springs tie them into a jelly.
    """

    density: float
    viscosity: float
    tension: float
    powder: float
    friction: float
    stiffness: float
    velocity: VectorLike
    lifetime: float


class World(BaseWorld[Body, Shape, Joint, Character, Geometry]):
    """Bodies in two dimensions, their shapes and joints, and all that is needed to step them.

    Units are metres, kilograms, seconds and radians, and y is up. A pose is x, y and an angle.
    """

    dimensions = 2

    _CORE = _talux.World2
    _LISTS = BaseWorld._LISTS | {"water": "waters"}
    _LAYOUT = Layout(vector=(2,), turn=(), pose=(3,), velocity=(3,))
    _Body, _Shape, _Joint, _Character, _Geometry = Body, Shape, Joint, Character, Geometry

    particle_spacing = Number("The distance between particles at rest. It changes only while there are none.")
    particle_positions = Reading[Array]("Where each particle is.")
    particle_velocities = Reading[Array]("The velocity of each particle, in the same order.")

    def create_revolute_joint(self, a: Body, b: Body, anchor: VectorLike, **options: Unpack[JointOptions]) -> Joint:
        """A hinge at `anchor`. Its motor, limits and spring act on its angle."""
        return self._join("revolute", a, b, (anchor,), options)

    def create_wheel_joint(
        self, chassis: Body, wheel: Body, hub: VectorLike, axis: VectorLike, **options: Unpack[JointOptions]
    ) -> Joint:
        """Lets `wheel` turn about `hub`, which slides along `axis`. Its spring and limits are the suspension's."""
        return self._join("wheel", chassis, wheel, (hub, axis), options)

    def create_gear_joint(self, a: Body, b: Body, ratio: float, **options: Unpack[JointOptions]) -> Joint:
        """Makes `b` turn `ratio` times as far as `a`. Wheels that mesh have a negative ratio."""
        return self._join("gear", a, b, (ratio,), options)

    def create_pulley_joint(
        self, a: Body, b: Body, anchors: Pair, wheels: Pair, ratio: float = 1.0, **options: Unpack[JointOptions]
    ) -> Joint:
        """A rope from each body's anchor over its wheel. Its length at `a` plus `ratio` times that at `b` is kept."""
        return self._join("pulley", a, b, (anchors, wheels, ratio), options)

    def create_ratchet_joint(self, a: Body, b: Body, tooth: float, **options: Unpack[JointOptions]) -> Joint:
        """Lets `b` turn counter-clockwise, and back only to the last tooth. Teeth are `tooth` radians apart."""
        return self._join("ratchet", a, b, (tooth,), options)

    def create_water(self, lower: VectorLike, upper: VectorLike, **options: Unpack[WaterOptions]) -> Water:
        """Fills the box between two corners with water, in which bodies float."""
        return Water(self, self._call("create_water", (lower, upper), **options))

    @property
    def waters(self) -> list[Water]:
        """Every volume of water."""
        return [Water(self, id) for id in self._get("waters")]

    def apply_wind(self, velocity: VectorLike, dt: float | None = None, **options: Unpack[WindOptions]) -> None:
        """Adds the forces of air that moves at `velocity`, until the end of the next step, which is to last `dt`."""
        self._call("apply_wind", velocity, self.dt if dt is None else dt, **options)

    def fill_particles(self, geometry: Geometry, pose: VectorLike, **options: Unpack[ParticleOptions]) -> int:
        """Fills `geometry`, placed at `pose`, with particles of fluid, sand or jelly. Returns how many they are."""
        return int(self._call("fill_particles", geometry, pose, **options))

    def destroy_particles(self, lower: VectorLike, upper: VectorLike) -> int:
        """Removes the particles in the box between two corners. Returns how many they were."""
        return int(self._call("destroy_particles", (lower, upper)))


class Batch(BaseBatch[World]):
    __doc__ = BaseBatch.__doc__

    _CORE = _talux.Batch2
    _World = World
