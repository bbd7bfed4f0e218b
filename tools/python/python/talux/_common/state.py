"""What a world is made of, and the ways to copy, save and load that."""

from __future__ import annotations

import copy
import json
import os
import uuid
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias

from .. import _talux
from ..errors import SceneError
from . import scenes
from .handle import Proxy, Reading, Setting, Whole
from .records import Backend
from .stepping import USUAL_DT, USUAL_SUBSTEPS, Stepping

if TYPE_CHECKING:
    from .._talux import _World

Path: TypeAlias = str | os.PathLike[str]


class Layout(NamedTuple):
    """The shape that each kind of item has in a dimension's arrays."""

    vector: tuple[int, ...]
    turn: tuple[int, ...]
    pose: tuple[int, ...]
    velocity: tuple[int, ...]


class State(Proxy, Stepping):
    """The part of a world that saves and loads it."""

    _NOUN = "world"
    _CORE: ClassVar[type[_World]]
    _LAYOUT: ClassVar[Layout]
    _id = 0

    dimensions: ClassVar[int]
    """2 or 3."""

    _state: _World
    _names: dict[int, str]
    # Copies share it, so that a batch can tell the handles that mean something in its worlds.
    _lineage: int
    # A restore forgets the ids that were given since its snapshot, and they are given again. So a handle notes how many
    # restores came before it, and this has the least such number that is good for each thing in the last.
    _restores = 0
    _survivors: Mapping[str, Mapping[int, int]] = MappingProxyType({})
    # The attribute that lists the things of each noun.
    _LISTS: ClassVar[dict[str, str]] = {
        "body": "bodies",
        "shape": "shapes",
        "joint": "joints",
        "character": "characters",
    }

    hash = Reading[int]("A hash of its state but user data. The same calls give the same hash on any machine.")
    step_count = Reading[int]("How many steps it has taken.")
    workers = Whole("How many threads a step may keep busy, the caller's included. No result depends on it.")
    backend = Setting[Backend, Backend]("The CPU's instructions that it uses. No result depends on it.")

    @property
    def _core(self) -> _World:
        return self._state

    def _start(self, core: _World, dt: float, substeps: int, names: Iterable[tuple[int, str]] = ()) -> None:
        self._state, self._dt, self._substeps, self._names = core, dt, substeps, dict(names)
        self._lineage = uuid.uuid4().int

    @classmethod
    def _adopt(
        cls, core: _World, dt: float = USUAL_DT, substeps: int = USUAL_SUBSTEPS, names: Iterable[tuple[int, str]] = ()
    ) -> Self:
        world = cls.__new__(cls)
        world._start(core, dt, substeps, names)
        return world

    @classmethod
    def _of_scene(cls, scene: _talux.Scene, workers: int, backend: Backend) -> Self:
        if scene.dimensions() != cls.dimensions:
            right = "talux.d3.World" if cls.dimensions == 2 else "talux.World"
            raise SceneError(f"the scene is {scene.dimensions()}D; use {right}, or talux.load_scene for either kind")
        return cls._adopt(*scene.build(workers, backend))

    @classmethod
    def from_scene(
        cls, source: scenes.Source, *, folder: Path | None = None, workers: int = 1, backend: Backend = "auto"
    ) -> Self:
        """A world of a scene, with its `dt`, its `substeps` and the names of its bodies.

        Args:
            source: The path of a scene file, or a dictionary that has the keys of one.
            folder: Where the models that it names are. By default that is the file's folder, or else the current one.
        """
        return cls._of_scene(scenes.parse(source, folder), workers, backend)

    @classmethod
    def built_in(cls, name: str, *, bodies: int | None = None, workers: int = 1, backend: Backend = "auto") -> Self:
        """A world of one of `talux.built_in_scenes()`, with about so many bodies if the scene can be scaled."""
        return cls._of_scene(_talux.Scene.built_in(name, bodies), workers, backend)

    def _label(self) -> bytes:
        """What a scene says and the engine does not know, as the command line attaches it to a snapshot."""
        bodies = [(id, self._names.get(id)) for id in self._get("bodies").tolist()]
        return json.dumps({"dt": self.dt, "substeps": self.substeps, "bodies": bodies}).encode()

    def snapshot(self) -> bytes:
        """All that affects its future, as bytes that any machine and any later release can load."""
        return self._state.snapshot(self._label())

    def save(self, path: Path) -> None:
        """Writes a snapshot to a file. If that fails, an earlier file is as it was."""
        self._state.save(path, self._label())

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes on from a snapshot. A handle whose id is in it stands for that thing; any other is stale for good."""
        self._load(snapshot)
        survivors = {}
        for noun, listing in self._LISTS.items():
            ids = [*self._get(listing).tolist(), self._get("ground")] if noun == "body" else self._get(listing)
            earlier = self._survivors.get(noun, {})
            survivors[noun] = {id: earlier.get(id, self._restores) for id in ids}
        self._survivors, self._restores = survivors, self._restores + 1

    def _survives(self, noun: str, id: int, restores: int) -> bool:
        """Whether a handle that was made after so many restores has come through all the later ones."""
        return restores == self._restores or self._survivors[noun].get(id, self._restores) <= restores

    def _fields(self) -> dict[str, Any]:
        """What a copy takes over. Its handles are all new."""
        return {name: value for name, value in self.__dict__.items() if name not in ("_restores", "_survivors")}

    def _load(self, snapshot: bytes | bytearray | memoryview) -> None:
        attachment = self._state.restore(bytes(memoryview(snapshot)))
        try:
            label = json.loads(attachment)
            names = {int(id): str(name) for id, name in label["bodies"] if name is not None}
            self._set_step(label["dt"], label["substeps"])
            self._names = names
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            # Another program saved it, with an attachment of its own or none.
            self._names = {}

    @classmethod
    def from_snapshot(cls, snapshot: bytes | bytearray | memoryview) -> Self:
        """A world that goes on from a snapshot."""
        world = cls._adopt(cls._CORE(1.0))
        world._load(snapshot)
        return world

    @classmethod
    def load(cls, path: Path) -> Self:
        """A world that goes on from the snapshot in a file."""
        return cls.from_snapshot(_talux.read_snapshot(path))

    def diff(self, other: Self) -> list[str]:
        """The first difference from another world in each part of the state. Equal worlds have none."""
        if not isinstance(other, State) or other.dimensions != self.dimensions:
            raise TypeError(f"expected a {self.dimensions}D World, but got {type(other).__name__}")
        return self._state.diff(other._state)

    def copy(self) -> Self:
        """An exact copy, with the same ids. It shares the world's threads, and starts none."""
        world = type(self).__new__(type(self))
        world.__dict__.update(self._fields(), _state=self._state.copy(), _names=dict(self._names))
        return world

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        world = memo[id(self)] = type(self).__new__(type(self))
        memo[id(self._state)] = self._state.copy()
        world.__dict__.update(copy.deepcopy(self._fields(), memo))
        return world

    def __getstate__(self) -> dict[str, Any]:
        # The back end is left out, since the CPU that unpickles it may lack this one.
        return {**self._fields(), "_state": (self._state.snapshot(b""), self.workers)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        snapshot, workers = state["_state"]
        self.__dict__.update(state, _state=self._CORE(1.0))
        self._state.restore(snapshot)
        self.workers = workers
