"""The lunar lander."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike

from .._talux import Tasks
from ..errors import InvalidArgumentError
from ._core import Floats, Options, shaped
from ._single import Single
from ._vector import Vector

# The throttles of the main engine and of the side engines, for each discrete action.
_FIRINGS = np.array([[0, 0], [0, -1], [1, 0], [0, 1]], np.float32)


@dataclass(frozen=True)
class _Lander:
    continuous: bool
    gravity: float
    wind: tuple[float, float] | None

    def observation_space(self) -> spaces.Box:
        motion = np.array([2.5, 2.5, 10, 10, math.tau, 10])
        return spaces.Box(np.append(-motion, [0, 0]).astype(np.float32), np.append(motion, [1, 1]).astype(np.float32))

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (2,)) if self.continuous else spaces.Discrete(len(_FIRINGS))

    def throttles(self, actions: ArrayLike, batch: tuple[int, ...]) -> Floats:
        if self.continuous:
            return shaped(np.asarray(actions, np.float32), (*batch, 2))
        choices = shaped(np.asarray(actions), batch)
        # Any other integer has a bit set above the lowest two.
        if choices.dtype.kind not in "iu" or np.count_nonzero(choices >> 2):
            raise InvalidArgumentError(f"an action must be an integer from 0 to 3, not {choices!s}")
        return _FIRINGS.take(choices.astype(np.intp, copy=False), axis=0)

    def create(self, options: Options) -> Tasks:
        return Tasks.lander(self.gravity, self.wind, options)


class LunarLander(Single):
    """Bring a craft to rest on the pad, with little fuel. A score of 200 solves it.

    Args:
        render_mode: `"rgb_array"`, for `render` to give pictures.
        continuous: Whether an action is the throttles of the main engine and of the side engines. Otherwise it is 0 to
            coast, 1 to turn left, 2 for the main engine or 3 to turn right.
        gravity: In m/s², above -12 and below 0.
        enable_wind: Whether gusts push and twist the craft while it flies.
        wind_power: Their greatest force, in newtons. Up to 20 is usual.
        turbulence_power: Their greatest torque, in N·m. Up to 2 is usual.
    """

    def __init__(
        self,
        render_mode: str | None = None,
        continuous: bool = False,
        gravity: float = -10.0,
        enable_wind: bool = False,
        wind_power: float = 15.0,
        turbulence_power: float = 1.5,
    ) -> None:
        self._task = _Lander(continuous, gravity, (wind_power, turbulence_power) if enable_wind else None)
        super().__init__(self._task, render_mode)

    @property
    def continuous(self) -> bool:
        """Whether an action is two throttles."""
        return self._task.continuous


class LunarLanderVector(Vector):
    """Many of `LunarLander`, whose options it takes too.

    Args:
        num_envs: How many.
        max_episode_steps: After how many steps an episode is truncated, or `None` for never.
        autoreset_mode: When an environment whose episode is over begins the next.
        workers: How many threads a call may keep busy. It changes no result.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        continuous: bool = False,
        gravity: float = -10.0,
        enable_wind: bool = False,
        wind_power: float = 15.0,
        turbulence_power: float = 1.5,
        max_episode_steps: int | None = 1000,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        workers: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self._task = _Lander(continuous, gravity, (wind_power, turbulence_power) if enable_wind else None)
        super().__init__(self._task, num_envs, max_episode_steps, autoreset_mode, workers, render_mode)

    @property
    def continuous(self) -> bool:
        """Whether an action is two throttles."""
        return self._task.continuous
