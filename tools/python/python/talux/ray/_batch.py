"""A batch whose worlds are spread over actors."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self, cast

from .. import d2, d3
from .._common.batch import BaseBatch, W
from .._common.state import State
from ._core import Part, ShardedCore
from ._shards import SNAPSHOT_INTERVAL, Shards

if TYPE_CHECKING:
    from .._talux import _Batch, _World


class Batch(BaseBatch[W]):
    """A `talux.Batch` or a `talux.d3.Batch` on Ray, with the same methods and the same bits.

    If an actor dies, another resumes its worlds from their last snapshot and the calls made since. The actors end at
    `close`, at the end of a `with` block, or when the batch is collected.
    """

    def __init__(
        self,
        worlds: W | Iterable[W],
        count: int | None = None,
        *,
        shards: int | None = None,
        workers: int = 1,
        snapshot_interval: float = SNAPSHOT_INTERVAL,
        actor_options: Mapping[str, Any] | None = None,
    ) -> None:
        """A batch of `count` copies of one world, or of a copy of each of several.

        Args:
            shards: The number of actors. By default they fill the cluster's CPUs.
            workers: The threads of each actor.
            snapshot_interval: The most seconds that an actor works between snapshots, give or take one call.
            actor_options: Ray's options for each actor, such as `num_cpus` or `resources`.
        """
        given = worlds if isinstance(worlds, State) else list(worlds)
        first = next(iter(given), None) if isinstance(given, list) else given
        self._World = cast("type[W]", d3.World if isinstance(first, d3.World) else d2.World)
        self._sharding = (shards, workers, snapshot_interval, actor_options)
        super().__init__(given, count, workers=workers)

    def _make_core(self, cores: list[_World], count: int | None) -> _Batch:
        snapshots = [core.snapshot(b"") for core in cores] * (count or 1)
        dimensions = self._World.dimensions

        def make(rows: slice) -> Part:
            return Part(dimensions, [(snapshot, snapshot) for snapshot in snapshots[rows]])

        return cast("_Batch", ShardedCore(dimensions, Shards(len(snapshots), make, *self._sharding)))

    @property
    def _shards(self) -> Shards:
        return cast(ShardedCore, self._core).shards

    @property
    def shards(self) -> list[range]:
        """The indices of the worlds that each actor holds."""
        return [range(rows.start, rows.stop) for rows in self._shards.ranges]

    def close(self) -> None:
        """Ends the actors. The batch cannot be used again."""
        self._shards.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_core": pickle.dumps(self._core)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _core=pickle.loads(state["_core"]))
        self._starts, self._labels = list(self._starts), list(self._labels)

    def __repr__(self) -> str:
        return f"<{self._World.dimensions}D Batch of length {len(self)} on Ray>"
