"""Shapes."""

from typing import Generic, Self, cast

from .arrays import Array, VectorLike
from .handle import B, Flag, G, Handle, Number, Reading, Setting, W, Whole
from .records import CastHit, CombineRule, Contact


class BaseShape(Handle[W], Generic[W, B, G]):
    """A part of a body that collides. A change applies to its present contacts too."""

    __slots__ = ()

    _NOUN = "shape"

    bounds = Reading[Array]("The lower and the upper corner of a box around it, in the world.")
    density = Number("In kg/m², or in 3D kg/m³. Default: 1, or for a sensor 0.")
    friction = Number("Coulomb's coefficient. By default a contact uses the geometric mean of the two. Default: 0.6.")
    restitution = Number("The share of the speed that a bounce returns. By default the larger is used. Default: 0.")
    friction_combine = Setting[CombineRule, CombineRule]("How two frictions are mixed. Of two rules, the later wins.")
    restitution_combine = Setting[CombineRule, CombineRule]("How two restitutions are mixed.")
    category = Whole("What it is, as 64 bits. Two collide if each one's category is in the other's mask. Default: 1.")
    mask = Whole("What it collides with. `~2` is all but one category. Default: everything.")
    group = Whole("Shapes of one positive group always collide, and of one negative group never. Default: 0, for none.")
    sensor = Flag("Whether it pushes nothing, and only reports the shapes that overlap it.")
    detects_sensors = Flag("Whether, as a sensor, it reports other sensors too.")
    hit_events = Flag("Whether it reports each hit that is faster than `Settings.hit_speed`.")
    user_data = Whole("Any whole number of your own, from 0 to 2**64 - 1.")

    @property
    def body(self) -> B:
        """The body that it is on."""
        return cast(B, self._world._Body(self._world, self._get("body")))

    @property
    def geometry(self) -> G:
        """Its form. Setting it gives its body the mass that follows."""
        return cast(G, self._world._Geometry._adopt(self._get("geometry")))

    @geometry.setter
    def geometry(self, geometry: G) -> None:
        self._call("set_geometry", geometry)

    def contacts(self) -> list[Contact[B, Self]]:
        """Its contacts. It may be either of their shapes."""
        return [self._world._contact(*contact) for contact in self._get("contacts")]

    def sensor_overlaps(self) -> list[Self]:
        """The shapes inside this sensor, or the sensors that this solid shape is inside."""
        return [type(self)(self._world, id) for id in self._get("sensor_overlaps")]

    def contains(self, point: VectorLike) -> bool:
        """Whether a point is in or on it."""
        return bool(self._call("contains", point))

    def closest_point(self, point: VectorLike) -> Array:
        """The point of its surface that is nearest to `point`, from outside or from inside."""
        return cast(Array, self._call("closest_point", point))

    def distance(self, geometry: G, pose: VectorLike) -> float:
        """The gap between it and `geometry` at `pose`. If they overlap, minus the shortest move that parts them."""
        return float(self._call("distance", geometry, pose))

    def cast_ray(self, origin: VectorLike, translation: VectorLike) -> CastHit[B, Self] | None:
        """Where the ray from `origin` to `origin + translation` meets it."""
        hit = self._call("cast_ray", origin, translation)
        return None if hit is None else self._world._record(CastHit, hit)
