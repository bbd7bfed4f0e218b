"""Three dimensions. Wherever the idea is the same, a name here is that of two dimensions at the package's root."""

from .._common.bodies import Bodies
from .._common.records import ClosestPoint, Freedom, MassData, Motor, Spring, Steering, VectorMotor
from .geometry import Geometry, quaternion
from .things import Body, Character, Joint, Shape
from .world import Batch, World

__all__ = [
    "Batch",
    "Bodies",
    "Body",
    "Character",
    "ClosestPoint",
    "Freedom",
    "Geometry",
    "Joint",
    "MassData",
    "Motor",
    "Shape",
    "Spring",
    "Steering",
    "VectorMotor",
    "World",
    "quaternion",
]
