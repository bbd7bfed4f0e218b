"""Two dimensions. These names are also at the root of the package."""

from .geometry import Geometry
from .things import Body, Character, Joint, Shape, Water
from .world import Batch, World

__all__ = ["Batch", "Body", "Character", "Geometry", "Joint", "Shape", "Water", "World"]
