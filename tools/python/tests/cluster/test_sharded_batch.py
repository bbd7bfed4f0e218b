import copy
import math
import os
import signal
import threading
from functools import partial

import numpy as np
import pytest
import ray
import talux
import talux.ray
from numpy.testing import assert_array_equal
from talux.ray import _cluster, _shards

COUNT = 7


def play(batch, cart, rounds, seed=0):
    """Uses each kind of call, with other numbers in each world, and returns the bytes of all that it saw."""
    random, seen = np.random.default_rng(seed), []
    hull, speeds = cart.body("hull"), np.empty((COUNT, 1))
    for _ in range(rounds):
        # One array is filled again and again, as a trainer's is.
        speeds[:] = random.uniform(-9, 9, speeds.shape)
        batch.set_motor_speeds(cart.joints, speeds)
        batch.apply_forces([hull], random.normal(size=(COUNT, 1, 2)), mask=random.random(COUNT) < 0.7)
        batch.apply_torques([hull], 0.5)
        batch.step(steps=3)
        rays = batch.cast_rays((0, 0), random.normal(size=(COUNT, 4, 2)) * 5, body=hull)
        seen += [rays, batch.poses(cart.bodies), batch.touching(cart.bodies), batch.joint_speeds(cart.joints)]
        batch.reset(random.random(COUNT) < 0.2)
    return [(array.shape, array.dtype, array.tobytes()) for array in (*seen, batch.hashes())]


@pytest.mark.parametrize(("shards", "workers", "sizes"), [(None, 2, [7]), (3, 1, [2, 2, 3])])
def test_any_sharding_gives_the_bits_of_one_process(cart, shards, workers, sizes):
    local = talux.Batch(cart, COUNT)
    with talux.ray.Batch(cart, COUNT, shards=shards, workers=workers) as sharded:
        assert [len(rows) for rows in sharded.shards] == sizes
        assert play(sharded, cart, 8) == play(local, cart, 8)
        assert len(set(local.hashes())) > 3

        moved, mask = local[1], np.isin(range(COUNT), [0, 5])
        for batch in (local, sharded):
            batch[-1] = moved
            batch.reset(mask, [moved, batch[3]])
        assert [world.hash for world in sharded] == local.hashes().tolist()
        assert play(sharded, cart, 4, seed=1) == play(local, cart, 4, seed=1)

        # A world's failure has its index in the whole batch, and the other worlds carry out the call.
        speeds = np.where(np.arange(COUNT) == 5, math.nan, 2.0)[:, None]
        for batch in (local, sharded):
            with pytest.raises(talux.BatchError) as caught:
                batch.set_motor_speeds(cart.joints, speeds)
            assert list(caught.value.failures) == [5]
            with pytest.raises(talux.InvalidArgumentError, match="time step"):
                batch.step(dt=-1)
            batch.step(steps=5)
        assert_array_equal(sharded.hashes(), local.hashes())
    with pytest.raises(talux.TaluxError, match="closed"):
        sharded.step()


def test_unlike_worlds_in_three_dimensions_shard_and_copy_exactly():
    scenes = [{"dimensions": 3, "bodies": [{"velocity": [k, 0, 1], "shapes": [{"radius": 1}]}]} for k in range(2)]
    worlds = [talux.load_scene(scene) for scene in scenes]
    local, sharded = talux.d3.Batch(worlds), talux.ray.Batch(iter(worlds), shards=5)
    assert sharded.shards == [range(1), range(1, 2)]
    for batch in (local, sharded):
        batch.apply_torques(worlds[0].bodies, [[[1, 2, 3]], [[3, 2, 1]]])
    twin = copy.deepcopy(sharded)
    sharded.close()
    for batch in (local, twin):
        batch.step(steps=9)
    assert twin.poses(worlds[0].bodies).tobytes() == local.poses(worlds[0].bodies).tobytes()
    assert twin[1].hash == local[1].hash


@pytest.mark.parametrize("snapshot_interval", [0, math.inf])
def test_the_worlds_of_a_dead_actor_resume_with_nothing_lost(cart, worker_of, kill, snapshot_interval, caplog):
    local = talux.Batch(cart, COUNT)
    with talux.ray.Batch(cart, COUNT, shards=2, snapshot_interval=snapshot_interval) as sharded:
        assert play(sharded, cart, 5) == play(local, cart, 5)
        for batch in (local, sharded):
            batch.apply_forces([cart.body("hull")], (30, 0))
        assert bool(sharded._shards._histories[1].calls) == bool(snapshot_interval)
        kill(sharded, 1)
        assert play(sharded, cart, 2, seed=1) == play(local, cart, 2, seed=1)

        # This one dies with a call in hand, which the other has carried out.
        victim = worker_of(sharded, 0)
        victim.suspend()
        threading.Timer(0.3, victim.kill).start()
        assert play(sharded, cart, 2, seed=2) == play(local, cart, 2, seed=2)
    assert [message[:27] for message in caplog.messages] == [
        "The actor of worlds 3 to 6 ",
        "The actor of worlds 0 to 2 ",
    ]


@pytest.mark.usefixtures("ctrl_c")
def test_a_history_stays_short_and_ctrl_c_undoes_a_call(cart):
    with talux.ray.Batch(cart, 1, snapshot_interval=math.inf) as batch:
        for _ in range(150):
            batch.step()
        [history] = batch._shards._histories
        assert len(history.calls) < 150 and history.call_bytes < 2 * len(history.snapshot)

        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            batch.step(steps=10**9)
        cart.step(steps=150)
        assert batch.hashes().tolist() == [cart.hash]


def test_a_call_that_kills_every_actor_ends_in_an_error(monkeypatch):
    monkeypatch.setattr(_shards, "ATTEMPTS", 2)
    shards = _shards.Shards(1, lambda _: partial(os._exit, 1), 1, 1, 0, None)
    with pytest.raises(talux.ray.ClusterError, match="2 actors in a row died with worlds 0 to 0"):
        shards.each(lambda _: _shards.Call("__call__"), changes=True)


def test_with_no_cluster_a_local_one_starts_and_a_batch_outlives_its_own(cart, monkeypatch):
    monkeypatch.setattr(_cluster, "start_local", partial(talux.ray.start_local, cpus=2))
    with talux.ray.Batch(cart, 1) as batch:
        batch.step(steps=20)
        ray.shutdown()
        batch.step(steps=20)
        cart.step(steps=40)
        assert ray.is_initialized() and batch.hashes().tolist() == [cart.hash]
        assert [node["NodeManagerAddress"] for node in ray.nodes()] in (["127.0.0.1"], ["::1"])


@pytest.mark.parametrize("bad", [{"shards": 0}, {"shards": 1.5}, {"workers": -1}, {"snapshot_interval": math.nan}])
def test_a_bad_option_is_named(cart, bad):
    with pytest.raises(talux.InvalidArgumentError, match=next(iter(bad))):
        talux.ray.Batch(cart, COUNT, **bad)
