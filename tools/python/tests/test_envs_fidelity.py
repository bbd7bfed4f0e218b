"""The environments beside Gymnasium's own, which run on Box2D."""

from functools import partial

import gymnasium
import numpy as np
import pytest
import talux.envs  # noqa: F401
from gymnasium.envs.box2d.bipedal_walker import BipedalWalkerHeuristics
from gymnasium.envs.box2d.lunar_lander import heuristic
from numpy.testing import assert_allclose

TASKS = ["LunarLander", "LunarLanderContinuous", "BipedalWalker", "BipedalWalkerHardcore"]


def both(task, **options):
    return gymnasium.make(f"talux/{task}-v0", **options), gymnasium.make(f"{task}-v3", **options)


@pytest.mark.parametrize("task", TASKS)
def test_the_spaces_and_limits_are_the_originals(task):
    ours, original = both(task)
    assert (ours.observation_space, ours.action_space) == (original.observation_space, original.action_space)
    assert ours.spec.max_episode_steps == original.spec.max_episode_steps
    assert ours.spec.reward_threshold == original.spec.reward_threshold


@pytest.mark.parametrize("task", TASKS[:2])
@pytest.mark.parametrize("options", [{}, {"enable_wind": True, "gravity": -5.0, "turbulence_power": 2.0}])
def test_a_seed_gives_the_originals_flight(task, options):
    ours, original = both(task, **options)
    for seed in range(5):
        assert_allclose(ours.reset(seed=seed)[0], original.reset(seed=seed)[0], atol=0.01)
        ours.action_space.seed(seed)
        scores = np.zeros(2)
        for _ in range(40):
            action = ours.action_space.sample()
            steps = ours.step(action), original.step(action)
            assert_allclose(steps[0][0], steps[1][0], atol=0.05)
            scores += [step[1] for step in steps]
        assert scores[0] == pytest.approx(scores[1], abs=4)


def descend(env, seed, speed):
    """The length and the last reward of an episode in which the craft sinks no faster than `speed`, in m/s."""
    observation, _ = env.reset(seed=seed)
    for number in range(1000):
        x, _, speed_x, speed_y, angle, spin, *feet = observation
        turn = (np.clip(x / 2 + speed_x, -0.4, 0.4) - angle) / 2 - spin
        action = 0 if any(feet) else 2 if speed_y * 7.5 < -speed else 3 if turn < -0.05 else 1 if turn > 0.05 else 0
        observation, reward, terminated, _, _ = env.step(action)
        if terminated:
            return number, reward
    pytest.fail("the episode did not end")


def test_the_legs_take_a_gentle_landing_and_not_a_hard_one_as_the_originals_do():
    for env in both("LunarLander"):
        assert [descend(env, seed, 1)[1] for seed in range(5)] == [100] * 5
        assert [descend(env, seed, 4)[1] for seed in range(5)] == [-100] * 5


def test_a_lander_that_falls_crashes_when_the_original_does():
    ours, original = (np.array([descend(env, seed, np.inf) for seed in range(20)]) for env in both("LunarLander"))
    assert (ours[:, 1] == -100).all()
    assert np.median(abs(ours[:, 0] - original[:, 0])) <= 1


def walker_pilot(_):
    return BipedalWalkerHeuristics().step_heuristic


def walk(env, seed):
    """The heuristic's observations and rewards, with the actions that led to them."""
    (observation, _), pilot, is_over = env.reset(seed=seed), walker_pilot(env), False
    while not is_over:
        action = pilot(observation).copy()
        observation, reward, terminated, truncated, _ = env.step(action)
        is_over = terminated or truncated
        yield action, observation, reward


@pytest.mark.parametrize("task", TASKS[2:])
def test_the_lidar_sees_the_originals_terrain_from_wherever_the_rewards_say_that_the_hull_is(task):
    from Box2D import b2RayCastCallback

    class Nearest(b2RayCastCallback):
        fraction = 1.0

        def ReportFixture(self, fixture, point, normal, fraction):  # noqa: N802
            if not fixture.filterData.categoryBits & 1:
                return -1
            self.fraction = fraction
            return fraction

    def cast(start, ray):
        original.unwrapped.world.RayCast(hit := Nearest(), tuple(start), tuple(start + ray))
        return hit.fraction

    ours, original = both(task)
    angles = 0.15 * np.arange(10)
    rays, misses, readings = 160 / 30 * np.stack([np.sin(angles), -np.cos(angles)], axis=1), 0, 0
    for seed in range(6):
        assert_allclose(ours.reset(seed=seed)[0][:14], original.reset(seed=seed)[0][:14], atol=0.02)
        # The reward is the change of this, less the cost of the torques.
        potential = 130 / 30 * (10 * 14 / 30)
        for number, (action, observation, reward) in enumerate(walk(ours, seed)):
            potential += reward + 0.028 * np.abs(action).sum()
            if number % 20 == 0 and reward != -100:
                x = (potential + 5 * abs(observation[0])) * 30 / 130
                y = 20 - 40 * cast(np.array([x, 20]), [0, -40]) + observation[14] * 160 / 30
                expected = [cast(np.array([x, y]), ray) for ray in rays]
                misses += np.count_nonzero(abs(observation[14:] - expected) > 1e-3)
                readings += 10
    # A ray that grazes the ground may hit it or not.
    assert misses <= 0.002 * readings


def mean_score(task, new_pilot, episodes):
    """Over the seeds from zero. Each environment takes the next seed when its episode is over."""
    count = 32
    envs = gymnasium.make_vec(f"talux/{task}-v0", count, autoreset_mode="Disabled")
    seeds, pilots, total = np.arange(count), [new_pilot(envs) for _ in range(count)], 0.0
    observations, _ = envs.reset(seed=0)
    while (seeds < episodes).any():
        actions = [pilot(observation) for pilot, observation in zip(pilots, observations.tolist(), strict=True)]
        observations, rewards, terminated, truncated, _ = envs.step(actions)
        total += rewards[seeds < episodes].sum()
        if (is_over := terminated | truncated).any():
            for row in np.flatnonzero(is_over):
                seeds[row], pilots[row] = seeds.max() + 1, new_pilot(envs)
            observations, _ = envs.reset(seed=seeds.tolist(), options={"reset_mask": is_over})
    return total / episodes


# The originals take minutes over these seeds. Their scores are from `benches/envs.py scores`, with Gymnasium 1.4.0.
@pytest.mark.parametrize(
    ("task", "new_pilot", "original"),
    [("LunarLander", lambda envs: partial(heuristic, envs), 238.7), ("BipedalWalker", walker_pilot, 47.2)],
)
def test_gymnasiums_heuristic_scores_as_it_does_on_the_original(task, new_pilot, original):
    assert mean_score(task, new_pilot, 500) == pytest.approx(original, abs=30)
