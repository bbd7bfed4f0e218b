"""Keeps ranges of worlds on actors, and rebuilds those whose actor dies.

The truth about a shard is its history, which stays in this process: a snapshot, and the calls made since. An actor only
caches the state that the history leads to. Steps are deterministic, so any other actor can reach the same bits. A call
joins the histories only when every shard has answered, so it takes effect on all of them or on none.
"""

import logging
import pickle
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

import ray
from ray import exceptions

from .. import InvalidArgumentError, TaluxError
from ._actor import Call, History, Holder, Reply
from ._checks import positive
from ._cluster import cluster_cpus, connect

SNAPSHOT_INTERVAL = 10.0
"""The seconds of work between a shard's snapshots, which is about the most that a death makes it repeat."""
ATTEMPTS = 4
"""The actors that one call tries for a shard, so that a call which itself kills them ends. Ray gives a task as many."""

# The actor's process, its machine or its answer has gone.
_LOSSES = (exceptions.RayActorError, exceptions.OutOfMemoryError, exceptions.ObjectLostError)

_log = logging.getLogger("talux.ray")
_RemoteHolder: Any = ray.remote(Holder)


class ClusterError(TaluxError):
    """Actor after actor died in one call. The call was not made, and the worlds are as they were before it."""


class _Seat:
    """The actor that stands for one shard, if there is one, and the history whose state it is known to hold."""

    def __init__(self) -> None:
        self.actor: Any = None
        self.holds: History | None = None

    def send(self, history: History, call: bytes, save: bool, options: Mapping[str, Any]) -> Any:
        held, self.holds = self.holds, None
        if self.actor is not None:
            # Ray refuses an actor of a cluster that has been shut down, with an exception of no particular type.
            with suppress(Exception):
                return self.actor.serve.remote(None if held is history else history, call, save)
        self.actor = _RemoteHolder.options(**options).remote()
        return self.actor.serve.remote(history, call, save)

    def dismiss(self) -> None:
        actor, self.actor, self.holds = self.actor, None, None
        # With no cluster, `ray.kill` would start one.
        if actor is not None and ray.is_initialized():
            with suppress(exceptions.ActorHandleNotFoundError):
                ray.kill(actor)


class Shards:
    """`count` worlds, in contiguous ranges that are each held by one actor."""

    def __init__(
        self,
        count: int,
        make: Callable[[slice], object],
        shards: int | None,
        workers: int,
        snapshot_interval: float,
        actor_options: Mapping[str, Any] | None,
    ) -> None:
        """`make` returns the object that holds a range. It is called in this process."""
        if not snapshot_interval >= 0:
            raise InvalidArgumentError(f"snapshot_interval must be 0 seconds or more, not {snapshot_interval!r}")
        workers = positive("workers", workers)
        shards = min(count, max(1, cluster_cpus() // workers) if shards is None else positive("shards", shards))
        self.ranges = [slice(*ends) for ends in pairwise(count * k // shards for k in range(shards + 1))]
        self._histories = [History(pickle.dumps(make(rows))) for rows in self.ranges]
        self._interval = snapshot_interval
        # An actor that Ray restarted would be empty, so one that dies is replaced instead.
        self._options = {"scheduling_strategy": "SPREAD", **(actor_options or {}), "max_restarts": 0}
        self._open()

    def _open(self) -> None:
        self._seats = [_Seat() for _ in self.ranges]
        self._lock = threading.RLock()

    def each(self, call: Callable[[slice], Call], *, changes: bool, save: bool = False) -> list[Any]:
        """Makes on every shard the call for its range, and returns the results in order."""
        return self.some(dict(enumerate(map(call, self.ranges))), changes=changes, save=save)

    def some(self, calls: Mapping[int, Call | None], *, changes: bool, save: bool = False) -> list[Any]:
        """Makes each call on the shard of its key, and returns the results in order.

        `changes` says that the calls change the state. `save` says that repeating them would not give the same state,
        so that a snapshot must follow at once.
        """
        # Pickling now also keeps the history from a caller who fills the same array again.
        pickled = {k: pickle.dumps(call) for k, call in calls.items()}
        with self._lock:
            if not self._histories:
                raise TaluxError("the shards are closed")
            histories = self._histories.copy()
            due = {k for k in calls if save or (changes and histories[k].is_long(self._interval))}
            try:
                replies = self._exchange(pickled, due)
            except BaseException:
                # After Ctrl-C, the actors may have hours of work left.
                for k in calls:
                    self._seats[k].dismiss()
                raise
            for k in calls:
                if (refusal := replies[k].refusal) is not None:
                    if len(self.ranges) > 1:
                        refusal.add_note(
                            f"Nothing changed. This is from the shard of {self._describe(k)}, counted from 0."
                        )
                    raise refusal
                if changes:
                    histories[k] = histories[k].after(pickled[k], replies[k])
                self._seats[k].holds = histories[k]
            # One assignment, which no Ctrl-C can cut in two.
            self._histories = histories
            return [replies[k].result for k in calls]

    def _exchange(self, calls: Mapping[int, bytes], due: set[int]) -> dict[int, Reply]:
        replies: dict[int, Reply] = {}
        for _ in range(ATTEMPTS):
            connect()
            unanswered = [k for k in calls if k not in replies]
            pending = {
                k: self._seats[k].send(self._histories[k], calls[k], k in due, self._options) for k in unanswered
            }
            losses: dict[int, Exception] = {}
            for k, answer in pending.items():
                try:
                    replies[k] = ray.get(answer)
                except _LOSSES as loss:
                    losses[k] = loss
            if not losses:
                return replies
            for k in losses:
                _log.warning("The actor of %s is lost. They resume from their last snapshot.", self._describe(k))
                self._seats[k].dismiss()
        k, cause = losses.popitem()
        raise ClusterError(f"{ATTEMPTS} actors in a row died with {self._describe(k)}; nothing changed") from cause

    def _describe(self, k: int) -> str:
        return f"worlds {self.ranges[k].start} to {self.ranges[k].stop - 1}"

    def close(self) -> None:
        """Ends the actors, and frees the snapshots."""
        with self._lock:
            self._histories = []
            for seat in self._seats:
                seat.dismiss()

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            self.some({k: None for k, history in enumerate(self._histories) if history.calls}, changes=True, save=True)
            return {name: value for name, value in vars(self).items() if name not in ("_seats", "_lock")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open()
