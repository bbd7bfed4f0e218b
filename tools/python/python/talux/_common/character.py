"""Characters."""

from typing import Generic, cast

from .arrays import Array
from .handle import B, Handle, Number, Reading, S, Setting, Vector, W
from .records import CharacterContact, Ground


class BaseCharacter(Handle[W], Generic[W, B, S]):
    """An upright capsule that walks, climbs steps, rides platforms and pushes bodies."""

    __slots__ = ()

    _NOUN = "character"

    position = Reading[Array]("Where its feet are. To move it, set its body's position.")
    velocity = Vector("Its velocity in the world, with what it has from its ground. Set it for a blow or a dash.")
    up = Vector("The direction that is up to it. Once this has been set, it falls the opposite way.")
    max_slope = Number("The steepest ground that it stands on, in radians. Default: π/4.")
    step_height = Number("The highest ledge that it walks onto. Default: 0.35 m.")
    snap_distance = Number("How far the ground may fall away in a step before it loses its footing. Default: 0.35 m.")
    acceleration = Number("How fast it reaches its walking speed on the ground. Default: 60 m/s².")
    air_acceleration = Number("The same in the air. Default: 20 m/s².")
    gravity_scale = Number("The share of gravity that it feels. Default: 1.")
    gravity = Setting[float | None, float | None]("The acceleration of its fall, if not that of the world's gravity.")
    mass = Number("What it weighs on a dynamic body. Default: 2 kg.")
    push_force = Number("The greatest force with which it pushes a dynamic body. Default: 30 N.")

    @property
    def body(self) -> B:
        """Its kinematic body, whose origin is at its feet."""
        return cast(B, self._world._Body(self._world, self._get("body")))

    @property
    def shape(self) -> S:
        """Its shape, which events and queries name."""
        return cast(S, self._world._Shape(self._world, self._get("shape")))

    @property
    def ground(self) -> Ground[B, S] | None:
        """What the last step left it standing on, or `None` in the air."""
        ground = self._get("ground")
        return None if ground is None else self._world._record(Ground, ground)

    @property
    def crushed_by(self) -> S | None:
        """The shape that pinned it in the last step, where it had no room to give way."""
        id = self._get("crushed_by")
        return None if id is None else self._world._Shape(self._world, id)

    def contacts(self) -> list[CharacterContact[B, S]]:
        """The ground, walls and ceilings that it touched in the last step."""
        return [self._world._record(CharacterContact, contact) for contact in self._get("contacts")]

    def jump(self, speed: float) -> None:
        """Leaves the ground at this upward speed. It works in the air too, so look at `ground` first."""
        self._call("jump", speed)

    def set_size(self, radius: float, height: float) -> None:
        """Changes its size, as for crouching. Its feet stay where they are."""
        self._call("set_size", radius, height)

    def reset_up(self) -> None:
        """Makes +y its up again, and lets it fall whichever way the world's gravity points."""
        self._call("reset_up")
