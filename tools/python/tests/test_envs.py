"""The environments as Gymnasium's users meet them."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
import talux.envs
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

LANDER, WALKER = "talux/LunarLander-v0", "talux/BipedalWalker-v0"
VARIANTS = pytest.mark.parametrize(
    ("name", "options"),
    [
        (LANDER, {}),
        (LANDER, {"continuous": True, "enable_wind": True, "gravity": -11.0}),
        (WALKER, {}),
        (WALKER, {"hardcore": True}),
    ],
)


def random_actions(envs, steps):
    envs.action_space.seed(0)
    return [envs.action_space.sample() for _ in range(steps)]


def assert_same(one, other):
    assert data_equivalence(one, other, exact=True)


@VARIANTS
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@VARIANTS
@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.filterwarnings("error")
def test_the_batch_gives_the_bits_of_single_environments(name, options, mode):
    options = options | {"max_episode_steps": 90}
    batch = gymnasium.make_vec(name, 5, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(batch, talux.envs.LunarLanderVector | talux.envs.BipedalWalkerVector)
    assert (batch.observation_space, batch.action_space) == (singles.observation_space, singles.action_space)
    assert batch.metadata["autoreset_mode"] is mode
    assert_same(batch.reset(seed=7), singles.reset(seed=7))
    endings = np.zeros(2, int)
    for actions in random_actions(batch, 200):
        step = batch.step(actions)
        assert_same(step, singles.step(actions))
        endings += [step[2].sum(), step[3].sum()]
        if mode is AutoresetMode.DISABLED and (mask := step[2] | step[3]).any():
            assert_same(batch.reset(options={"reset_mask": mask}), singles.reset(options={"reset_mask": mask}))
    assert endings.all(), "some episodes must have been terminated, and some truncated"


@pytest.mark.parametrize("name", [LANDER, WALKER])
def test_an_environment_depends_on_no_other_and_on_no_worker(name):
    whole, part = gymnasium.make_vec(name, 140, workers=2), gymnasium.make_vec(name, 3)
    rows = [139, 0, 70]
    assert_same(whole.reset(seed=10)[0][rows], part.reset(seed=[10 + row for row in rows])[0])
    for actions in random_actions(whole, 100):
        assert_same(tuple(array[rows] for array in whole.step(actions)[:4]), part.step(actions[rows])[:4])


@VARIANTS
def test_a_seed_gives_the_same_episode_whatever_came_before(name, options):
    env = gymnasium.make(name, **options)
    actions = random_actions(env, 120)
    first, second = ([env.reset(seed=3), *map(env.step, actions)] for _ in range(2))
    assert_same(first, second)


@VARIANTS
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_exactly_as_the_original_does(name, options, duplicate):
    envs, copies = (gymnasium.make_vec(name, 3, max_episode_steps=95, **options) for _ in range(2))
    copies = duplicate(copies)
    assert_same(envs.reset(seed=1), copies.reset(seed=1))
    was_over = False
    for number, actions in enumerate(random_actions(envs, 130)):
        if number % 25 == 0 or was_over:
            copies = duplicate(copies)
            none = {"reset_mask": np.zeros(3, bool)}
            assert_same(envs.reset(options=none), copies.reset(options=none))
        step = envs.step(actions)
        assert_same(step, copies.step(actions))
        was_over = (step[2] | step[3]).any()


def test_a_single_environment_is_copied_with_its_wrappers_and_random_numbers():
    env = gymnasium.make(LANDER)
    env.reset()
    env.step(2)
    twin = pickle.loads(pickle.dumps(env))
    assert_same([env.step(2), env.reset(), env.step(2)], [twin.step(2), twin.reset(), twin.step(2)])


def test_unseeded_environments_differ():
    observations, _ = gymnasium.make_vec(LANDER, 8).reset()
    assert len(np.unique(observations, axis=0)) == 8


@pytest.mark.parametrize("bits", [np.random.PCG64, np.random.MT19937])
def test_a_generator_that_is_assigned_decides_the_episode(bits):
    def start(seed):
        env = gymnasium.make(LANDER)
        env.np_random = np.random.Generator(bits(seed))
        return env.reset()[0].tolist()

    assert start(1) == start(1) != start(2)


@pytest.mark.parametrize("name", [LANDER, WALKER])
def test_pictures_show_each_environment_as_it_moves(name):
    envs, env = gymnasium.make_vec(name, 2, render_mode="rgb_array"), gymnasium.make(name, render_mode="rgb_array")
    envs.reset(seed=0)
    env.reset(seed=1)
    before = envs.render()
    assert_same(before[1], env.render())
    assert (before[0].shape, before[0].dtype) == ((400, 600, 3), np.uint8)
    assert (before[0] != before[1]).any()
    for actions in random_actions(envs, 20):
        envs.step(actions)
    assert (envs.render()[0] != before[0]).any()


@pytest.mark.parametrize(
    ("name", "actions", "cause"),
    [
        (LANDER, [0, 4], "from 0 to 3"),
        (LANDER, [-1, 0], "from 0 to 3"),
        (LANDER, [0.0, 1.5], "an integer"),
        (LANDER, [0, 1, 2], r"shape \(2,\)"),
        (WALKER, np.zeros((4, 2)), r"shape \(2, 4\)"),
        (WALKER, [[0, 0, 0, 0], [0, np.nan, 0, 0]], "NaN"),
    ],
)
def test_a_bad_action_is_refused_and_moves_nothing(name, actions, cause):
    envs = gymnasium.make_vec(name, 2)
    envs.reset(seed=0)
    before = pickle.dumps(envs)
    with pytest.raises(ValueError, match=cause):
        envs.step(actions)
    assert pickle.dumps(envs) == before


def test_actions_are_clipped():
    envs = gymnasium.make_vec(WALKER, 2)
    envs.reset(seed=[0, 0])
    observations, rewards, *_ = envs.step([[1, -1, 1, -1], [np.inf, -7, 1e30, -1.5]])
    assert_same((observations[0], rewards[0]), (observations[1], rewards[1]))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"gravity": 1.0}, "gravity"),
        ({"gravity": np.nan}, "gravity"),
        ({"enable_wind": True, "wind_power": np.inf}, "wind_power"),
        ({"num_envs": 0}, "num_envs"),
        ({"max_episode_steps": 0}, "max_episode_steps"),
        ({"workers": -1}, "workers"),
        ({"render_mode": "ansi"}, "render_mode"),
        ({"autoreset_mode": "never"}, "AutoresetMode"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make_vec(LANDER, **options)


def test_stepping_needs_an_episode():
    envs = gymnasium.make_vec(LANDER, 2, max_episode_steps=1, autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.reset()
    assert envs.step([0, 0])[3].all()
    envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(ResetNeeded, match="environment 1"):
        envs.step([0, 0])
