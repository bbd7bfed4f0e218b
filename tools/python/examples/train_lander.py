"""Trains the lunar lander with Stable-Baselines3's PPO until it lands, which takes about a minute on one core.

pip install "./tools/python[gymnasium]" stable-baselines3
python tools/python/examples/train_lander.py lander.zip
"""

import argparse
from typing import Any, NoReturn

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv
from talux.envs import LunarLanderVector

SOLVED = 200
STEPS_BETWEEN_TRIALS = 2**16
MOST_STEPS = 5_000_000


class Landers(VecEnv):
    """Talux's vector environment, behind the interface that Stable-Baselines3 has for them."""

    def __init__(self, count: int) -> None:
        self.envs = LunarLanderVector(count, autoreset_mode=AutoresetMode.SAME_STEP)
        super().__init__(count, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        observations, _ = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[NDArray[np.float32], NDArray[np.float64], NDArray[np.bool_], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(terminated | truncated):
            infos[row] = {"terminal_observation": info["final_obs"][row], "TimeLimit.truncated": not terminated[row]}
        # The value network learns far sooner from returns of about one.
        return observations, rewards / 100, terminated | truncated, infos

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def set_attr(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("the environments of a batch are not objects")

    env_method = set_attr

    def close(self) -> None:
        self.envs.close()


def trial(model: PPO, envs: gymnasium.vector.VectorEnv[Any, Any, Any]) -> tuple[float, float]:
    """The mean score of one episode in each environment, and the share of those that end at rest."""
    observations, _ = envs.reset(seed=1_000_000)
    scores, is_flying, landings = np.zeros(envs.num_envs), np.ones(envs.num_envs, np.bool_), 0
    while is_flying.any():
        observations, rewards, terminated, truncated, _ = envs.step(model.predict(observations, deterministic=True)[0])
        scores += rewards * is_flying
        landings += np.count_nonzero(is_flying & terminated & (rewards > 0))
        is_flying &= ~(terminated | truncated)
    return scores.mean(), landings / envs.num_envs


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the lunar lander until it lands.")
    parser.add_argument("file", help="where to save the agent, for PPO.load")
    file = parser.parse_args().file

    torch.set_num_threads(1)
    settings: dict[str, Any] = {"n_steps": 128, "batch_size": 1024, "n_epochs": 4, "learning_rate": 2e-3}
    model = PPO(
        "MlpPolicy", Landers(128), gamma=0.997, gae_lambda=0.97, ent_coef=0.01, seed=0, device="cpu", **settings
    )
    testers = gymnasium.make_vec("talux/LunarLander-v0", num_envs=100)
    while model.num_timesteps < MOST_STEPS:
        model.learn(STEPS_BETWEEN_TRIALS, reset_num_timesteps=False)
        score, landed = trial(model, testers)
        print(f"{model.num_timesteps:9,} steps: scores {score:4.0f}, and lands {landed:.0%} of the time", flush=True)
        if score >= SOLVED and landed >= 0.9:
            model.save(file)
            return
    raise SystemExit("It has not learnt to land.")


if __name__ == "__main__":
    main()
