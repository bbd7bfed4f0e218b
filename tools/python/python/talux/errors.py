"""The exceptions that Talux raises. A call that raises one has changed nothing, unless it is a `BatchError`."""

from collections.abc import Mapping
from typing import Any


class TaluxError(Exception):
    """The base of Talux's own exceptions. An argument of the wrong type is a plain `TypeError`."""


class InvalidArgumentError(TaluxError, ValueError):
    """A number is NaN or out of range, an array has the wrong shape, or arguments do not go together."""


class StaleIdError(TaluxError, LookupError):
    """A body, shape, joint or character has been destroyed, or was never in the world."""


class ForeignIdError(TaluxError, LookupError):
    """A body, shape or joint belongs to another world than the one that it was given to."""


class FileError(TaluxError, ValueError):
    """A snapshot is cut short, corrupt, of a later release or of other dimensions."""


class SceneError(TaluxError, ValueError):
    """A scene is refused. The message gives the file, the line, the key and the cause."""


class BatchError(TaluxError):
    """Some worlds of a batch failed in a call. All the others have done what they were asked to.

    Attributes:
        failures: The exception of each world that failed, by its index.
        result: What an observation would have returned, with NaN or `False` for each item that could not be read.
    """

    def __init__(self, failures: Mapping[int, Exception], result: Any = None) -> None:
        self.failures = dict(sorted(failures.items()))
        self.result = result
        super().__init__(self.failures, result)

    @property
    def index(self) -> int:
        """The index of the first world that failed."""
        return next(iter(self.failures))

    def __str__(self) -> str:
        among = f", the first of {len(self.failures)} that failed" if len(self.failures) > 1 else ""
        return f"world {self.index}{among}: {self.failures[self.index]}"
