import numpy as np
import pytest
from pytest import approx
from spaces import PLANE, SPACE


@pytest.fixture
def row(space):
    """Twenty unit boxes on the x axis, 2 m apart from x = 2, whose user data counts from 0."""
    world = space.World()
    for k in range(20):
        world.create_body(space.box(), position=space.at(2 + 2 * k, 0), user_data=k, category=1 << k % 2)
    return world


def test_a_ray_meets_the_nearest_face(space, row):
    hit = row.cast_ray(space.at(0, 0), space.at(6, 0))
    assert (hit.body, hit.shape, hit.fraction) == (row.bodies[0], row.shapes[0], approx(0.25))
    assert (hit.point, hit.normal) == (approx(space.at(1.5, 0)), approx(space.at(-1, 0)))
    assert [hit.body for hit in row.cast_ray_all(space.at(0, 0), space.at(6, 0))] == list(row.bodies[:3])
    assert row.cast_ray(space.at(0, 0), space.at(-6, 0)) is None
    assert row.shapes[1].cast_ray(space.at(0, 0), space.at(7, 0)).fraction == approx(0.5)


def test_a_moving_shape_stops_at_its_own_size(space, row):
    cast = (space.ball(), space.pose(0, 0), space.at(4, 0))
    assert row.cast_shape(*cast).fraction == approx(0.25, abs=0.005)
    assert len(row.cast_shape_all(*cast)) == 2
    assert row.shapes[0].distance(*cast[:2]) == approx(1, abs=1e-4)


def test_overlaps_find_the_shapes_that_are_there(space, row):
    shapes = row.shapes
    assert row.overlap_point(space.at(4.2, 0)) == [shapes[1]]
    assert row.overlap_box(space.at(3, -1), space.at(7, 1)) == shapes[1:3]
    assert row.overlap_shape(space.ball(0.75), space.pose(3, 0)) == shapes[:2]
    assert shapes[0].contains(space.at(2, 0)) and not shapes[0].contains(space.at(3, 0))
    assert shapes[0].closest_point(space.at(0, 0)) == approx(space.at(1.5, 0))


def test_each_way_to_leave_shapes_out_works_in_each_query(space, row):
    origin, way = space.at(0, 0), space.at(50, 0)
    for options, first in [
        ({"mask": ~1}, 1),
        ({"exclude": row.bodies[0]}, 1),
        ({"exclude": row.bodies[:18]}, 18),
        ({"where": lambda shape: shape.body.user_data >= 3, "exclude": [row.bodies[3]]}, 4),
    ]:
        body = row.bodies[first]
        assert row.cast_ray(origin, way, **options).body == body
        assert row.cast_rays([origin], way, **options).body_ids.tolist() == [body.id]
        assert row.cast_shape(space.ball(), space.pose(0, 0), way, **options).body == body
        assert row.overlap_box(origin, way, **options)[0].body == body
        if space is SPACE:
            assert row.closest_point(origin, **options).body == body
    assert row.cast_ray(origin, way, dynamic=False) is None


def test_many_rays_give_what_each_does(space, row):
    ways = np.array([space.at(6, y) for y in (0, 1, 9)])
    hits = row.cast_rays(space.at(0, 0), ways)
    assert hits.fractions == approx([0.25, 0.25, 1])
    assert hits.points == approx(ways * hits.fractions[:, None])
    assert hits.shape_ids.tolist() == [row.shapes[0].id] * 2 + [0]


def test_a_predicate_may_change_the_world_or_raise(space, row):
    def destroy(shape):
        shape.body.destroy()
        row.step()

    assert row.cast_ray(space.at(0, 0), space.at(6, 0), where=destroy) is None
    assert len(row.bodies) == 17
    with pytest.raises(ZeroDivisionError):
        row.overlap_point(space.at(8, 0), where=lambda shape: 1 / 0)


def events_of(world, steps):
    return [event for _ in range(steps) for event in world.step() or world.events()]


def test_a_landing_reports_its_contact_and_its_momentum(space):
    world = space.floored()
    box = world.create_body(space.box(), position=space.at(0, 5.5), hit_events=True)
    events = {event.kind: event for event in events_of(world, 120)}
    assert set(events["contact_begin"].bodies) == {world.ground, box}
    assert (events["hit"].hit.speed, events["hit"].hit.normal_impulse) == approx((10, 10), rel=0.05)
    assert events["sleep"].bodies == (box,)
    (contact,) = box.contacts()
    assert abs(contact.force[1]) == approx(sum(point.normal_force for point in contact.points)) == approx(10, rel=0.02)
    assert set(contact.shapes) == set(world.shapes) == set(world.contacts()[0].shapes)


def test_an_event_names_what_has_been_destroyed(space):
    world = space.weightless()
    sensor = world.ground.create_shape(space.box(), sensor=True, user_data=1)
    body = world.create_body(user_data=2)
    shape = body.create_shape(space.ball(), user_data=3)
    world.update_contacts()
    assert ([event.kind for event in world.events()], sensor.sensor_overlaps()) == (["sensor_begin"], [shape])
    body.destroy()
    (end,) = events_of(world, 1)
    assert (end.kind, end.shapes, end.bodies) == ("sensor_end", (sensor, shape), (world.ground, body))
    assert (end.shape_user_data, end.body_user_data) == ((1, 3), (0, 2))


def test_a_character_walks_to_a_wall_and_jumps(space):
    world = space.floored()
    wall = world.create_body(space.box(0.5, 5), type="static", position=space.at(2.5, 0))
    hero = world.create_character(space.at(0, 0), radius=0.25)
    hero.walk(3 if space is PLANE else (3, 0, 0))
    world.step(steps=60)
    assert hero.position[0] == approx(1.75, abs=0.03)
    assert (hero.ground.body, world.characters, hero.shape.body) == (world.ground, [hero], hero.body)
    assert {contact.surface: contact.body for contact in hero.contacts()} == {"ground": world.ground, "wall": wall}
    hero.jump(5)
    world.step(steps=30)
    assert (hero.position[1], hero.ground) == (approx(1.25, abs=0.07), None)


def test_an_explosion_pushes_in_proportion_to_the_side_shown(space):
    world = space.weightless()
    box = world.create_body(space.box(), position=space.at(2, 0))
    world.explode(space.at(0, 0), radius=3, impulse=4)
    assert box.velocity == approx(space.at(4, 0), abs=0.01)
