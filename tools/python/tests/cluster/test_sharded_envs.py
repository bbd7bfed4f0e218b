import copy
import pickle

import gymnasium
import numpy as np
import pytest
import talux
import talux.envs
import talux.ray
from gymnasium.utils.env_checker import data_equivalence


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True)


@pytest.mark.parametrize(
    ("task", "mode"), [("talux/LunarLander-v0", "SameStep"), ("talux/BipedalWalkerHardcore-v0", "NextStep")]
)
def test_episodes_are_those_of_one_process_though_an_actor_dies(task, mode, kill):
    options = {"autoreset_mode": mode, "max_episode_steps": 12}
    local, sharded = gymnasium.make_vec(task, 5, **options), talux.ray.VectorEnv(task, 5, shards=2, **options)
    assert (sharded.observation_space, sharded.action_space) == (local.observation_space, local.action_space)
    assert sharded.metadata == local.metadata
    assert_same(sharded.reset(seed=3), local.reset(seed=3))
    local.action_space.seed(0)
    endings = 0
    for step in range(40):
        if step == 4:
            # Only the second shard's episodes then end together.
            reset = {"seed": [None, None, 8, None, 9], "options": {"reset_mask": np.arange(5) > 1}}
            assert_same(sharded.reset(**copy.deepcopy(reset)), local.reset(**reset))
        if step == 14:
            kill(sharded, 1)
        actions = local.action_space.sample()
        outcome = local.step(actions)
        assert_same(sharded.step(actions), outcome)
        endings += outcome[3].sum()
    assert endings >= 10

    # One shard's refusal takes back the other's step.
    with pytest.raises(ValueError, match="worlds 2 to 4"):
        sharded.step([*actions[:4], actions[4] + 9 if mode == "SameStep" else actions[4] * np.nan])
    with pytest.raises(ValueError, match="5 rows"):
        sharded.step(actions[:4])
    assert_same(sharded.step(actions), local.step(actions))
    sharded.close()


def test_an_episode_without_a_seed_goes_on_after_a_death_and_in_a_pickle(kill):
    envs = talux.ray.VectorEnv("talux/LunarLander-v0", 2, shards=1, render_mode="rgb_array")
    envs.reset()
    envs.step([1, 2])
    pictures = envs.render()
    kill(envs, 0)
    assert len(pictures) == 2 and not np.array_equal(*pictures)
    assert_same(envs.render(), pictures)
    twin = pickle.loads(pickle.dumps(envs))
    assert_same(twin.step([2, 3]), envs.step([2, 3]))
    envs.close()
    twin.close()


def test_a_task_that_could_not_be_resumed_is_refused():
    with pytest.raises(talux.InvalidArgumentError, match=r"talux\.envs"):
        talux.ray.VectorEnv("CartPole-v1", 2)
