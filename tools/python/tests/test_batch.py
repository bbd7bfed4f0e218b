import copy
import pickle

import numpy as np
import pytest
import talux
from pytest import approx
from talux import BatchError, InvalidArgumentError, Motor, Spring

COUNT = 5


@pytest.fixture
def world(space):
    """A worm of three links, a little above the floor."""
    world = space.floored()
    links = world.create_bodies([space.pose(k, 0.3) for k in range(3)], space.box(0.45, 0.1))
    links[0].name = "head"
    for k in range(2):
        space.hinge(links[k], links[k + 1], space.at(k + 0.5, 0.3), motor=Motor(0, 5), spring=Spring(1, 1))
    return world


def hashes(worlds):
    return [world.hash for world in worlds]


def stir(batch, world, seed=0):
    batch.set_motor_speeds(world.joints, np.random.default_rng(seed).uniform(-2, 2, (len(batch), 2)))
    batch.step(steps=15)


@pytest.mark.parametrize("workers", [1, 3])
def test_each_world_acts_and_observes_as_it_does_alone(space, world, workers):
    batch, alone = space.Batch(world, COUNT, workers=workers), [world.copy() for _ in range(COUNT)]
    random, bodies, joints = np.random.default_rng(1), world.bodies, world.joints
    for _ in range(4):
        speeds, strengths, targets = random.uniform(0, 2, (3, COUNT, 2))
        forces, impulses, points = random.uniform(-0.05, 0.05, (3, COUNT, 3, space.dimensions))
        torques = random.uniform(-1, 1, (COUNT, 3, *np.shape(space.turn(0))))
        batch.set_motor_speeds(joints, speeds, strengths)
        batch.set_spring_targets(joints, targets)
        batch.apply_forces(bodies, forces)
        batch.apply_impulses(bodies, impulses, points)
        batch.apply_torques(bodies, torques)
        batch.step(steps=5)
        for k, each in enumerate(alone):
            for j, joint in enumerate(each.joints):
                joint.motor, joint.spring = Motor(speeds[k, j], strengths[k, j]), Spring(1, 1, targets[k, j])
            for b, body in enumerate(each.bodies):
                body.apply_force(forces[k, b])
                body.apply_impulse(impulses[k, b], points[k, b])
                body.apply_torque(torques[k, b])
            each.step(steps=5)
    assert np.array_equal(batch.poses(bodies), [each.bodies.poses for each in alone])
    assert np.array_equal(batch.velocities(bodies.ids), [each.bodies.velocities for each in alone])
    for name in ("angle", "speed", "translation"):
        observed = getattr(batch, f"joint_{name}s")(joints)
        assert observed.tolist() == [[getattr(joint, name) for joint in each.joints] for each in alone]
    assert batch.touching(bodies).tolist() == [[bool(body.contacts()) for body in each.bodies] for each in alone]
    assert batch.hashes().tolist() == hashes(batch) == hashes(alone)
    assert len(set(hashes(alone))) == COUNT


def test_a_mask_chooses_who_acts_and_who_is_reset(space, world):
    batch, head = space.Batch(world, 3), [world.body("head")]
    velocity = np.append(space.at(1, 0), space.turn(0))
    batch.set_velocities(head, velocity, mask=[True, False, True])
    assert batch.velocities(head)[:, 0, 0].tolist() == [1, 0, 1]
    batch.step(steps=20)
    moved = batch.hashes()
    batch.reset([False, True, True])
    assert batch.hashes().tolist() == [moved[0], world.hash, world.hash]
    assert batch.touching(head, world.ground).ravel().tolist() == [True, False, False]
    assert not batch.touching(head, world.bodies[2]).any() and batch.awake(head)[1:].all()


def test_worlds_may_differ_and_be_replaced(space, world):
    heap, other = space.heap(2), space.heap(4)
    batch = space.Batch([world, heap, heap])
    batch[1] = other
    batch.reset([False, False, True], [other])
    assert (hashes(batch), batch[0].body("head").id) == (hashes([world, other, other]), world.bodies[0].id)
    batch.step()
    batch.reset()
    assert hashes(batch) == hashes([world, heap, other])
    batch[-1].step()
    assert batch[-1].hash == other.hash


def test_a_lidar_turns_with_its_body_and_passes_through_it(space):
    world = space.floored()
    drone = world.create_body(space.box(), position=space.at(0, 2))
    batch = space.Batch(world, 3)
    upside_down = (0, 3, np.pi) if space.dimensions == 2 else (0, 3, 0, 0, 0, 1, 0)
    batch.set_poses([drone], [[space.pose(0, 2)], [space.pose(0, 5)], [upside_down]])
    down_and_up = [space.at(0, -10), space.at(0, 10)]
    assert batch.cast_rays(space.at(0, 0), down_and_up, body=drone) == approx(np.array([[0.2, 1], [0.5, 1], [1, 0.3]]))
    from_above = (space.at(0, 10), space.at(0, -20))
    assert batch.cast_rays(*from_above).ravel() == approx([0.375, 0.225, 0.325])
    assert batch.cast_rays(*from_above, exclude=drone) == approx(0.5)
    assert batch.cast_rays(*from_above, dynamic=False) == approx(0.5)


@pytest.mark.parametrize("copier", [lambda it: pickle.loads(pickle.dumps(it)), copy.deepcopy, copy.copy])
def test_a_copy_goes_on_with_the_same_bits_and_has_the_same_starts(space, world, copier):
    batch = space.Batch(world, COUNT, workers=2)
    stir(batch, world)
    batch.reset(np.arange(COUNT) == 1, [batch[3]])
    batch.apply_forces(world.bodies, space.at(3, 0))
    twin = copier(batch)
    for each in (batch, twin):
        stir(each, world, seed=1)
    assert (twin.hashes().tolist(), twin.workers) == (hashes(batch), 2)
    for each in (batch, twin):
        each.reset()
    assert hashes(twin) == hashes(batch) and len(set(hashes(twin))) == 2


def test_a_failed_action_names_its_world_and_spoils_no_other(space, world):
    batch, sound = space.Batch(world, COUNT), space.Batch(world, COUNT)
    speeds = np.ones((COUNT, 2))
    sound.set_motor_speeds(world.joints, speeds, mask=[True, False, True, False, True])
    speeds[[1, 3]] = np.nan
    with pytest.raises(BatchError, match=r"world 1, the first of 2 that failed: .*NaN") as caught:
        batch.set_motor_speeds(world.joints, speeds)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.index, list(error.failures), type(error.failures[3])) == (1, [1, 3], InvalidArgumentError)
    batch.step()
    sound.step()
    assert hashes(batch) == hashes(sound)


def test_a_failed_observation_keeps_all_that_could_be_read(space, world):
    maimed = world.copy()
    maimed.joints[0].destroy()
    with pytest.raises(BatchError, match="world 1: the joint has been destroyed") as caught:
        space.Batch([world, maimed]).joint_angles(world.joints)
    np.testing.assert_equal(caught.value.result, [[0, 0], [np.nan, 0]])
    assert isinstance(caught.value.failures[1], talux.StaleIdError)


def test_a_call_that_is_wrong_as_a_whole_changes_nothing(space, world):
    batch, bodies = space.Batch(world, COUNT), world.bodies
    for kind, call in [
        (InvalidArgumentError, lambda: batch.step(0)),
        (InvalidArgumentError, lambda: batch.set_motor_speeds(world.joints, np.ones((COUNT + 1, 2)))),
        (InvalidArgumentError, lambda: batch.reset([True])),
        (InvalidArgumentError, lambda: batch.reset(worlds=[world])),
        (InvalidArgumentError, lambda: batch.poses([-1])),
        (InvalidArgumentError, lambda: space.Batch(world, 0)),
        (InvalidArgumentError, lambda: space.Batch(world, 2**60)),
        (TypeError, lambda: batch.reset(range(COUNT))),
        (TypeError, lambda: batch.poses(world.joints)),
        (TypeError, lambda: batch.poses(bodies[0])),
        (TypeError, lambda: space.Batch([world, None])),
        (IndexError, lambda: batch[COUNT]),
        (talux.ForeignIdError, lambda: batch.poses(space.heap().bodies)),
        (talux.ForeignIdError, lambda: batch.apply_impulses([space.heap().bodies[0]], 1)),
    ]:
        with pytest.raises(kind):
            call()
    assert set(hashes(batch)) == {world.hash}
    assert batch.poses([]).shape == (COUNT, 0, len(space.pose(0, 0)))


@pytest.mark.parametrize("step", [{"dt": 1 / 240}, {"substeps": 2}])
def test_a_world_with_a_step_of_its_own_is_refused(space, world, step):
    batch, other = space.Batch(world, 2), space.heap(1, **step)
    for call in [
        lambda: space.Batch([world, other]),
        lambda: batch.__setitem__(1, other),
        lambda: batch.reset([False, True], [other]),
    ]:
        with pytest.raises(InvalidArgumentError, match="make them agree"):
            call()
    assert set(hashes(batch)) == {world.hash}
    # A scene's time step has been through 32 bits.
    batch[1] = talux.load_scene({"dimensions": space.dimensions, "bodies": []})


def test_a_body_may_be_named_by_its_handle_its_id_or_its_name(space, world):
    batch, head = space.Batch(world, 2), world.body("head")
    for name in (head, head.id, "head"):
        assert np.array_equal(batch.poses([name]), [[head.pose]] * 2)
        assert batch.cast_rays(space.at(0, 1), space.at(0, -2), exclude=name) == approx(0.5)
    with pytest.raises(talux.StaleIdError, match="tail"):
        batch.poses(["tail"])


def test_small_worlds_share_lanes(space, world):
    batch = space.Batch(world, COUNT)
    batch.step()
    assert batch.sharing_lanes == COUNT
