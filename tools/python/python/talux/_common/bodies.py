"""Many bodies of one world, read and changed as arrays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InvalidArgumentError
from .arrays import Array, Ids, table
from .handle import B, id_in


class Bodies(Sequence[B]):
    """Some bodies of one world, in a fixed order. Each array has a row for each, and what is given is broadcast.

    `World.bodies` and `World.create_bodies` give one, and so does indexing one by a slice, a mask or a list of indices.
    If any of them is refused in a call, none is changed.
    """

    __slots__ = ("_ids", "_restores", "_world")

    def __init__(self, bodies: Iterable[B]) -> None:
        """Gathers one or more bodies of one world."""
        bodies = list(bodies)
        if not bodies:
            raise InvalidArgumentError("at least one body is needed, to tell the world; for none, use world.bodies[:0]")
        if not hasattr(bodies[0], "_world"):
            raise TypeError(f"expected a body, but got {type(bodies[0]).__name__}")
        self._world: Any = bodies[0]._world
        self._ids: Ids = np.array([id_in(self._world, body, self._world._Body) for body in bodies], np.uint64)
        self._restores: int = self._world._restores

    @classmethod
    def _of(cls, world: Any, ids: Ids) -> Self:
        bodies = cls.__new__(cls)
        bodies._world, bodies._ids, bodies._restores = world, np.ascontiguousarray(ids), world._restores
        return bodies

    @property
    def _live_ids(self) -> Ids:
        """Their ids. That of nothing takes the place of any that a restore has left behind."""
        if self._restores != self._world._restores:
            kept = [id if self._world._survives("body", id, self._restores) else 0 for id in self._ids.tolist()]
            self._ids, self._restores = np.array(kept, np.uint64), self._world._restores
        return self._ids

    def _write(self, name: str, values: ArrayLike, item: tuple[int, ...], *first: object) -> None:
        what = name.partition("_")[2]
        self._world._call(name, *first, self._live_ids, table(what, values, (len(self), *item)))

    @property
    def ids(self) -> Ids:
        """Their ids."""
        return self._live_ids.copy()

    @property
    def poses(self) -> Array:
        """Rows of x, y and the angle, or in 3D of x, y, z and a quaternion. Setting them teleports the bodies."""
        return cast(Array, self._world._call("poses", self._live_ids))

    @poses.setter
    def poses(self, poses: ArrayLike) -> None:
        self._write("set_poses", poses, self._world._LAYOUT.pose)

    @property
    def positions(self) -> Array:
        """The positions alone."""
        return self.poses[:, : self._world.dimensions]

    @property
    def velocities(self) -> Array:
        """Rows of the linear velocity and then the angular: three numbers in 2D, and six in 3D."""
        return cast(Array, self._world._call("velocities", self._live_ids))

    @velocities.setter
    def velocities(self, velocities: ArrayLike) -> None:
        self._write("set_velocities", velocities, self._world._LAYOUT.velocity)

    def set_target_poses(self, poses: ArrayLike, dt: float | None = None) -> None:
        """Does `Body.set_target_pose` for each."""
        self._write("set_target_poses", poses, self._world._LAYOUT.pose, self._world.dt if dt is None else dt)

    def apply_forces(self, forces: ArrayLike) -> None:
        """Adds a force at each centre of mass, until the end of the next step."""
        self._write("apply_forces", forces, self._world._LAYOUT.vector)

    def apply_torques(self, torques: ArrayLike) -> None:
        """Adds a torque to each, until the end of the next step."""
        self._write("apply_torques", torques, self._world._LAYOUT.turn)

    def apply_impulses(self, impulses: ArrayLike) -> None:
        """Changes their velocities at once by an impulse at each centre of mass."""
        self._write("apply_impulses", impulses, self._world._LAYOUT.vector)

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> B: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, index: Any) -> Any:
        ids = self._live_ids[index]
        if ids.ndim > 1:
            raise IndexError("bodies are indexed along one axis")
        return self._of(self._world, ids) if ids.ndim else self._world._Body(self._world, int(ids))

    def __iter__(self) -> Iterator[B]:
        # They are all made now, in case the loop restores the world.
        return iter([self._world._Body(self._world, id) for id in self._live_ids.tolist()])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Bodies)
            and other._world is self._world
            and np.array_equal(other._live_ids, self._live_ids)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._world, self._live_ids)

    def __repr__(self) -> str:
        return f"<Bodies of length {len(self)}>"
