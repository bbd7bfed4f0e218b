"""What a world of two dimensions holds."""

from typing import TYPE_CHECKING, Unpack

from numpy.typing import ArrayLike

from .._common.arrays import Array, VectorLike, rows
from .._common.body import BaseBody
from .._common.character import BaseCharacter
from .._common.handle import Handle, Number, Reading, Setting, Vector, Whole, id_in
from .._common.joint import BaseJoint
from .._common.options import ChainOptions
from .._common.shape import BaseShape
from .geometry import Geometry

if TYPE_CHECKING:
    from .world import World  # noqa: F401


class Body(BaseBody["World", "Shape", "Joint", Geometry]):
    """A rigid body in two dimensions, which `World.create_body` makes. Angles are counter-clockwise, in radians."""

    __slots__ = ()

    angle = Number("How it is turned, from -π to π.", name="rotation")
    angular_velocity = Number("In rad/s.")
    torque = Reading[float]("The sum of the torques that were applied for the next step.")
    dominance = Whole("In a contact between dynamic bodies, one of higher dominance is not pushed. Default: 0.")

    def create_chain(
        self, points: ArrayLike, *, closed: bool = False, **options: Unpack[ChainOptions]
    ) -> list["Shape"]:
        """Adds a path that bodies slide along without catching on its vertices, and returns its segments.

        It collides on the right of its direction, so a floor runs from right to left.
        """
        ids = self._call("create_chain", rows("points", points, 2), closed, **options)
        return [Shape(self._world, id) for id in ids]


class Shape(BaseShape["World", Body, Geometry]):
    """A part of a body that collides, which `Body.create_shape` makes."""

    __slots__ = ()

    conveyor_speed = Number("The speed at which its surface runs clockwise around it. Default: 0.")
    rolling_resistance = Number("The torque against rolling, as a share of normal force times radius. Default: 0.")
    one_way = Setting[Array | None, VectorLike | None](
        "The side, in its body's frame, from which alone it is solid. `(0, 1)` makes a platform to jump up through."
    )


class Joint(BaseJoint["World", Body]):
    """What holds two bodies together, which `World.create_revolute_joint` and its like make."""

    __slots__ = ()

    reaction_torque = Reading[float]("The torque that it put on B in the last substep, beside that of its force.")
    wheels = Reading[Array | None]("Where a pulley's two wheels are.")


class Character(BaseCharacter["World", Body, Shape]):
    """An upright capsule that walks and jumps, which `World.create_character` makes."""

    __slots__ = ()

    walk_speed = Reading[float]("The speed that it was last told to walk at.")

    def walk(self, speed: float) -> None:
        """Makes it walk to the right at this speed, or if that is negative to the left, until it is told otherwise."""
        self._call("walk", speed)

    def drop_through(self) -> None:
        """Lets it fall through the one-way shape that it stands on."""
        self._call("drop_through")


class Water(Handle["World"]):
    """A box of water in which bodies float, which `World.create_water` makes."""

    __slots__ = ()

    _NOUN = "water"

    region = Setting[Array, tuple[VectorLike, VectorLike] | Array]("Its lower left and upper right corners.")
    surface = Number("The height of its surface, which is the top of its region.")
    density = Number("In kg/m². Default: 2, in which a shape of the default density floats half submerged.")
    drag = Number("The rate at which a body as dense as the water loses speed in it. Default: 2 per second.")
    angular_drag = Number("The same, against turning. Default: 2 per second.")
    flow = Vector("The velocity towards which drag brings a body.")
    user_data = Whole("Any whole number of your own, from 0 to 2**64 - 1.")

    def submerged_area(self, body: Body) -> float:
        """The area of a body that is in this water."""
        return float(self._call("submerged_area", id_in(self._world, body, Body)))
