"""Bad input raises an exception that names its cause, and changes nothing."""

import math
import pickle

import numpy as np
import pytest
import talux
from spaces import PLANE, SPACE
from talux import ForeignIdError, InvalidArgumentError, StaleIdError, d3


@pytest.fixture
def world(space):
    world = space.heap(3)
    space.hinge(*world.bodies[:2], space.at(0, 1))
    world.step()
    before = world.snapshot()
    yield world
    assert world.snapshot() == before


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1e300])
def test_a_number_that_is_not_finite_is_refused_everywhere(space, world, bad):
    body, here, vector, pose = world.bodies[0], space.at(0, 0), space.at(bad, 0), space.pose(0, bad)
    for call in [
        lambda: world.step(bad),
        lambda: setattr(world, "gravity", vector),
        lambda: world.create_body(position=vector),
        lambda: world.create_body(space.ball(), friction=bad),
        lambda: world.create_bodies([space.pose(0, 0), pose], space.ball()),
        lambda: world.create_character(vector),
        lambda: space.hinge(world.ground, body, here, motor=talux.Motor(bad, 1)),
        lambda: setattr(world.joints[0], "spring", talux.Spring(1, 1, max_force=bad)),
        lambda: setattr(body, "pose", [bad] * len(pose)),
        lambda: setattr(world.bodies, "poses", [space.pose(0, 0), space.pose(0, 0), pose]),
        lambda: world.bodies.apply_forces([here, here, vector]),
        lambda: body.apply_impulse(space.at(1, 0), vector),
        lambda: world.cast_rays([here, vector], space.at(1, 0)),
        lambda: world.overlap_point(vector),
        lambda: world.explode(here, bad, 1),
        lambda: space.ball(bad),
    ]:
        with pytest.raises(InvalidArgumentError):
            call()


def test_a_wrong_argument_is_named(space, world):
    body, bodies = world.bodies[0], world.bodies
    other = SPACE if space is PLANE else PLANE
    for kind, words, call in [
        (InvalidArgumentError, "position: expected . items, but got 4", lambda: world.create_body(position=[0] * 4)),
        (TypeError, "velocity: expected a sequence", lambda: setattr(body, "velocity", 1)),
        (TypeError, "force", lambda: body.apply_force("abc"[: space.dimensions])),
        (TypeError, "fiction.*friction", lambda: world.create_body(space.ball(), fiction=1)),
        (TypeError, "gravty", lambda: space.World(gravty=1)),
        (TypeError, "friction", lambda: world.create_body(friction=1)),
        (TypeError, f"expected a {space.dimensions}D Geometry", lambda: body.create_shape(other.ball())),
        (TypeError, "expected a body", lambda: world.create_filter_joint(body, body.shapes[0])),
        (InvalidArgumentError, "dynamic, kinematic, static", lambda: world.create_body(type="fixed")),
        (InvalidArgumentError, "user_data: -1 is not from 0", lambda: setattr(body, "user_data", -1)),
        (InvalidArgumentError, "user_data", lambda: setattr(body, "user_data", 10**100)),
        (InvalidArgumentError, "steps: -1", lambda: world.step(steps=-1)),
        (InvalidArgumentError, "time step is -1", lambda: space.World(dt=-1)),
        (TypeError, "overlays: expected a list", lambda: world.render(overlays="contacts")),
        (InvalidArgumentError, "velocities", lambda: world.create_bodies(bodies.poses, velocity=bodies.positions)),
        (InvalidArgumentError, "workers", lambda: setattr(world, "workers", 0)),
        (InvalidArgumentError, "not both", lambda: world.create_body(pose=body.pose, position=body.position)),
        (InvalidArgumentError, "does not broadcast", lambda: setattr(bodies, "poses", bodies.poses[:2])),
        (InvalidArgumentError, "forces", lambda: bodies.apply_forces([[1, 2], [3]])),
        (TypeError, "complex", lambda: bodies.apply_forces(np.ones(space.dimensions, complex))),
        (TypeError, "real numbers", lambda: bodies.apply_forces(None)),
        (InvalidArgumentError, "ground", lambda: talux.Bodies([body, world.ground]).apply_impulses(1)),
        (InvalidArgumentError, "pixels", lambda: world.render(width=10**6)),
    ]:
        with pytest.raises(kind, match=words):
            call()


def test_a_mesh_with_bad_indices_is_refused():
    corners = np.eye(3)
    for triangles in ([(0, 1, 3)], [(0, 1, -1)], [(0, 1, 2**32 + 2)], [(0, 1)], []):
        with pytest.raises(InvalidArgumentError):
            d3.Geometry.mesh(corners, triangles)
    world = d3.World()
    with pytest.raises(InvalidArgumentError, match="mesh"):
        world.create_body(d3.Geometry.mesh(corners, [(0, 1, 2)]))
    assert len(world.bodies) == 0


def test_what_was_destroyed_stays_stale_when_its_slot_is_used_again(space):
    world = space.heap(2)
    bodies = world.bodies
    kept, body = bodies
    shape, joint, hero = body.shapes[0], world.create_filter_joint(kept, body), world.create_character(space.at(9, 0))
    body.destroy()
    hero.destroy()
    world.create_filter_joint(kept, world.create_body(space.ball()))
    before = world.hash
    assert [thing.exists for thing in (kept, body, shape, joint, hero)] == [True, False, False, False, False]
    for call in [
        lambda: body.position,
        lambda: body.name,
        body.destroy,
        lambda: shape.friction,
        lambda: setattr(joint, "user_data", 1),
        lambda: hero.jump(1),
        lambda: bodies.poses,
        lambda: bodies.apply_impulses(1),
        lambda: world.set_motor_speeds([joint], 1),
        lambda: world.create_filter_joint(kept, body),
        lambda: world.body(body.id),
        lambda: world.shape(-1),
    ]:
        with pytest.raises(StaleIdError):
            call()
    assert world.hash == before


def test_a_handle_of_another_world_is_refused_even_if_its_id_is_good(space, world):
    stranger = world.copy().bodies[1]
    assert stranger.id == world.bodies[1].id and stranger != world.bodies[1]
    for call in [
        lambda: world.create_filter_joint(world.bodies[0], stranger),
        lambda: world.cast_ray(space.at(0, 0), space.at(1, 0), exclude=stranger),
        lambda: world.set_motor_speeds(stranger.joints, 1),
        lambda: talux.Bodies([world.bodies[0], stranger]),
    ]:
        with pytest.raises(ForeignIdError):
            call()


def test_a_handle_keeps_its_world_alive(space):
    body = space.World().create_body(position=space.at(1, 2))
    assert body.world.bodies[0].position.tolist() == list(space.at(1, 2))


def test_a_handle_that_a_restore_left_behind_stays_stale_when_its_id_is_given_again(space):
    world = space.heap(1)
    kept, ground, start = world.bodies[0], world.ground, world.snapshot()
    old = world.create_body(space.ball())
    old_shape, old_joint, old_bodies = old.shapes[0], world.create_filter_joint(kept, old), world.bodies
    world.restore(start)
    new = world.create_body(space.ball())
    world.create_filter_joint(kept, new)
    for _ in range(2):
        assert new.id == old.id and new != old and not old.exists
        assert (new.exists, kept.exists, ground.exists, old_bodies[0]) == (True, True, True, kept)
        for call in [
            old.destroy,
            old_shape.destroy,
            old_joint.destroy,
            lambda: old_bodies.poses,
            lambda: world.create_filter_joint(kept, old),
            lambda: pickle.loads(pickle.dumps(old)).position,
        ]:
            with pytest.raises(StaleIdError):
                call()
        assert pickle.loads(pickle.dumps(new)).exists
        world.restore(world.snapshot())


def test_a_misspelt_attribute_or_a_bad_step_is_refused_when_it_is_set(space, world):
    for thing in (world, space.Batch(world, 2)):
        with pytest.raises(AttributeError, match="gravty"):
            thing.gravty = space.at(0, 0)
        for name in ("dt", "substeps"):
            with pytest.raises(InvalidArgumentError, match="is 0"):
                setattr(thing, name, 0)
