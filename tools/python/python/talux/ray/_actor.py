"""The actor that holds one shard, and the messages that it takes and gives."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from .. import TaluxError


@dataclass(frozen=True)
class Call:
    """A call of a method of the object that an actor holds."""

    method: str
    args: Sequence[Any] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """What came of a call."""

    result: Any = None
    refusal: Exception | None = None
    """What the method raised. The call then counts as not made."""
    seconds: float = 0.0
    snapshot: bytes | None = None


@dataclass(frozen=True)
class History:
    """A shard's state, as a snapshot and the pickled calls that have changed it since."""

    snapshot: bytes
    calls: tuple[bytes, ...] = ()
    call_bytes: int = 0
    call_seconds: float = 0.0

    def after(self, call: bytes, reply: Reply) -> "History":
        """The history with one more call."""
        if reply.snapshot is not None:
            return History(reply.snapshot)
        calls = (*self.calls, call)
        return History(self.snapshot, calls, self.call_bytes + len(call), self.call_seconds + reply.seconds)

    def is_long(self, seconds: float) -> bool:
        """Whether the calls would take `seconds` to repeat, or take more memory than a new snapshot would."""
        return self.call_seconds >= seconds or self.call_bytes > len(self.snapshot)


class Holder:
    """Holds a batch or a vector environment."""

    def __init__(self) -> None:
        self._held: object = None

    def serve(self, history: History | None, call: bytes, save: bool) -> Reply:
        """Rebuilds the state from any `history`, makes a pickled `Call` or `None`, and takes a snapshot if asked."""
        if history is not None:
            self._held = pickle.loads(history.snapshot)
            for earlier in history.calls:
                self._make(earlier)
        start = perf_counter()
        try:
            result = self._make(call)
        except Exception as refusal:
            return Reply(refusal=refusal)
        return Reply(result, seconds=perf_counter() - start, snapshot=self._snapshot() if save else None)

    def _make(self, pickled: bytes) -> Any:
        call: Call | None = pickle.loads(pickled)
        return None if call is None else getattr(self._held, call.method)(*call.args, **call.kwargs)

    def _snapshot(self) -> bytes | None:
        try:
            return pickle.dumps(self._held)
        except TaluxError:
            # A world that has failed may refuse to be saved until it is reset. The others go on, with a longer history.
            return None
