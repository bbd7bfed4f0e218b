"""One environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike

from ._core import METADATA, Core, Floats, Frame, Task, checked_render_mode


class Single(gymnasium.Env[Floats, Any]):
    """A batch of one, with no time limit: `gymnasium.make` adds that."""

    metadata = METADATA

    def __init__(self, task: Task, render_mode: str | None) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = task.observation_space()
        self.action_space = task.action_space()
        self._core = Core(task, 1, AutoresetMode.DISABLED, time_limit=None, workers=1)
        self._seeded_from: np.random.Generator | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """Begins an episode. With no seed, the random numbers go on from the last one."""
        super().reset(seed=seed)
        return self._core.reset([self._new_generator()], [True])[0], {}

    def _new_generator(self) -> np.random.PCG64 | None:
        """Takes over the numbers of `np_random`, if that is new."""
        if self.np_random is self._seeded_from:
            return None
        self._seeded_from = self.np_random
        source = self.np_random.bit_generator
        if not isinstance(source, np.random.PCG64):
            return np.random.PCG64(source.random_raw(2))
        generator = np.random.PCG64(0)
        # Whoever else draws from `np_random` must not get the same numbers.
        generator.state, source.state = source.state, source.jumped().state
        return generator

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """Advances by a fiftieth of a second."""
        observations, rewards, terminated, _, _ = self._core.step(action, ())
        return observations[0], rewards.item(), terminated.item(), False, {}

    def render(self) -> Frame | None:
        """A picture of 400 rows and 600 columns, if `render_mode` is `"rgb_array"`."""
        if self.render_mode is None:
            gymnasium.logger.warn('There is nothing to render: make the environment with render_mode="rgb_array".')
            return None
        return self._core.render(0)
