"""A 2D and 3D rigid-body physics engine that gives the same bits on every CPU and worker count."""

from ._talux import __version__

__all__ = ["__version__"]
