"""A Gymnasium vector environment whose rows are spread over actors."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import InvalidArgumentError
from .. import envs as _envs  # noqa: F401  (It registers the tasks.)
from ._actor import Call
from ._checks import positive
from ._shards import SNAPSHOT_INTERVAL, Shards

Array = NDArray[Any]
Info = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Array, Any, Array]):
    """What `gymnasium.make_vec(id, num_envs, **options)` gives for a task of `talux.envs`, bit for bit, on Ray.

    `shards`, `workers`, `snapshot_interval` and `actor_options` are those of `talux.ray.Batch`.
    """

    def __init__(
        self,
        id: str,
        num_envs: int = 1,
        *,
        shards: int | None = None,
        workers: int = 1,
        snapshot_interval: float = SNAPSHOT_INTERVAL,
        actor_options: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        # Another's environment may not repeat its steps exactly, and could then not be resumed.
        if not isinstance(id, str) or gymnasium.spec(id).namespace != "talux":
            raise InvalidArgumentError(f"id must name a task of talux.envs, such as 'talux/LunarLander-v0', not {id!r}")
        self.num_envs = positive("num_envs", num_envs)

        def make(rows: slice) -> Any:
            return gymnasium.make_vec(id, rows.stop - rows.start, workers=workers, **options)

        model = make(slice(0, 1))
        self.metadata, self.render_mode = model.metadata, model.render_mode
        self.single_observation_space = model.single_observation_space
        self.single_action_space = model.single_action_space
        self.observation_space = batch_space(model.single_observation_space, self.num_envs)
        self.action_space = batch_space(model.single_action_space, self.num_envs)
        self._is_seeded = np.zeros(self.num_envs, bool)
        self._shards = Shards(self.num_envs, make, shards, workers, snapshot_interval, actor_options)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        """Resets every environment, or those in `options["reset_mask"]`. With one seed, the k-th gets `seed + k`."""
        seeds = self._seeds(seed)
        mask = self._rows("reset_mask", (options or {}).get("reset_mask", np.ones(self.num_envs, bool)))

        def call(rows: slice) -> Call:
            return Call("reset", kwargs={"seed": seeds[rows], "options": {**(options or {}), "reset_mask": mask[rows]}})

        # An environment that has never had a seed takes one from the system, which a second try would not repeat.
        results = self._shards.each(call, changes=True, save=not self._is_seeded.all())
        self._is_seeded |= mask
        if seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=operator.index(seed))
        observations, infos = zip(*results, strict=True)
        return np.concatenate(observations), self._join(infos)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Takes one action in each environment."""
        actions = self._rows("actions", actions)
        *arrays, infos = zip(*self._shards.each(lambda rows: Call("step", [actions[rows]]), changes=True), strict=True)
        observations, rewards, terminations, truncations = map(np.concatenate, arrays)
        return observations, rewards, terminations, truncations, self._join(infos)

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each environment, if there is a `render_mode`."""
        parts = self._shards.each(lambda _: Call("render"), changes=False)
        return None if parts[0] is None else tuple(picture for part in parts for picture in part)

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the actors."""
        # Gymnasium also closes an environment whose constructor has failed.
        if hasattr(self, "_shards"):
            self._shards.close()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Iterable):
            return [operator.index(seed) + k for k in range(self.num_envs)]
        if len(seeds := list(seed)) != self.num_envs:
            raise InvalidArgumentError(f"seed must be one number or a list of {self.num_envs}, not of {len(seeds)}")
        return seeds

    def _rows(self, name: str, values: ArrayLike) -> Array:
        array = np.asarray(values)
        if array.shape[:1] != (self.num_envs,):
            raise InvalidArgumentError(f"{name} must have {self.num_envs} rows, but its shape is {array.shape}")
        return array

    def _join(self, infos: Sequence[Info]) -> Info:
        """Joins the shards' infos. Where one lacks a key, its rows are blank, and False in the key's mask."""
        joined: Info = {}
        for key, sample in {key: value for info in infos for key, value in info.items()}.items():
            if isinstance(sample, dict):
                joined[key] = self._join([info.get(key, {}) for info in infos])
                continue
            blank = None if sample.dtype == object else 0
            joined[key] = np.full((self.num_envs, *sample.shape[1:]), blank, sample.dtype)
            for rows, info in zip(self._shards.ranges, infos, strict=True):
                if key in info:
                    joined[key][rows] = info[key]
        return joined
