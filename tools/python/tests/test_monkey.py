"""Whatever is thrown at the public API, the answer is a result or an ordinary exception."""

import inspect
import math
import random

import numpy as np
import pytest
import talux

# These would write a file of a random name, or take as many steps as they are told to.
LEFT_OUT = {"save", "step", "clear"}
# A panic is none of these.
EXPECTED = (talux.TaluxError, TypeError, ValueError, AttributeError, IndexError, OSError, MemoryError)


def junk(space, things):
    numbers = [0, 1, -1, 3, 0.5, 1e-30, 2e5, 1e38, 2**64, -(2**70), math.nan, math.inf, True]
    vectors = [maker(x, y) for maker in (space.at, space.pose) for x, y in [(0, 0), (1, 0), (0.5, 2), (9e8, 1e-9)]]
    arrays = [np.ones(shape) for shape in [(), (0,), (0, 2), (4, 2), (2, 3), (2, 7), (2, 1, 1)]]
    unaligned = np.frombuffer(bytes(49), offset=1).reshape(2, 3)
    odd = [None, "", "x", b"x", {}, {1: 2}, [[]], [None], object, talux.Motor(1, 1), talux.Spring(1, 1), unaligned]
    return [*numbers, *vectors * 4, *arrays, *odd, *things * 2, *([thing] for thing in things)]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("seed", range(2))
def test_random_calls_with_random_arguments_never_panic(space, seed):
    dice, world = random.Random(seed), space.heap(3)
    joint, hero = space.hinge(*world.bodies[:2], space.at(0, 1)), world.create_character(space.at(5, 0))
    things = [world, world.settings, world.bodies, *world.bodies[:3], world.ground, world.shapes[1], joint, hero]
    things += [space.ball(), space.Batch(world, 2)]
    pool, answered = junk(space, things), 0
    for round in range(4000):
        thing = dice.choice(things)
        name = dice.choice([name for name in dir(type(thing)) if name[0] != "_" and name not in LEFT_OUT])
        try:
            if not inspect.isroutine(getattr(type(thing), name)):
                if name != "dimensions":
                    setattr(thing, name, dice.choice(pool))
            elif name not in ("destroy", "render", "png") or round > 3900:
                method = getattr(thing, name)
                places = [p for p in inspect.signature(method).parameters.values() if p.kind < p.KEYWORD_ONLY]
                method(*(dice.choice(pool) for _ in places))
            answered += 1
        except EXPECTED:
            pass
        if round % 200 == 0:
            world.step(1 / 60, 4)
    assert answered > 100 and np.isfinite(world.bodies.poses).all()
