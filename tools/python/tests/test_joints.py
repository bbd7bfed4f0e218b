import math

import pytest
import talux
from pytest import approx
from spaces import PLANE, SPACE
from talux import Motor, Spring, VectorMotor, d3


def test_a_motor_turns_a_hinge_to_its_limit(space):
    world = space.weightless()
    wheel = world.create_body(space.ball())
    hinge = space.hinge(world.ground, wheel, space.at(0, 0), motor=Motor(2, 100), limits=(-1, 1))
    world.step(steps=15)
    assert (hinge.speed, hinge.angle) == approx((2, 0.5), abs=0.02)
    world.set_motor_speeds([hinge], -4)
    world.step(steps=60)
    assert hinge.angle == approx(-1, abs=0.01)
    assert (hinge.kind, hinge.motor, hinge.bodies) == ("revolute", Motor(-4, 100), (world.ground, wheel))
    hinge.motor = hinge.limits = None
    assert (hinge.motor, hinge.limits, wheel.joints, world.joints) == (None, None, [hinge], [hinge])


def test_a_spring_settles_at_its_target(space):
    world = space.weightless()
    box = world.create_body(space.box())
    slider = world.create_prismatic_joint(world.ground, box, space.at(0, 0), space.at(1, 0), spring=Spring(4, 1))
    world.set_spring_targets([slider], [0.75])
    world.step(steps=60)
    assert slider.translation == approx(0.75, abs=0.01)
    assert slider.spring == Spring(4, 1, 0.75)


@pytest.mark.parametrize("kind", ["distance", "rope", "weld"])
def test_a_joint_bears_the_weight_that_hangs_from_it(space, kind):
    world = space.World()
    box, top, below = world.create_body(space.box(), position=space.at(0, -2)), space.at(0, 0), space.at(0, -2)
    arguments = {"distance": (top, below), "rope": (top, below, 2), "weld": (top,)}[kind]
    joint = getattr(world, f"create_{kind}_joint")(world.ground, box, *arguments)
    world.step(steps=20)
    assert joint.reaction_force == approx(space.at(0, 10), abs=0.1)
    assert box.position == approx(below, abs=0.01)


def test_mouse_and_motor_joints_move_a_body_and_a_filter_lets_two_overlap(space):
    world = space.weightless()
    held, driven = world.create_body(space.box()), world.create_body(space.box())
    world.create_filter_joint(held, driven)
    world.create_mouse_joint(held, space.at(0, 0)).set_target(space.at(0, 0.5))
    world.create_motor_joint(world.ground, driven, space.at(0, 0), linear_motor=VectorMotor(space.at(0.25, 0), 100))
    world.step(steps=60)
    assert held.position == approx(space.at(0, 0.5), abs=0.01)
    assert driven.position == approx(space.at(0.25, 0), abs=0.01)


def test_an_overloaded_joint_breaks_with_an_event(space):
    world = space.World()
    box = world.create_body(space.box())
    joint = world.create_weld_joint(world.ground, box, space.at(0, 0), break_force=5, user_data=7)
    world.step()
    (event,) = (event for event in world.events() if event.kind == "joint_break")
    assert (event.joint, event.joint_user_data, event.bodies, event.shapes) == (joint, 7, (world.ground, box), ())
    assert not joint.exists


def test_gears_ratchets_wheels_and_pulleys_keep_their_rules():
    world = PLANE.weightless()
    a, b, c, wheel, left, right = world.create_bodies([(3 * k, 0, 0) for k in range(6)], PLANE.ball())
    world.create_revolute_joint(world.ground, a, a.position, motor=Motor(1, 100))
    world.create_gear_joint(a, b, -2)
    world.create_ratchet_joint(world.ground, c, 0)
    world.create_wheel_joint(world.ground, wheel, wheel.position, (0, 1))
    world.create_pulley_joint(left, right, (left.position, right.position), ((12, 5), (15, 5)))
    c.angular_velocity, wheel.velocity, left.velocity = -1, (1, 1), (0, -2)
    world.step(steps=10)
    assert (b.angular_velocity, c.angular_velocity) == approx((-2, 0), abs=0.01)
    assert wheel.velocity == approx((0, 1), abs=0.01)
    assert right.velocity == approx((0, 1), abs=0.01)


def test_cones_steering_and_six_axes_keep_their_rules():
    world = d3.World()
    arm, wheel, box = world.create_bodies([SPACE.pose(4 * k + 1, 0) for k in range(3)], SPACE.ball())
    ball = world.create_ball_joint(world.ground, arm, (0, 0, 0), (1, 0, 0), cone=math.pi / 6)
    axle = world.create_wheel_joint(world.ground, wheel, wheel.position, (0, 1, 0), (0, 0, 1), limits=(0, 0))
    axle.steering = d3.Steering(0.5)
    six = world.create_six_axis_joint(world.ground, box, box.position, {"y": d3.Freedom((-0.5, 0))})
    world.step(steps=60)
    assert (ball.swing, axle.steering_angle, six.coordinate("y")) == approx((math.pi / 6, 0.5, -0.5), abs=0.02)
    six.set_freedom("turn_x", d3.Freedom(motor=Motor(1, 2)))
    assert (six.kind, six.freedom("turn_x"), ball.freedom("x")) == ("six_axis", d3.Freedom(motor=Motor(1, 2)), None)


def test_a_setting_that_the_kind_lacks_is_refused(space):
    world = space.heap(2)
    with pytest.raises(talux.InvalidArgumentError, match="motor"):
        world.create_filter_joint(*world.bodies, motor=Motor(1, 1))
