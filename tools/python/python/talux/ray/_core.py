"""The two ends of a sharded batch: what stands in for the extension's batch, and what each actor holds.

They meet below the checks and the broadcasting of `BaseBatch`, where every array has a row for each world.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import d2, d3
from ._actor import Call
from ._shards import Shards

if TYPE_CHECKING:
    from .._talux import _Batch, _World

Failures = dict[int, Exception]


def _world(dimensions: int, snapshot: bytes) -> _World:
    return (d3.World if dimensions == 3 else d2.World).from_snapshot(snapshot)._state


class Part:
    """One shard's batch. Worlds go in and out of it as snapshots."""

    def __init__(self, dimensions: int, snapshots: Sequence[tuple[bytes, bytes]], workers: int = 1) -> None:
        """`snapshots` has each world's start and its present state. They are loaded only where the part is used."""
        self._dimensions, self._snapshots, self._workers = dimensions, snapshots, workers

    @cached_property
    def _core(self) -> _Batch:
        core = (d3.Batch if self._dimensions == 3 else d2.Batch)._CORE.from_snapshots(self._snapshots)
        core.set_workers(self._workers)
        self._snapshots = ()
        return core

    def call(self, method: str, /, *arguments: object, **options: object) -> Any:
        return getattr(self._core, method)(*arguments, **options)

    def world(self, index: int) -> bytes:
        return self._core.world(index).snapshot(b"")

    def replace(self, snapshots: dict[int, bytes], as_starts: bool) -> None:
        worlds = [_world(self._dimensions, snapshot) for snapshot in snapshots.values()]
        self._core.replace(list(snapshots), worlds, as_starts)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._snapshots:
            return Part, (self._dimensions, self._snapshots, self._workers)
        # Equal snapshots become one object, which a pickle holds once.
        seen: dict[bytes, bytes] = {}
        snapshots = [tuple(seen.setdefault(each, each) for each in pair) for pair in self._core.snapshots()]
        return Part, (self._dimensions, snapshots, self._core.workers())


class ShardedCore:
    """Has the methods of the extension's batch. Each cuts its arrays into ranges, and joins the answers."""

    def __init__(self, dimensions: int, shards: Shards) -> None:
        self._dimensions, self.shards, self._workers = dimensions, shards, 1

    def workers(self) -> int:
        return self._workers

    def set_workers(self, workers: int) -> None:
        self.shards.each(lambda _: _native("set_workers", workers), changes=True)
        self._workers = workers

    def sharing_lanes(self) -> int:
        return sum(self.shards.each(lambda _: _native("sharing_lanes"), changes=False))

    def step(self, dt: float, substeps: int, steps: int) -> Failures:
        return self._failures(self.shards.each(lambda _: _native("step", dt, substeps, steps), changes=True))

    def reset(self, mask: NDArray[np.uint8]) -> Failures:
        return self._failures(self.shards.each(lambda rows: _native("reset", mask[rows]), changes=True))

    def act(self, name: str, ids: NDArray[np.uint64], values: NDArray[np.float64], mask: NDArray[np.uint8]) -> Failures:
        answers = self.shards.each(lambda rows: _native("act", name, ids, values[rows], mask[rows]), changes=True)
        return self._failures(answers)

    def hashes(self) -> tuple[NDArray[Any], Failures]:
        return self._joined(self.shards.each(lambda _: _native("hashes"), changes=False))

    def observe(self, name: str, /, *arguments: object, **options: object) -> tuple[NDArray[Any], Failures]:
        def call(rows: slice) -> Call:
            # An array of one axis lists ids, which are the same in every world.
            own = [each[rows] if isinstance(each, np.ndarray) and each.ndim > 1 else each for each in arguments]
            return _native("observe", name, *own, **options)

        return self._joined(self.shards.each(call, changes=False))

    def world(self, index: int) -> _World:
        shard, row = self._locate(index)
        [snapshot] = self.shards.some({shard: Call("world", [row])}, changes=False)
        return _world(self._dimensions, snapshot)

    def replace(self, indices: Sequence[int], worlds: Sequence[_World], as_starts: bool) -> None:
        snapshots: dict[int, dict[int, bytes]] = {}
        for (shard, row), world in zip(map(self._locate, indices), worlds, strict=True):
            snapshots.setdefault(shard, {})[row] = world.snapshot(b"")
        self.shards.some({shard: Call("replace", [own, as_starts]) for shard, own in snapshots.items()}, changes=True)

    def _locate(self, index: int) -> tuple[int, int]:
        shard = bisect_right(self.shards.ranges, index, key=lambda rows: rows.start) - 1
        return shard, index - self.shards.ranges[shard].start

    def _failures(self, answers: Sequence[Failures]) -> Failures:
        pairs = zip(self.shards.ranges, answers, strict=True)
        return {rows.start + row: error for rows, failures in pairs for row, error in failures.items()}

    def _joined(self, answers: Sequence[tuple[NDArray[Any], Failures]]) -> tuple[NDArray[Any], Failures]:
        arrays, failures = zip(*answers, strict=True)
        return np.concatenate(arrays), self._failures(failures)


def _native(method: str, /, *arguments: object, **options: object) -> Call:
    return Call("call", (method, *arguments), options)
