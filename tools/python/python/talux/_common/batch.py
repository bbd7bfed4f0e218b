"""Many worlds that one call steps."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import BatchError, ForeignIdError, InvalidArgumentError, StaleIdError
from . import arrays
from .arrays import Array, Bools, Ids, table
from .bodies import Bodies
from .handle import Handle
from .options import RayOptions
from .state import State
from .stepping import Stepping

if TYPE_CHECKING:
    from .._talux import _Batch
    from .._talux import _World as _WorldCore

W = TypeVar("W", bound=State)
T = TypeVar("T")

Thing: TypeAlias = Handle[Any] | int | str
Things: TypeAlias = Iterable[Thing] | NDArray[np.integer[Any]]


class BaseBatch(Stepping, Generic[W]):
    """Many worlds that one call steps, acts on and observes, without the GIL.

    Each world has the very bits that it would have alone. A body or a joint is named by a handle from a world that the
    batch was made of, by its id, or by a body's name in the first world. It stands for the one with that id in every
    world. Every array has the world as its first axis, and one that is given is broadcast. An action with a `mask` is
    taken only where that is true. All the worlds take the same step, so they must agree on `dt` and `substeps`.

    If some worlds refuse a call, the others carry it out, and then it raises `BatchError`.
    """

    _CORE: ClassVar[type[_Batch]]
    _World: type[W]

    def __init__(self, worlds: W | Iterable[W], count: int | None = None, *, workers: int = 1) -> None:
        """A batch of `count` copies of one world, or of a copy of each of several. Those are the worlds' starts."""
        if isinstance(worlds, State) == (count is None):
            raise TypeError("give either one world and a count, or several worlds and no count")
        given = self._checked([worlds] if isinstance(worlds, State) else worlds)
        self._len = len(given) if count is None else operator.index(count)
        if self._len < 1:
            raise InvalidArgumentError("a batch needs at least one world")
        self._dt, self._substeps = given[0].dt, given[0].substeps
        self._check_steps(given)
        self._core = self._make_core([world._state for world in given], count)
        self.workers = workers
        self._founders = {world._lineage for world in given}
        # What Python alone knows of each world, in its start and in its present state.
        self._starts = [_Label(world) for world in given] * (self._len // len(given))
        self._labels = list(self._starts)

    def _make_core(self, cores: list[_WorldCore], count: int | None) -> _Batch:
        return self._CORE(cores) if count is None else self._CORE.copies(cores[0], count)

    def _checked(self, worlds: Iterable[Any]) -> list[W]:
        checked = list(worlds)
        for world in checked:
            if not isinstance(world, self._World):
                kind = f"{type(world).__module__}.{type(world).__name__}"
                raise TypeError(f"expected a {self._World.dimensions}D World, but got {kind}")
        return checked

    def _check_steps(self, worlds: list[W]) -> None:
        for dt, substeps in {(world.dt, world.substeps) for world in worlds}:
            # The engine's time step has 32 bits.
            if np.float32(dt) != np.float32(self.dt) or substeps != self.substeps:
                raise InvalidArgumentError(
                    f"a world has dt={dt:g} and substeps={substeps}, but the batch steps all its worlds with "
                    f"dt={self.dt:g} and substeps={self.substeps}; make them agree, or use two batches"
                )

    def _check_lineage(self, world: State, noun: str) -> None:
        lineage = world._lineage
        if lineage not in self._founders and all(label.lineage != lineage for label in self._labels):
            raise ForeignIdError(f"the {noun} is of a world that this batch was not made of; give its id instead")

    def _id(self, thing: Thing, noun: str) -> int:
        if isinstance(thing, str):
            if noun != "body":
                raise TypeError(f"a {noun} has no name; give its handle or its id")
            return self._starts[0].id_of(thing)
        if not isinstance(thing, Handle):
            if not 0 <= (id := operator.index(thing)) < 1 << 64:
                raise InvalidArgumentError(f"{id} is not the id of any {noun}")
            return id
        if noun != thing._NOUN:
            raise TypeError(f"expected a {noun}, but got {type(thing).__name__}")
        self._check_lineage(thing._world, noun)
        return thing._live_id

    def _ids(self, things: Things, noun: str) -> Ids:
        if isinstance(things, Bodies) and noun == "body":
            self._check_lineage(things._world, noun)
            return things._live_ids
        if isinstance(things, str) or not isinstance(things, Iterable):
            raise TypeError(f"expected a list with each {noun}, but got {type(things).__name__}")
        if not isinstance(things, np.ndarray):
            return np.array([self._id(thing, noun) for thing in things], np.uint64)
        ids: Ids = arrays.indices("ids", things, np.uint64)
        if ids.ndim != 1:
            raise InvalidArgumentError(f"ids: expected one axis, but got the shape {ids.shape}")
        return ids

    def _index(self, index: int) -> int:
        if not -self._len <= operator.index(index) < self._len:
            raise IndexError(f"there is no world {index} in a batch of {self._len}")
        return operator.index(index) % self._len

    @property
    def workers(self) -> int:
        """How many threads a call may keep busy, the caller's included. No result depends on it."""
        return self._core.workers()

    @workers.setter
    def workers(self, workers: int) -> None:
        self._core.set_workers(workers)

    @property
    def sharing_lanes(self) -> int:
        """How many of its worlds share the CPU's lanes at present. The others step alone, which is slower."""
        return self._core.sharing_lanes()

    def step(self, dt: float | None = None, substeps: int | None = None, *, steps: int = 1) -> None:
        """Advances every world, as `World.step` does one."""
        _outcome(None, self._core.step(*self._timing(dt, substeps), steps))

    def reset(self, mask: ArrayLike | None = None, worlds: Iterable[W] | None = None) -> None:
        """Takes each world that `mask` names, or else all, back to its start.

        `worlds` has one for each of them. If it is given, copies of those become their starts.
        """
        flags = arrays.flags("mask", mask, self._len)
        named: list[int] = np.flatnonzero(flags).tolist()
        failures = {}
        if worlds is None:
            failures = self._core.reset(flags)
        else:
            given = self._checked(worlds)
            self._check_steps(given)
            if len(given) != len(named):
                raise InvalidArgumentError(f"the mask names {len(named)} worlds, but {len(given)} were given")
            self._core.replace(named, [world._state for world in given], True)
            for index, world in zip(named, given, strict=True):
                self._starts[index] = _Label(world)
        for index in named:
            self._labels[index] = self._starts[index]
        _outcome(None, failures)

    def hashes(self) -> Ids:
        """The `World.hash` of each world."""
        return _outcome(*self._core.hashes())

    def _act(self, name: str, ids: Ids, mask: ArrayLike | None, item: tuple[int, ...], **parts: ArrayLike) -> None:
        tables = [table(what, part, (self._len, len(ids), *item)) for what, part in parts.items()]
        # Two parts of an item lie side by side.
        values = tables[0] if len(tables) == 1 else np.stack(tables, axis=2)
        _outcome(None, self._core.act(name, ids, values, arrays.flags("mask", mask, self._len)))

    def set_motor_speeds(
        self, joints: Things, speeds: ArrayLike, max_forces: ArrayLike | None = None, *, mask: ArrayLike | None = None
    ) -> None:
        """Sets motors' speeds, and if they are given, their strengths. Both have the shape (worlds, joints)."""
        ids = self._ids(joints, "joint")
        if max_forces is None:
            self._act("motor_speeds", ids, mask, (), speeds=speeds)
        else:
            self._act("motors", ids, mask, (), speeds=speeds, max_forces=max_forces)

    def set_spring_targets(self, joints: Things, targets: ArrayLike, *, mask: ArrayLike | None = None) -> None:
        """Sets the angles, translations or lengths to which springs pull, of the shape (worlds, joints)."""
        self._act("spring_targets", self._ids(joints, "joint"), mask, (), targets=targets)

    def _push(self, name: str, bodies: Things, by: ArrayLike, points: ArrayLike | None, mask: ArrayLike | None) -> None:
        parts = {name: by} if points is None else {name: by, "points": points}
        name = name if points is None else name + "_at"
        self._act(name, self._ids(bodies, "body"), mask, self._World._LAYOUT.vector, **parts)

    def apply_forces(
        self, bodies: Things, forces: ArrayLike, points: ArrayLike | None = None, *, mask: ArrayLike | None = None
    ) -> None:
        """Adds forces for the next step, of the shape (worlds, bodies, dimensions), at `points` or centres of mass."""
        self._push("forces", bodies, forces, points, mask)

    def apply_impulses(
        self, bodies: Things, impulses: ArrayLike, points: ArrayLike | None = None, *, mask: ArrayLike | None = None
    ) -> None:
        """Changes velocities at once by impulses, which are given as for `apply_forces`."""
        self._push("impulses", bodies, impulses, points, mask)

    def apply_torques(self, bodies: Things, torques: ArrayLike, *, mask: ArrayLike | None = None) -> None:
        """Adds torques for the next step, of the shape (worlds, bodies), or in 3D (worlds, bodies, 3)."""
        self._act("torques", self._ids(bodies, "body"), mask, self._World._LAYOUT.turn, torques=torques)

    def set_poses(self, bodies: Things, poses: ArrayLike, *, mask: ArrayLike | None = None) -> None:
        """Teleports bodies to poses, of the shape that `poses` gives."""
        self._act("poses", self._ids(bodies, "body"), mask, self._World._LAYOUT.pose, poses=poses)

    def set_velocities(self, bodies: Things, velocities: ArrayLike, *, mask: ArrayLike | None = None) -> None:
        """Sets velocities, of the shape that `velocities` gives."""
        self._act("velocities", self._ids(bodies, "body"), mask, self._World._LAYOUT.velocity, velocities=velocities)

    def _observe(self, name: str, ids: Ids, item: tuple[int, ...] = ()) -> Array:
        flat, failures = self._core.observe(name, ids)
        return _outcome(flat.reshape(self._len, len(ids), *item), failures)

    def _observe_flags(self, name: str, ids: Ids, *more: object) -> Bools:
        flat, failures = self._core.observe(name, ids, *more)
        flags: Bools = flat.reshape(self._len, len(ids)) == 1
        return _outcome(flags, failures)

    def poses(self, bodies: Things) -> Array:
        """For each world and body, x, y and the angle, or in 3D x, y, z and a quaternion."""
        return self._observe("poses", self._ids(bodies, "body"), self._World._LAYOUT.pose)

    def velocities(self, bodies: Things) -> Array:
        """For each world and body, the linear velocity and then the angular: three numbers in 2D, and six in 3D."""
        return self._observe("velocities", self._ids(bodies, "body"), self._World._LAYOUT.velocity)

    def touching(self, bodies: Things, other: Thing | None = None) -> Bools:
        """For each world and body, whether it has a contact with the body `other`, or else with any."""
        ids = self._ids(bodies, "body")
        return self._observe_flags("touching", ids, None if other is None else self._id(other, "body"))

    def awake(self, bodies: Things) -> Bools:
        """For each world and body, whether it is awake."""
        return self._observe_flags("awake", self._ids(bodies, "body"))

    def joint_angles(self, joints: Things) -> Array:
        """For each world and joint, its `Joint.angle`."""
        return self._observe("joint_angles", self._ids(joints, "joint"))

    def joint_translations(self, joints: Things) -> Array:
        """For each world and joint, its `Joint.translation`."""
        return self._observe("joint_translations", self._ids(joints, "joint"))

    def joint_speeds(self, joints: Things) -> Array:
        """For each world and joint, its `Joint.speed`."""
        return self._observe("joint_speeds", self._ids(joints, "joint"))

    def cast_rays(
        self,
        origins: ArrayLike,
        translations: ArrayLike,
        *,
        body: Thing | None = None,
        exclude: Thing | Things = (),
        **options: Unpack[RayOptions],
    ) -> Array:
        """For each world and ray, the share of the ray that lies before its first hit, which is 1 if it has none.

        Args:
            origins: Where the rays start, broadcast to the shape (worlds, rays, dimensions).
            translations: From their starts to their ends, likewise.
            body: Makes them a lidar: they are in this body's frame, and pass through it.
            exclude: A body, or up to 15, that they pass through.
        """
        rays = arrays.rays(origins, translations, (self._len,), self._World.dimensions)
        carrier = None if body is None else self._id(body, "body")
        several = exclude if isinstance(exclude, Iterable) and not isinstance(exclude, str) else [exclude]
        excluded = self._ids(several, "body").tolist()
        flat, failures = self._core.observe("rays", rays, rays.shape[1], carrier, excluded, **options)
        return _outcome(flat.reshape(rays.shape[:2]), failures)

    def __len__(self) -> int:
        return self._len

    def __getitem__(self, index: int) -> W:
        """A copy of one world. To change it in the batch, assign it back."""
        index = self._index(index)
        label = self._labels[index]
        world = self._World._adopt(self._core.world(index), self.dt, self.substeps, label.names)
        world._lineage = label.lineage
        return world

    def __setitem__(self, index: int, world: W) -> None:
        """Replaces the present state of one world by a copy of `world`. Its start stays."""
        index = self._index(index)
        self._check_steps(self._checked([world]))
        self._core.replace([index], [world._state], False)
        self._labels[index] = _Label(world)

    def __iter__(self) -> Iterator[W]:
        return (self[index] for index in range(self._len))

    def copy(self) -> Self:
        """An exact copy, with the worlds' starts."""
        batch = type(self).__new__(type(self))
        batch.__setstate__(self.__getstate__())
        return batch

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        # Equal snapshots become one object, which a pickle holds once.
        seen: dict[bytes, bytes] = {}
        snapshots = [tuple(seen.setdefault(each, each) for each in pair) for pair in self._core.snapshots()]
        return {**self.__dict__, "_core": (snapshots, self.workers)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        snapshots, workers = state["_core"]
        self.__dict__.update(state, _core=self._CORE.from_snapshots(snapshots))
        self._starts, self._labels, self.workers = list(self._starts), list(self._labels), workers

    def __repr__(self) -> str:
        return f"<{self._World.dimensions}D {type(self).__name__} of length {self._len}>"


class _Label:
    """What the extension does not know of a world."""

    def __init__(self, world: State) -> None:
        self.lineage = world._lineage
        self.names = tuple(it for it in world._names.items() if world._state.get("body", it[0], "exists"))

    def id_of(self, name: str) -> int:
        found = [id for id, known in self.names if known == name]
        if not found:
            raise StaleIdError(f"no body of the first world is named {name!r}")
        if len(found) > 1:
            raise InvalidArgumentError(f"{len(found)} bodies are named {name!r}")
        return found[0]


def _outcome(result: T, failures: dict[int, Exception]) -> T:
    if failures:
        raise BatchError(failures, result)
    return result
