"""The bipedal walker."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike

from .._talux import Tasks
from ._core import Floats, Options, shaped
from ._single import Single
from ._vector import Vector


@dataclass(frozen=True)
class _Walker:
    hardcore: bool

    def observation_space(self) -> spaces.Box:
        angle, speed, contact, ray = (-math.pi, math.pi), (-5, 5), (0, 5), (-1, 1)
        leg = [angle, speed, angle, speed, contact]
        low, high = np.array([angle, speed, speed, speed, *leg, *leg, *[ray] * 10], np.float32).T
        return spaces.Box(low, high)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (4,))

    def throttles(self, actions: ArrayLike, batch: tuple[int, ...]) -> Floats:
        return shaped(np.asarray(actions, np.float32), (*batch, 4))

    def create(self, options: Options) -> Tasks:
        return Tasks.walker(bool(self.hardcore), options)


class BipedalWalker(Single):
    """Walk to the far end of the terrain, with little torque and a level hull. A score of 300 solves it.

    An action is the throttles of the first leg's hip and knee, and then of the second's.

    Args:
        render_mode: `"rgb_array"`, for `render` to give pictures.
        hardcore: Whether the terrain has stumps, stairs and pits.
    """

    def __init__(self, render_mode: str | None = None, hardcore: bool = False) -> None:
        super().__init__(_Walker(hardcore), render_mode)


class BipedalWalkerVector(Vector):
    """Many of `BipedalWalker`, whose options it takes too. The others are those of `LunarLanderVector`."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        hardcore: bool = False,
        max_episode_steps: int | None = 1600,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        workers: int = 1,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(_Walker(hardcore), num_envs, max_episode_steps, autoreset_mode, workers, render_mode)
