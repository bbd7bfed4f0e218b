import os
import secrets
import signal

import pytest
import ray
import talux
import talux.ray


@pytest.fixture(scope="package", autouse=True)
def cluster():
    """A cluster of these tests' own, whatever the environment names."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        patch.delenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", raising=False)
        # Ray would otherwise read the token in the home folder, or write one there.
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        talux.ray.start_local(cpus=2)
        yield
        ray.shutdown()


@pytest.fixture
def worker_of():
    """Gives the process of a shard's actor, which the tests' cluster has started."""
    import psutil  # Ray brings it.

    def find(sharded, shard):
        actor = sharded._shards._seats[shard].actor
        process = psutil.Process(ray.get(actor.__ray_call__.remote(lambda _: os.getpid())))
        assert psutil.Process() in process.parents()
        return process

    return find


@pytest.fixture
def kill(worker_of):
    return lambda sharded, shard: worker_of(sharded, shard).send_signal(signal.SIGKILL)


@pytest.fixture
def cart():
    """A box with one driven wheel, on a floor."""
    wheel = {"name": "wheel", "position": [0.5, 0.5], "shapes": [{"radius": 0.5}]}
    hull = {"name": "hull", "position": [0, 1], "shapes": [{"half_extents": [1, 0.2]}]}
    floor = {"type": "static", "position": [0, -1], "shapes": [{"half_extents": [50, 1]}]}
    axle = {"type": "revolute", "a": "hull", "b": "wheel", "anchor": [0.5, 0.5], "motor": {"max_force": 50}}
    return talux.load_scene({"bodies": [floor, hull, wheel], "joints": [axle]})
