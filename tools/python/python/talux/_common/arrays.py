"""The types of vectors and arrays, and the checks on those that users give."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InvalidArgumentError

Array: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Ids: TypeAlias = NDArray[np.uint64]
VectorLike: TypeAlias = Sequence[float] | NDArray[Any]

_KINDS = {"fiub": "real numbers", "iu": "whole numbers", "b": "booleans"}


def _array(name: str, given: ArrayLike, kinds: str) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise InvalidArgumentError(f"{name}: {error}") from None
    # An empty list has no type of its own.
    if array.size and array.dtype.kind not in kinds:
        raise TypeError(f"{name}: expected {_KINDS[kinds]}, but got {array.dtype}")
    return array


def _packed(array: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """The array as the extension reads one."""
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()


def reals(name: str, given: ArrayLike) -> NDArray[Any]:
    """Any array of real numbers."""
    return _array(name, given, "fiub")


def rows(name: str, given: ArrayLike, width: int | None) -> Array:
    """Any number of rows of `width` numbers, or with no width, of any one length."""
    array = reals(name, given)
    if array.shape == (0,) and width:
        array = array.reshape(0, width)
    if array.ndim != 2 or width not in (None, array.shape[1]):
        raise InvalidArgumentError(f"{name}: expected the shape (n, {width or 'm'}), but got {array.shape}")
    return _packed(array, np.float64)


def table(name: str, given: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Numbers that are broadcast to `shape`."""
    array = reals(name, given)
    if array.shape != shape:
        try:
            array = np.broadcast_to(array, shape)
        except ValueError:
            raise InvalidArgumentError(f"{name}: the shape {array.shape} does not broadcast to {shape}") from None
    return _packed(array, np.float64)


def rays(origins: ArrayLike, translations: ArrayLike, worlds: tuple[int, ...], dimensions: int) -> Array:
    """Rays as rows of an origin and a translation. Either part may give their number."""
    parts = {"origins": reals("origins", origins), "translations": reals("translations", translations)}
    count = next((part.shape[-2] for part in parts.values() if part.ndim > 1 and part.shape[-2] != 1), 1)
    return np.concatenate([table(name, part, (*worlds, count, dimensions)) for name, part in parts.items()], axis=-1)


def indices(name: str, given: ArrayLike, dtype: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    """Whole numbers that `dtype` holds."""
    array = _array(name, given, "iu")
    most = np.iinfo(dtype).max
    if array.size and not 0 <= int(array.min()) <= int(array.max()) <= most:
        raise InvalidArgumentError(f"{name}: each must be from 0 to {most}")
    return _packed(array, dtype)


def flags(name: str, given: ArrayLike | None, count: int) -> NDArray[np.uint8]:
    """A byte for each of `count` booleans, which are all true if none are given."""
    if given is None:
        return np.ones(count, np.uint8)
    array = _array(name, given, "b")
    if array.shape != (count,):
        raise InvalidArgumentError(f"{name}: expected the shape ({count},), but got {array.shape}")
    return _packed(array, np.uint8)
