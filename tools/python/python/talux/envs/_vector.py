"""Many environments on one batch of worlds."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..errors import InvalidArgumentError
from ._core import METADATA, Core, Flags, Floats, Frame, Task, checked_render_mode


class Vector(VectorEnv[Floats, Any, NDArray[Any]]):
    """It gives what a `SyncVectorEnv` of single environments gives, bit for bit."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        task: Task,
        num_envs: int,
        max_episode_steps: int | None,
        autoreset_mode: AutoresetMode | str,
        workers: int,
        render_mode: str | None,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = checked_render_mode(render_mode)
        # To `gymnasium.make`, -1 is no limit.
        time_limit = None if max_episode_steps == -1 else max_episode_steps
        self._core = Core(task, num_envs, self.autoreset_mode, time_limit, workers)
        self.num_envs = operator.index(num_envs)
        self.single_observation_space = task.observation_space()
        self.single_action_space = task.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        # Those that wait for a reset, which happens only when autoreset is disabled.
        self._waiting: Flags = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Begins new episodes, and returns the observations of all the environments.

        Args:
            seed: One for each environment, or the first of consecutive ones. An environment that is given `None` goes
                on with its own random numbers.
            options: If this has a `"reset_mask"`, with a bool for each environment, only those are reset.
        """
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise InvalidArgumentError(f"reset_mask must be {self.num_envs} bools, not {mask.dtype} in {mask.shape}")
        generators = [
            np.random.PCG64(seed) if is_chosen and seed is not None else None
            for seed, is_chosen in zip(self._seeds(seed), mask, strict=True)
        ]
        observations = self._core.reset(generators, mask.tolist())
        if seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=operator.index(seed))
        self._waiting &= ~mask
        return observations, {}

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Iterable):
            first = operator.index(seed)
            seed = range(first, first + self.num_envs)
        given = list(seed)
        if len(given) != self.num_envs:
            raise InvalidArgumentError(
                f"there must be a seed for each of {self.num_envs} environments, not {len(given)}"
            )
        if any(seed is not None and operator.index(seed) < 0 for seed in given):
            raise InvalidArgumentError("a seed must not be negative")
        return given

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Advances every environment by a fiftieth of a second, without the GIL. The arrays are new ones."""
        is_manual = self.autoreset_mode is AutoresetMode.DISABLED
        if is_manual and self._waiting.any():
            raise ResetNeeded(
                f"The episode of environment {self._waiting.argmax()} is over, and autoreset is disabled."
            )
        observations, rewards, terminated, truncated, finals = self._core.step(actions, (self.num_envs,))
        if is_manual:
            self._waiting = terminated | truncated
        return observations, rewards, terminated, truncated, _info(finals, terminated | truncated)

    def render(self) -> tuple[Frame, ...] | None:
        """A picture of each environment, if `render_mode` is `"rgb_array"`."""
        if self.render_mode is None:
            gymnasium.logger.warn('There is nothing to render: make the environments with render_mode="rgb_array".')
            return None
        return tuple(self._core.render(index) for index in range(self.num_envs))


def _info(final_observations: Floats, is_over: Flags) -> dict[str, Any]:
    """The last observations of episodes that were reset in the same step, in Gymnasium's form."""
    if len(final_observations) == 0:
        return {}
    column = np.full(len(is_over), None, object)
    for index, observation in zip(np.flatnonzero(is_over), final_observations, strict=True):
        column[index] = observation
    return {"final_obs": column, "_final_obs": is_over, "final_info": {}, "_final_info": is_over.copy()}
