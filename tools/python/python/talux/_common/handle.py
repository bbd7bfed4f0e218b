"""What stands for a thing in a world, and the attributes through which it is read and changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast, overload

from ..errors import ForeignIdError, StaleIdError
from .arrays import Array, VectorLike

if TYPE_CHECKING:
    from .._talux import _World

# A dimension's world, body, shape, joint, character and geometry.
W = TypeVar("W")
B = TypeVar("B", bound="Handle[Any]")
S = TypeVar("S", bound="Handle[Any]")
J = TypeVar("J", bound="Handle[Any]")
C = TypeVar("C", bound="Handle[Any]")
G = TypeVar("G")

T = TypeVar("T")
Given = TypeVar("Given")


class Proxy:
    """Something that the extension knows by a noun and an id."""

    __slots__ = ()

    _NOUN: ClassVar[str]
    _id: int

    @property
    def _core(self) -> _World:
        raise NotImplementedError

    def _get(self, name: str) -> Any:
        return self._core.get(self._NOUN, self._id, name)

    def _call(self, name: str, /, *arguments: object, **options: object) -> Any:
        return self._core.call(self._NOUN, self._id, name, *arguments, **options)


class Reading(Generic[T]):
    """An attribute that the engine gives.

    `name` is the engine's name for it, if that differs. `record` makes an object of a tuple that is not `None`.
    """

    def __init__(self, doc: str, *, name: str | None = None, record: Callable[..., Any] | None = None) -> None:
        self.__doc__ = doc
        self._name = name or ""
        self._record = record

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = self._name or name

    @overload
    def __get__(self, proxy: None, owner: type) -> Self: ...
    @overload
    def __get__(self, proxy: Proxy, owner: type) -> T: ...
    def __get__(self, proxy: Proxy | None, owner: type) -> Any:
        if proxy is None:
            return self
        value = proxy._get(self._name)
        return value if self._record is None or value is None else self._record(*value)

    if not TYPE_CHECKING:  # A type checker takes an attribute for read-only if it sees no `__set__`.

        def __set__(self, proxy, value):
            raise AttributeError(f"{self._name} is read-only")


class Setting(Reading[T], Generic[T, Given]):
    """An attribute that is read as a `T`, and may be set to a `Given`."""

    def __set__(self, proxy: Proxy, value: Given) -> None:
        proxy._call("set_" + self._name, value)


Number = Setting[float, float]
Whole = Setting[int, int]
Flag = Setting[bool, bool]
Vector = Setting[Array, VectorLike]


class Handle(Proxy, Generic[W]):
    """Stands for a thing in a world, and keeps that world alive. Handles of the same thing are equal."""

    __slots__ = ("_id", "_restores", "_world")

    def __init__(self, world: Any, id: int) -> None:
        self._world = world
        self._id = id
        self._restores: int = self._world._restores

    @property
    def _live_id(self) -> int:
        """Its id, or that of nothing if a restore has left it behind, since its own may now name another thing."""
        return self._id if self._world._survives(self._NOUN, self._id, self._restores) else 0

    def _get(self, name: str) -> Any:
        return self._world._state.get(self._NOUN, self._live_id, name)

    def _call(self, name: str, /, *arguments: object, **options: object) -> Any:
        return self._world._state.call(self._NOUN, self._live_id, name, *arguments, **options)

    @property
    def world(self) -> W:
        """The world that it is in."""
        return cast(W, self._world)

    @property
    def id(self) -> int:
        """A number that names it in its world, and in any copy or snapshot of that world."""
        return self._id

    exists = Reading[bool]("Whether it has not been destroyed. Once it has, any other use raises `StaleIdError`.")

    def _require(self) -> Self:
        if not self.exists:
            raise StaleIdError(f"the {self._NOUN} has been destroyed, or was never in this world")
        return self

    def destroy(self) -> None:
        """Removes it from its world, with all that belongs to it, and wakes what it held up."""
        self._call("destroy")

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self) or other._world is not self._world:
            return False
        return other._id == self._id and other._live_id == self._live_id

    def __hash__(self) -> int:
        return hash(self._id)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._world, self._live_id)

    def __repr__(self) -> str:
        generation, slot = divmod(self._id, 1 << 32)
        return f"<{type(self).__name__} {slot}v{generation}>"


def id_in(world: object, handle: object, kind: type[Handle[Any]]) -> int:
    """The id of a handle, which must be of this kind and of this world."""
    if not isinstance(handle, Handle) or handle._NOUN != kind._NOUN:
        raise TypeError(f"expected a {kind._NOUN}, but got {type(handle).__name__}")
    if handle._world is not world:
        noun = kind._NOUN
        raise ForeignIdError(f"the {noun} is another world's; in a copy of that, use world.{noun}({noun}.id)")
    return handle._live_id
