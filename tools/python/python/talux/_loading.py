"""Makes a world of whichever dimensions a scene has."""

from . import d2, d3
from ._common import scenes
from ._common.records import Backend
from ._common.state import Path


def load_scene(
    source: scenes.Source, *, folder: Path | None = None, workers: int = 1, backend: Backend = "auto"
) -> d2.World | d3.World:
    """Does `World.from_scene` with the 2D or the 3D `World`, as the scene says."""
    scene = scenes.parse(source, folder)
    kind = d3.World if scene.dimensions() == 3 else d2.World
    return kind._of_scene(scene, workers, backend)
