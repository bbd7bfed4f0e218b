"""A 2D and 3D rigid-body physics engine that gives the same bits on every CPU and worker count.

Start at `World`. `Batch` steps thousands of worlds in one call, and `talux.d3` has the same names for three dimensions.
"""

from . import d3
from ._common.bodies import Bodies
from ._common.records import (
    CastHit,
    CharacterContact,
    Contact,
    ContactPoint,
    Event,
    Ground,
    Hit,
    MassData,
    Motor,
    RayHits,
    Spring,
    VectorMotor,
)
from ._common.scenes import built_in_scenes, read_scene
from ._common.settings import Settings
from ._loading import load_scene
from ._talux import __version__
from .d2 import Batch, Body, Character, Geometry, Joint, Shape, Water, World
from .errors import BatchError, FileError, ForeignIdError, InvalidArgumentError, SceneError, StaleIdError, TaluxError

__all__ = [
    "Batch",
    "BatchError",
    "Bodies",
    "Body",
    "CastHit",
    "Character",
    "CharacterContact",
    "Contact",
    "ContactPoint",
    "Event",
    "FileError",
    "ForeignIdError",
    "Geometry",
    "Ground",
    "Hit",
    "InvalidArgumentError",
    "Joint",
    "MassData",
    "Motor",
    "RayHits",
    "SceneError",
    "Settings",
    "Shape",
    "Spring",
    "StaleIdError",
    "TaluxError",
    "VectorMotor",
    "Water",
    "World",
    "__version__",
    "built_in_scenes",
    "d3",
    "load_scene",
    "read_scene",
]
