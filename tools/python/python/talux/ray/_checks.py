"""Checks on arguments, made before anything is sent to the cluster."""

from numbers import Integral

from .. import InvalidArgumentError


def positive(name: str, count: int) -> int:
    """Returns `count`, which must be a whole number of 1 or more."""
    if not isinstance(count, Integral) or count < 1:
        raise InvalidArgumentError(f"{name} must be a whole number of 1 or more, not {count!r}")
    return int(count)
