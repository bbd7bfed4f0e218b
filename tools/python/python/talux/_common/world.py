"""The world."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, Generic, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InvalidArgumentError, StaleIdError
from .arrays import VectorLike, rows
from .bodies import Bodies
from .handle import B, C, G, J, S, Vector
from .joining import Joining
from .options import BodiesOptions, BodyOptions, CharacterOptions, RenderOptions, WorldOptions
from .queries import Queries
from .records import Backend, Contact, ContactPoint, Event, Hit
from .settings import Settings
from .stepping import USUAL_DT, USUAL_SUBSTEPS


class BaseWorld(Queries[B, S, G], Joining[B, J], Generic[B, S, J, C, G]):
    """Bodies, their shapes and joints, and all that is needed to step them."""

    _Character: type[C]
    _names_kept = 0

    gravity = Vector("The acceleration of free fall. Changing it wakes the bodies that feel it.")

    def __init__(
        self,
        *,
        dt: float = USUAL_DT,
        substeps: int = USUAL_SUBSTEPS,
        workers: int = 1,
        backend: Backend = "auto",
        length_unit: float = 1.0,
        **settings: Unpack[WorldOptions],
    ) -> None:
        """An empty world.

        Args:
            dt: The seconds that a step lasts, unless it is told otherwise.
            substeps: The equal parts of a step. More make stacks and mechanisms stiffer.
            workers: How many threads a step may keep busy. No result depends on it.
            backend: The CPU's instructions to use. No result depends on it.
            length_unit: How many of your units of length make a metre, such as 100 for pixels of 1 cm.
            **settings: Attributes of `Settings`, such as `gravity` and `sleep`.
        """
        self._start(self._CORE(length_unit), dt, substeps)
        self._set_step(dt, substeps)
        self.workers, self.backend = workers, backend
        for name, value in settings.items():
            if name not in WorldOptions.__optional_keys__:
                raise TypeError(f"unexpected keyword argument {name!r}")
            self._call("set_" + name, value)

    @property
    def settings(self) -> Settings:
        """How it behaves. Setting an attribute of this changes the world."""
        return Settings(self)

    def step(self, dt: float | None = None, substeps: int | None = None, *, steps: int = 1) -> None:
        """Advances it by `steps` steps of `dt` seconds. Other threads run meanwhile, and Ctrl-C stops it between steps.

        Forces that were applied act in the first of the steps, and `events` gives those of the last.
        """
        self._state.step(*self._timing(dt, substeps), steps)

    def update_contacts(self) -> None:
        """Brings contacts and events up to date with the bodies' poses, and moves nothing."""
        self._call("update_contacts")

    def stabilize(self, dt: float | None = None, substeps: int | None = None) -> None:
        """Takes a step in which nothing moves, so that contacts and joints come to bear their loads."""
        self._call("stabilize", *self._timing(dt, substeps))

    @property
    def ground(self) -> B:
        """The built-in static body at the origin, for shapes and joints that belong to the world itself."""
        return self._Body(self, self._get("ground"))

    def create_body(self, *geometries: G, name: str | None = None, **options: Unpack[BodyOptions]) -> B:
        """Adds a body with a shape of each geometry. It is dynamic unless it is given another `type`.

        The keywords are the attributes of `Body`, such as `position` and `velocity`, and those of `Shape`, such as
        `density` and `friction`, which all of these shapes get. `asleep=True` starts it asleep.
        """
        _check_name(name)
        body = self._Body(self, int(self._call("create_body", geometries, **options)[0]))
        self._name(body.id, name)
        return body

    def create_bodies(self, poses: ArrayLike, *geometries: G, **options: Unpack[BodiesOptions]) -> Bodies[B]:
        """Adds a body, as `create_body` does, at each row of `poses`. Each keyword has one value for them all."""
        if np.ndim(options.get("velocity", ())) > 1:
            raise InvalidArgumentError("velocity: it is one for all; for one each, set `velocities` of the result")
        poses = rows("poses", poses, self._LAYOUT.pose[0])
        return Bodies._of(self, self._call("create_bodies", geometries, poses, **options))

    def create_character(self, position: VectorLike, **options: Unpack[CharacterOptions]) -> C:
        """Adds a character with its feet at `position`. The keywords are its size, and attributes of `Character`."""
        return self._Character(self, self._call("create_character", position, **options))

    def _name(self, id: int, name: str | None) -> None:
        _check_name(name)
        if name is None:
            self._names.pop(id, None)
        else:
            self._names[id] = name
            # The names of destroyed bodies are dropped whenever there are twice as many, so each costs the same.
            if len(self._names) > 2 * self._names_kept:
                self._names = {body.id: name for body, name in self._named()}
                self._names_kept = len(self._names)

    def _named(self) -> list[tuple[B, str]]:
        named = [(self._Body(self, id), name) for id, name in list(self._names.items())]
        return [(body, name) for body, name in named if body.exists]

    @property
    def names(self) -> dict[str, B]:
        """The bodies that have names. Of several with one name, it has the first."""
        names: dict[str, B] = {}
        for body, name in self._named():
            names.setdefault(name, body)
        return names

    def body(self, key: int | str) -> B:
        """The body that has this id or this name."""
        if not isinstance(key, str):
            return self._Body(self, _id(key))._require()
        named = [self._Body(self, id) for id, name in list(self._names.items()) if name == key]
        found = [body for body in named if body.exists]
        if not found:
            raise StaleIdError(f"no body is named {key!r}")
        if len(found) > 1:
            raise InvalidArgumentError(f"{len(found)} bodies are named {key!r}")
        return found[0]

    def shape(self, id: int) -> S:
        """The shape that has this id."""
        return self._Shape(self, _id(id))._require()

    def joint(self, id: int) -> J:
        """The joint that has this id."""
        return self._Joint(self, _id(id))._require()

    def character(self, id: int) -> C:
        """The character that has this id."""
        return self._Character(self, _id(id))._require()

    @property
    def bodies(self) -> Bodies[B]:
        """Every body but the ground. Until one is destroyed, they are in the order in which they were made."""
        return Bodies._of(self, self._get("bodies"))

    @property
    def moved_bodies(self) -> Bodies[B]:
        """The bodies that the last step may have moved."""
        return Bodies._of(self, self._get("moved_bodies"))

    @property
    def shapes(self) -> list[S]:
        """Every shape."""
        return [self._Shape(self, id) for id in self._get("shapes")]

    @property
    def joints(self) -> list[J]:
        """Every joint."""
        return [self._Joint(self, id) for id in self._get("joints")]

    @property
    def characters(self) -> list[C]:
        """Every character."""
        return [self._Character(self, id) for id in self._get("characters")]

    def counters(self) -> dict[str, int]:
        """Counts its bodies, contacts, islands, bytes and so on."""
        return dict(self._get("counters"))

    def _contact(self, shapes: Sequence[int], bodies: Sequence[int], points: Any, *rest: Any) -> Contact[B, S]:
        return Contact(
            (self._Shape(self, shapes[0]), self._Shape(self, shapes[1])),
            (self._Body(self, bodies[0]), self._Body(self, bodies[1])),
            tuple(ContactPoint(*point) for point in points),
            *rest,
        )

    def contacts(self) -> list[Contact[B, S]]:
        """Every contact, awake or asleep."""
        return [self._contact(*contact) for contact in self._get("contacts")]

    def _event(self, kind: Any, parties: Sequence[tuple[int, int, int, int]], more: Any) -> Event[B, S, J, C]:
        return Event(
            kind,
            shapes=tuple(self._Shape(self, shape) for shape, *_ in parties if shape),
            bodies=tuple(self._Body(self, body) for _, body, *_ in parties if body),
            shape_user_data=tuple(data for shape, _, data, _ in parties if shape),
            body_user_data=tuple(data for _, body, _, data in parties if body),
            hit=Hit(*more) if kind == "hit" else None,
            joint=self._Joint(self, more[0]) if kind == "joint_break" else None,
            joint_user_data=more[1] if kind == "joint_break" else None,
            character=self._Character(self, more) if kind == "crush" else None,
        )

    def events(self) -> list[Event[B, S, J, C]]:
        """What the last step, and the edits just before it, brought about, in the same order on every machine."""
        return [self._event(*event) for event in self._get("events")]

    def explode(self, center: VectorLike, radius: float, impulse: float, *, falloff: float = 0, mask: int = ~0) -> None:
        """Pushes each shape within `radius` away from `center`, by `impulse` for each metre or m² that it shows.

        The impulse fades to nothing over the distance `falloff` past the radius.
        """
        self._call("explode", center, radius, impulse, falloff, mask)

    def clear(self) -> None:
        """Destroys all that it holds. The ground and the settings stay."""
        self._call("clear")
        self._names = {}

    def render(self, **options: Unpack[RenderOptions]) -> NDArray[np.uint8]:
        """A picture of it, of the shape (height, width, 3). The keywords are those of `RenderOptions`."""
        return self._state.render(**options)

    def png(self, **options: Unpack[RenderOptions]) -> bytes:
        """The same picture, as the contents of a PNG file."""
        return self._state.png(**options)

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        return self.png()

    def __repr__(self) -> str:
        return f"<{self.dimensions}D {type(self).__name__} bodies={len(self.bodies)} step_count={self.step_count}>"


def _check_name(name: object) -> None:
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name: expected a string, but got {type(name).__name__}")


def _id(given: int) -> int:
    """An id as a plain number. One that is out of range is the id of nothing."""
    id = operator.index(given)
    return id if 0 <= id < 1 << 64 else 0
