import math

import numpy as np
import pytest
import talux
from pytest import approx
from spaces import PLANE, SPACE
from talux import d3


def test_a_body_falls_as_mechanics_says_and_rests_on_the_floor(space):
    world = space.floored()
    ball = world.create_body(space.ball(), position=space.at(0, 8))
    world.step(steps=60)
    assert ball.velocity == approx(space.at(0, -10), abs=1e-3)
    assert ball.position[1] == approx(3, abs=0.05)
    world.step(steps=120)
    assert ball.position == approx(space.at(0, 0.5), abs=0.01)
    assert (world.step_count, ball.awake) == (180, False)


def test_many_steps_in_one_call_are_those_of_a_loop(space):
    world = space.heap(dt=0.01, substeps=2)
    other = world.copy()
    world.step(steps=20)
    for _ in range(20):
        other.step(0.01, 2)
    assert world.hash == other.hash != space.heap().hash


def test_forces_and_impulses_follow_newtons_laws(space):
    world = space.weightless()
    body = world.create_body(space.box(), density=2)
    assert body.mass == approx(2)
    body.apply_force(space.at(120, 0))
    assert body.force == approx(space.at(120, 0))
    world.step(steps=2)
    assert body.velocity == approx(space.at(1, 0))
    # A unit box has an inertia of a sixth of its mass.
    body.apply_impulse(space.at(0, 2), body.to_world(space.at(0.5, 0)))
    assert body.velocity == approx(space.at(1, 1))
    assert body.angular_velocity == approx(space.turn(3), abs=1e-5)
    body.apply_angular_impulse(space.turn(-1))
    body.apply_torque(space.turn(20))
    world.step()
    assert body.angular_velocity == approx(space.turn(1), abs=1e-4)


def test_a_kinematic_body_reaches_its_target_in_a_step(space):
    world = space.World()
    body = world.create_body(space.box(), type="kinematic")
    body.set_target_pose(space.pose(0.5, 0.25))
    world.step()
    assert body.pose == approx(space.pose(0.5, 0.25), abs=1e-6)


def test_mass_can_be_overridden_and_given_back(space):
    body = space.World().create_body(space.box())
    inertia = 2 if space is PLANE else 2 * np.eye(3)
    body.mass_data = talux.MassData(5, space.at(0.25, 0), inertia)
    assert (body.mass, body.center_of_mass[0]) == approx((5, 0.25))
    assert body.mass_data.inertia == approx(inertia)
    body.mass_data = None
    assert body.mass == approx(1)


def test_a_vector_that_was_read_cannot_be_changed_in_vain(space):
    world = space.heap()
    for array in (world.bodies[0].position, world.bodies.poses, world.bodies.positions):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    for name in ("mass", "positon"):
        with pytest.raises(AttributeError):
            setattr(world.bodies[0], name, 1)


def test_arrays_agree_with_single_bodies(space):
    world = space.heap()
    world.step(steps=30)
    bodies = world.bodies
    assert np.array_equal(bodies.poses, [body.pose for body in bodies])
    assert np.array_equal(bodies.velocities, [np.append(body.velocity, body.angular_velocity) for body in bodies])
    assert list(bodies[bodies.positions[:, 1] > 5]) == [body for body in bodies if body.position[1] > 5] != []
    assert talux.Bodies([bodies[1], bodies[-1]]) == bodies[[1, 11]]
    assert bodies[:0].poses.shape == (0, len(space.pose(0, 0)))


def test_writing_back_what_was_read_changes_no_bit(space):
    world = space.heap()
    world.step(steps=60)
    before, bodies = world.hash, world.bodies
    bodies.poses, bodies.velocities = bodies.poses, bodies.velocities
    assert world.hash == before


@pytest.mark.parametrize("arrange", [np.asfortranarray, lambda a: a.astype(">f4"), lambda a: a.repeat(2, 0)[::2], list])
def test_an_array_may_have_any_type_and_layout(space, arrange):
    bodies = space.heap(3).bodies
    poses = np.array([space.pose(k, 2 * k + 1) for k in range(3)], float)
    bodies.poses = arrange(poses)
    assert np.array_equal(bodies.poses, poses)


def test_actions_in_bulk_are_those_of_a_loop(space):
    world = space.heap(3)
    other = world.copy()
    pushes = np.array([space.at(k + 1, 2) for k in range(3)])
    world.bodies.apply_forces(pushes)
    world.bodies.apply_impulses(space.at(0, 1))
    world.bodies.apply_torques([space.turn(k) for k in range(3)])
    for k, body in enumerate(other.bodies):
        body.apply_force(pushes[k])
        body.apply_impulse(space.at(0, 1))
        body.apply_torque(space.turn(k))
    world.step()
    other.step()
    assert world.hash == other.hash


def test_bodies_are_found_by_name_until_they_are_destroyed(space):
    world = space.World()
    first, second = world.create_body(name="a"), world.create_body(name="b")
    assert (world.body("b"), world.body(first.id), world.names) == (second, first, {"a": first, "b": second})
    second.name = "a"
    with pytest.raises(talux.InvalidArgumentError, match="2 bodies"):
        world.body("a")
    first.destroy()
    assert world.body("a") == second
    with pytest.raises(talux.StaleIdError, match="named 'b'"):
        world.body("b")


def test_rotations_turn_points_by_the_right_hand():
    flat = talux.World().create_body(angle=math.pi / 2)
    solid = d3.World().create_body(rotation=d3.quaternion((0, 0, 2), math.pi / 2))
    assert flat.to_world((1, 0)) == approx((0, 1), abs=1e-6)
    assert solid.to_world((1, 0, 0)) == approx((0, 1, 0), abs=1e-6)
    assert solid.to_local((0, 1, 0)) == approx((1, 0, 0), abs=1e-6)


def test_each_geometry_has_the_mass_of_its_area_or_volume():
    flat, solid, pi = talux.Geometry, d3.Geometry, math.pi
    letter_l = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 3), (0, 3)]
    for space, geometries, mass in [
        (PLANE, [flat.capsule((0, 0), (2, 0), 1)], 4 + pi),
        (PLANE, [flat.polygon([(0, 0), (3, 0), (0, 2)]).rotated(1)], 3),
        (PLANE, [flat.rectangle(1, 1).rounded(1)], 12 + pi),
        (PLANE, flat.split_concave(letter_l), 4),
        (SPACE, [solid.cylinder((0, 0, 0), (0, 2, 0), 1)], 2 * pi),
        (SPACE, [solid.cone((0, 0, 0), (0, 3, 0), 1)], pi),
        (SPACE, [solid.capsule((0, 0, 0), (1, 0, 0), 1)], 7 * pi / 3),
        (SPACE, [solid.hull([(0, 0, 0), (6, 0, 0), (0, 1, 0), (0, 0, 1)])], 1),
    ]:
        assert space.World().create_body(*geometries).mass == approx(mass, rel=1e-3)


def test_a_ball_rests_on_a_chain():
    world = talux.World()
    segments = world.ground.create_chain([(5, 1), (0, 1), (-5, 1)], friction=0.25)
    ball = world.create_body(PLANE.ball(), position=(1, 2))
    world.step(steps=60)
    assert [segment.friction for segment in segments] == [0.25, 0.25]
    assert ball.position[1] == approx(1.5, abs=0.01)


def test_a_height_field_has_a_row_for_each_z():
    field = d3.Geometry.height_field([[0, 1, 2], [10, 11, 12]], (1, 4)).with_materials([(0, 0), (1, 0)], [0, 1])
    world = d3.World()
    world.ground.create_shape(field)
    hit = world.cast_ray((1.5, 20, 1), (0, -20, 0))
    assert (hit.point[1], hit.triangle, hit.material) == approx((4, 1, 1))
    assert field.triangles.reshape(-1, 3).max(axis=0) == approx((2, 12, 4))


def test_a_box_of_half_the_waters_density_floats_half_under():
    world = talux.World()
    water = world.create_water((-5, -5), (5, 0), density=4)
    box = world.create_body(PLANE.box(), density=2, fixed_rotation=True)
    world.step(steps=60)
    assert (world.waters, water.submerged_area(box)) == ([water], approx(0.5, abs=0.01))


def test_particles_fill_a_shape_and_fall():
    world = talux.World()
    assert world.fill_particles(PLANE.box(), (0, 3, 0)) == len(world.particle_positions) == 100
    world.step(steps=6)
    assert world.particle_velocities.mean(axis=0) == approx((0, -1), abs=0.01)
    assert world.destroy_particles((0, 0), (9, 9)) == 50


def test_wind_pushes_a_body_its_way():
    world = PLANE.weightless()
    box = world.create_body(PLANE.box())
    world.apply_wind((10, 0), density=0.02)
    # Half the density, times the speed squared and the width.
    assert box.force == approx((1, 0), abs=0.02)
