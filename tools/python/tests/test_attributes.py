"""The Python classes and the extension's tables name the same things."""

import inspect

import numpy as np
import pytest
import talux
from spaces import PLANE, SPACE
from talux._common import options
from talux._common.handle import Reading, Setting

# Valid for each attribute of its name, and the default of none.
FLAGS = [
    "bullet",
    "lock_x",
    "lock_y",
    "lock_z",
    "fixed_rotation",
    "sensor",
    "detects_sensors",
    "hit_events",
    "deepest_point_only",
]
NUMBERS = [
    "sleep_speed",
    "linear_damping",
    "angular_damping",
    "gravity_scale",
    "density",
    "friction",
    "restitution",
    "conveyor_speed",
    "rolling_resistance",
    "max_slope",
    "step_height",
    "snap_distance",
    "acceleration",
    "air_acceleration",
    "mass",
    "push_force",
    "time_to_sleep",
    "contact_hertz",
    "contact_damping",
    "joint_hertz",
    "joint_damping",
    "push_speed",
    "gap_share",
    "restitution_threshold",
    "hit_speed",
    "max_speed",
    "max_angular_speed",
    "angle",
]
VALUES = {
    **dict.fromkeys(FLAGS, True),
    **dict.fromkeys(NUMBERS, 0.25),
    **dict.fromkeys(["enabled", "can_sleep", "sleep", "continuous", "persistent_manifolds"], False),
    **dict.fromkeys(["category", "mask", "dominance", "solver_iterations", "relax_iterations"], 6),
    **dict.fromkeys(["allowed_penetration", "manifold_drift"], 1 / 128),
    "friction_combine": "min",
    "restitution_combine": "geometric_mean",
    "group": -3,
    "user_data": 2**64 - 1,
    "type": "kinematic",
    "rotation_locks": (True, False, True),
}

MAKERS = {
    options.BodyOptions: lambda space, **given: space.World().create_body(space.ball(), **given),
    options.ShapeOptions: lambda space, **given: space.World().create_body().create_shape(space.ball(), **given),
    options.CharacterOptions: lambda space, **given: space.World().create_character(space.at(0, 0), **given),
    options.WorldOptions: lambda space, **given: space.World(**given).settings,
}


def attributes(thing, kind):
    return [name for name, member in inspect.getmembers(type(thing)) if isinstance(member, kind)]


@pytest.mark.parametrize("keywords", MAKERS, ids=lambda keywords: keywords.__name__)
def test_what_is_set_or_given_as_a_keyword_is_what_is_read(space, keywords):
    make = MAKERS[keywords]
    names = [name for name in attributes(make(space), Setting) if name in VALUES]
    assert len(names) >= 8
    for name in names:
        thing, value = make(space), VALUES[name]
        assert getattr(thing, name) != value
        setattr(thing, name, value)
        assert getattr(thing, name) == pytest.approx(value), name
        assert getattr(make(space, **{name: value}), name) == pytest.approx(value), name
        assert name in keywords.__optional_keys__


def test_every_attribute_can_be_read_and_written_back(space):
    world = space.floored()
    body = world.create_body(space.ball())
    joint, hero = space.hinge(world.ground, body, space.at(0, 0)), world.create_character(space.at(3, 0))
    things = [world, world.settings, body, body.shapes[0], joint, hero]
    if space is PLANE:
        things.append(world.create_water((0, 0), (1, 1)))
    for thing in things:
        for name in attributes(thing, Reading):
            value = getattr(thing, name)
            if name in attributes(thing, Setting) and value is not None:
                setattr(thing, name, value)
                np.testing.assert_equal(getattr(thing, name), value)


def test_the_declared_keywords_are_those_that_the_extension_takes():
    def accepted(call, space):
        with pytest.raises(TypeError, match="unexpected keyword argument") as refusal:
            call(space, nonsense=1)
        return set(str(refusal.value).partition("accepted: ")[2].split(", "))

    calls = {
        **MAKERS,
        options.JointOptions: lambda space, **given: space.hinge(*space.heap(2).bodies, space.at(0, 0), **given),
        options.QueryOptions: lambda space, **given: space.World().overlap_point(space.at(0, 0), **given),
        options.RenderOptions: lambda space, **given: space.World().render(**given),
    }
    del calls[options.WorldOptions]
    for keywords, call in calls.items():
        assert accepted(call, PLANE) | accepted(call, SPACE) == keywords.__optional_keys__


def test_every_public_name_has_a_docstring():
    for module in (talux, talux.d3):
        for name in set(module.__all__) - {"__version__"}:
            public = getattr(module, name)
            assert public.__doc__, name
            for member in dir(public) if inspect.isclass(public) else ():
                value = getattr(public, member)
                if (inspect.isroutine(value) or isinstance(value, property | Reading)) and member[0] != "_":
                    assert value.__doc__, (name, member)
