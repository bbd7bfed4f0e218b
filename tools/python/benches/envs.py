"""Measures `talux.envs` beside Gymnasium's own tasks and other engines, and prints the tables of docs/gymnasium.md.

pip install "./tools/python[gymnasium]" box2d pygame-ce envpool pymunk jax2d chex
python tools/python/benches/envs.py speed
python tools/python/benches/envs.py scores

A peer that is not installed is left out.
"""

import argparse
import itertools
import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
import talux.envs  # noqa: F401
from bare_walker import jax2d_walkers, pymunk_walker

BATCH = 1024
TASKS = ["LunarLander", "BipedalWalker"]
TALUX, ORIGINAL = "talux/{}-v0", "{}-v3"

# Takes one step with the next random actions, and returns how many environments did.
Stepper = Callable[[], int]


def random_actions(task: str, shape: tuple[int, ...]) -> "itertools.cycle[Any]":
    random, shape = np.random.default_rng(0), (997, *shape)
    if task == "LunarLander":
        return itertools.cycle(random.integers(0, 4, shape))
    return itertools.cycle(random.uniform(-1, 1, (*shape, 4)).astype(np.float32))


def single(name: str, task: str) -> Stepper:
    env, actions = gymnasium.make(name.format(task)), random_actions(task, ())
    env.reset(seed=0)

    def step() -> int:
        _, _, terminated, truncated, _ = env.step(next(actions))
        if terminated or truncated:
            env.reset()
        return 1

    return step


def stepper_of(envs: Any, task: str) -> Stepper:
    actions = random_actions(task, (BATCH,))
    return lambda: len(envs.step(next(actions))[1])


def vector(name: str, task: str) -> Stepper:
    envs = gymnasium.make_vec(name.format(task), BATCH)
    envs.reset(seed=0)
    return stepper_of(envs, task)


def pool(task: str) -> Stepper:
    import envpool

    envs = envpool.make_gymnasium(ORIGINAL.format(task), num_envs=BATCH, num_threads=1, seed=0)
    envs.reset()
    return stepper_of(envs, task)


def bare(make: Callable[..., Stepper], shape: tuple[int, ...], task: str) -> Stepper | None:
    return make(random_actions(task, shape)) if task == "BipedalWalker" else None


# The first is what the others are compared with.
RUNNERS: dict[str, Callable[[str], Stepper | None]] = {
    "Gymnasium on pybox2d, `make`": partial(single, ORIGINAL),
    "Gymnasium on pybox2d, `make_vec`": partial(vector, ORIGINAL),
    "Talux, `make`": partial(single, TALUX),
    "Talux, `make_vec`": partial(vector, TALUX),
    "EnvPool": pool,
    "pymunk, physics alone": partial(bare, pymunk_walker, ()),
    "jax2d, physics alone": partial(bare, jax2d_walkers, (BATCH,)),
}


def rate(step: Stepper, seconds: float) -> float:
    """Steps of one environment in a second of CPU time, over at least so many seconds."""
    # Reading the clock is a call into the system, so a quick stepper takes many steps for each.
    repeats = 100 if step() == 1 else 1
    start, steps = time.process_time(), 0
    while (elapsed := time.process_time() - start) < seconds:
        steps += sum(step() for _ in range(repeats))
    return steps / elapsed


def speed(seconds: float) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| Steps a second | Lander | Ratio | Walker | Ratio |\n|---|--:|--:|--:|--:|")
    first: dict[str, float] = {}
    for label, runner in RUNNERS.items():
        try:
            cells = [cell(runner(task), seconds, first, task) for task in TASKS]
        except (ImportError, gymnasium.error.DependencyNotInstalled) as error:
            cells = [f"{error} | ", " | "]
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def cell(step: Stepper | None, seconds: float, first: dict[str, float], task: str) -> str:
    if step is None:
        return " | "
    # This compiles what has to be, and lets the episodes fall out of step with each other.
    rate(step, seconds / 2)
    measured = rate(step, seconds)
    return f"{float(f'{measured:.3g}'):,.0f} | {measured / first.setdefault(task, measured):.1f}"


def score(env: gymnasium.Env[Any, Any], seed: int) -> tuple[float, bool]:
    """What Gymnasium's heuristic earns in one episode, and whether it crashes or falls."""
    from gymnasium.envs.box2d import bipedal_walker, lunar_lander

    is_lander = hasattr(env.unwrapped, "continuous")
    pilot = (
        partial(lunar_lander.heuristic, env) if is_lander else bipedal_walker.BipedalWalkerHeuristics().step_heuristic
    )
    (observation, _), total = env.reset(seed=seed), 0.0
    while True:
        observation, reward, terminated, truncated, _ = env.step(pilot(observation))
        total += float(reward)
        if terminated or truncated:
            return total, reward == -100


def scores(episodes: int) -> None:
    print("| Task | Talux | Original | Failures: Talux | Original |\n|---|--:|--:|--:|--:|")
    variants: list[tuple[str, dict[str, Any]]] = [
        ("LunarLander", {}),
        ("LunarLanderContinuous", {}),
        ("LunarLander", {"enable_wind": True}),
        ("BipedalWalker", {}),
        ("BipedalWalkerHardcore", {}),
    ]
    for task, options in variants:
        envs = [gymnasium.make(name.format(task), **options) for name in (TALUX, ORIGINAL)]
        results = [np.array([score(env, seed) for seed in range(episodes)]).T for env in envs]
        means = [f"{totals.mean():.0f} ± {totals.std(ddof=1) / episodes**0.5:.0f}" for totals, _ in results]
        failures = [f"{failed.mean():.0%}" for _, failed in results]
        print(f"| {', '.join([task, *options])} | {' | '.join(means + failures)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=["speed", "scores"])
    parser.add_argument("--seconds", type=float, default=2.0, help="of CPU time for each figure of speed")
    parser.add_argument("--episodes", type=int, default=500, help="for each score")
    arguments = parser.parse_args()
    if arguments.table == "speed":
        speed(arguments.seconds)
    else:
        scores(arguments.episodes)
