"""The walker's five bodies and four motors on a flat floor, in engines that have no such task.

A step sets the motors and advances by a fiftieth of a second, with the engine's default solver. There is no terrain,
lidar, observation, reward or reset, so it does less than an environment's.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

DT = 1 / 50
HULL_SIZE, HULL_HEIGHT = (2.1, 0.52), 2.55
BONE_SIZE = (0.25, 1.13)


class Bone(NamedTuple):
    parent: int
    # The height of the joint at its top.
    top: float
    limits: tuple[float, float]
    speed: float


# The hull is body 0, and the bones follow it.
BONES = [
    Bone(0, 2.28, (-0.8, 1.1), 4.0),
    Bone(1, 1.15, (-1.6, 0.0), 6.0),
    Bone(0, 2.28, (-0.8, 1.1), 4.0),
    Bone(3, 1.15, (-1.6, 0.0), 6.0),
]
HEIGHTS = [HULL_HEIGHT, *(bone.top - BONE_SIZE[1] / 2 for bone in BONES)]
BOXES = list(zip(HEIGHTS, [HULL_SIZE] + [BONE_SIZE] * 4, [5.0] + [1.0] * 4, strict=True))


def pymunk_walker(actions: Iterator[Any]) -> Callable[[], int]:
    import pymunk

    space, bodies, motors = pymunk.Space(), [], []
    space.gravity = 0, -10
    floor = pymunk.Segment(space.static_body, (-1000, -1), (1000, -1), 1)
    floor.friction = 0.7
    space.add(floor)
    for height, size, density in BOXES:
        bodies.append(body := pymunk.Body())
        box = pymunk.Poly.create_box(body, size)
        body.position, box.density, box.friction, box.filter = (0, height), density, 1, pymunk.ShapeFilter(group=1)
        space.add(body, box)
    for bone, body in zip(BONES, bodies[1:], strict=True):
        parent = bodies[bone.parent]
        motors.append(motor := pymunk.SimpleMotor(parent, body, 0))
        space.add(pymunk.PivotJoint(parent, body, (0, bone.top)), pymunk.RotaryLimitJoint(parent, body, *bone.limits))
        space.add(motor)

    def step() -> int:
        for motor, bone, throttle in zip(motors, BONES, next(actions).tolist(), strict=True):
            motor.rate, motor.max_force = bone.speed if throttle > 0 else -bone.speed, 80 * abs(throttle)
        space.step(DT)
        return 1

    return step


def jax2d_walkers(actions: Iterator[Any]) -> Callable[[], int]:
    import jax
    from jax2d import engine, scene, sim_state

    sizes = sim_state.StaticSimParams(
        num_polygons=1 + len(BOXES), num_circles=2, num_joints=len(BONES), num_thrusters=1, num_static_fixated_polys=1
    )
    # The floor is polygon 0.
    state = engine.create_empty_sim(sizes, add_walls_and_ceiling=False, scene_size=30, floor_offset=0)
    for height, size, density in BOXES:
        state, _ = scene.add_rectangle_to_scene(state, sizes, np.array([5, height]), np.array(size), density=density)
    for index, bone in enumerate(BONES, 1):
        anchors = [np.array([0, bone.top - HEIGHTS[body]]) for body in (bone.parent, index)]
        drive = {
            "motor_on": True,
            "has_joint_limits": True,
            "min_rotation": bone.limits[0],
            "max_rotation": bone.limits[1],
        }
        state, _ = scene.add_revolute_joint_to_scene(state, sizes, 1 + bone.parent, 1 + index, *anchors, **drive)
    physics, parameters, count = engine.PhysicsEngine(sizes), sim_state.SimParams(dt=DT), len(next(actions))
    advance = jax.jit(
        jax.vmap(lambda state, throttles: physics.step(state, parameters, jax.numpy.append(throttles, 0))[0])
    )
    states = jax.tree.map(lambda leaf: jax.numpy.broadcast_to(leaf, (count, *np.shape(leaf))), state)

    def step() -> int:
        nonlocal states
        states = jax.block_until_ready(advance(states, next(actions)))
        return count

    return step
