"""What the single and the vector environments have in common."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from .._talux import Tasks
from ..errors import InvalidArgumentError

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Frame: TypeAlias = NDArray[np.uint8]

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 50}

# The most environments, steps of an episode or workers that the extension module can be asked for.
_MOST = 2**31 - 1


class Options(NamedTuple):
    """What the extension module takes for either task."""

    environments: int
    autoreset: str
    time_limit: int | None
    workers: int


class Task(Protocol):
    """A task with its options."""

    def observation_space(self) -> spaces.Space[Any]: ...

    def action_space(self) -> spaces.Space[Any]: ...

    def throttles(self, actions: ArrayLike, batch: tuple[int, ...]) -> Floats:
        """Turns actions into the extension module's. `batch` is the shape of the array of environments."""

    def create(self, options: Options) -> Tasks: ...


def shaped(actions: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    if actions.shape != shape:
        raise InvalidArgumentError(f"the actions must have the shape {shape}, not {actions.shape}")
    return actions


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise InvalidArgumentError(f"render_mode must be None or 'rgb_array', not {mode!r}")
    return mode


def _counted(name: str, value: int) -> int:
    if not 1 <= operator.index(value) <= _MOST:
        raise InvalidArgumentError(f"{name} must be from 1 to {_MOST}, not {value}")
    return operator.index(value)


class Core:
    """The extension module's environments, made so that they can be pickled and are never used before a reset."""

    def __init__(self, task: Task, count: int, autoreset: AutoresetMode, time_limit: int | None, workers: int) -> None:
        if time_limit is not None:
            time_limit = _counted("max_episode_steps", time_limit)
        self._task = task
        self._options = Options(_counted("num_envs", count), autoreset.value, time_limit, _counted("workers", workers))
        self._native = task.create(self._options)
        self._has_begun = False

    def reset(self, generators: Sequence[np.random.PCG64 | None], mask: list[bool]) -> Floats:
        """Resets the environments of the mask. One that is given no generator goes on with its own."""
        if not self._has_begun:
            if not all(mask):
                raise ResetNeeded("The first reset must be of all the environments.")
            generators = [generator or np.random.PCG64() for generator in generators]
        states = (None if generator is None else generator.state["state"] for generator in generators)
        seeds = [None if state is None else (state["state"], state["inc"]) for state in states]
        observations = self._native.reset(seeds, mask)
        self._has_begun = True
        return observations

    def step(
        self, actions: ArrayLike, batch: tuple[int, ...]
    ) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Floats]:
        return self._begun().step(self._task.throttles(actions, batch).ravel())

    def render(self, index: int) -> Frame:
        return self._begun().render(index)

    def _begun(self) -> Tasks:
        if not self._has_begun:
            raise ResetNeeded("Call reset() first.")
        return self._native

    def __getstate__(self) -> dict[str, Any]:
        saved = self._native.save() if self._has_begun else None
        return {"task": self._task, "options": tuple(self._options), "saved": saved}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._task, self._options = state["task"], Options(*state["options"])
        self._native = self._task.create(self._options)
        self._has_begun = state["saved"] is not None
        if self._has_begun:
            self._native.load(state["saved"])
