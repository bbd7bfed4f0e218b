import copy
import json
import pickle
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import talux
from pytest import approx
from spaces import PLANE, SPACE
from talux import d3

COPIERS = {
    "pickle": lambda it: pickle.loads(pickle.dumps(it)),
    "deepcopy": copy.deepcopy,
    "copy": copy.copy,
    "snapshot": lambda world: type(world).from_snapshot(world.snapshot()),
}


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_made_in_mid_impact_goes_on_with_the_same_bits(space, copier):
    world = space.heap(dt=0.02, substeps=3)
    world.bodies[2].name = "third"
    world.bodies[5].destroy()
    world.step(steps=25)
    world.bodies[0].apply_force(space.at(50, 0))
    twin = COPIERS[copier](world)
    assert twin.snapshot() == world.snapshot() and twin.body("third").id == world.body("third").id
    twin.step(steps=30)
    assert world.diff(twin)
    world.step(steps=30)
    assert twin.create_body().id == world.create_body().id
    assert (twin.hash, world.diff(twin)) == (world.hash, [])


class Game(talux.World):
    def __init__(self, score):
        super().__init__(workers=2)
        self.scores = {self.create_body(PLANE.ball()): score}


@pytest.mark.parametrize("copier", ["pickle", "deepcopy"])
def test_handles_and_subclasses_are_copied_with_their_world(copier):
    game = Game(3)
    twin, shape, bodies = COPIERS[copier]((game, game.shapes[0], game.bodies))
    assert (type(twin), twin.workers, twin.scores) == (Game, 2, {twin.bodies[0]: 3})
    assert shape.world is twin is not game and bodies == twin.bodies


def test_a_geometry_is_pickled_exactly():
    flat = talux.Geometry.polygon([(0, 0), (1.1, 0.1), (0.3, 0.7)]).rotated(0.3).rounded(0.1)
    hull = d3.Geometry.hull(np.random.default_rng(1).random((30, 3))).rotated(d3.quaternion((1, 2, 3), 1))
    for geometry in (flat, hull, d3.Geometry.height_field([[0, 1], [2, 3]])):
        assert {COPIERS["pickle"](geometry)} == {geometry} != {geometry.translated(geometry.center)}


def test_a_file_restores_a_used_world(space, tmp_path):
    world = space.heap(dt=0.01)
    body, start = world.bodies[3], world.hash
    world.save(tmp_path / "heap")
    world.step(steps=10)
    world.clear()
    world.restore((tmp_path / "heap").read_bytes())
    loaded = space.World.load(tmp_path / "heap")
    assert (body.exists, world.hash, loaded.hash, loaded.dt) == (True, start, start, 0.01)


def test_a_bad_snapshot_is_refused_with_its_cause(space, tmp_path):
    world = space.heap()
    good, other = world.snapshot(), (SPACE if space is PLANE else PLANE).World().snapshot()
    flipped = good[:200] + bytes([good[200] ^ 1]) + good[201:]
    for snapshot, words in [
        (good[:-9], "cut short"),
        (flipped, "corrupt"),
        (b"{}" * 99, "not a Talux"),
        (other, "D world"),
    ]:
        with pytest.raises(talux.FileError, match=words):
            world.restore(snapshot)
    assert world.snapshot() == good
    with pytest.raises(FileNotFoundError):
        space.World.load(tmp_path / "absent")
    with pytest.raises(FileNotFoundError):
        world.save(tmp_path / "absent" / "file")


def test_the_snapshots_of_earlier_releases_load():
    fixtures = Path(__file__).parents[3] / "tests" / "fixtures"
    for kind, name in [(talux.World, "format-1"), (talux.World, "format-2"), (d3.World, "format-2-3d")]:
        assert len(kind.load(fixtures / f"{name}.snapshot").bodies) > 0


def scene_of(space):
    ball = {"name": "bål", "position": space.at(0, 4), "shapes": [{"radius": 0.5}]}
    return {"dimensions": space.dimensions, "dt": 0.125, "substeps": 8, "bodies": [ball]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_gives_the_world_that_the_same_calls_do(space, tmp_path, encoding):
    path = tmp_path / "scene.json"
    path.write_text("// A ball.\r\n" + json.dumps(scene_of(space), ensure_ascii=False), encoding)
    made = space.World(dt=0.125, substeps=8)
    made.create_body(space.ball(), position=space.at(0, 4))
    made.step()
    for source in (path, str(path), scene_of(space), talux.read_scene(path)):
        world = talux.load_scene(source)
        world.step()
        assert (type(world), world.hash, world.names) == (space.World, made.hash, {"bål": world.bodies[0]})
    assert talux.read_scene(path)["gravity"] == list(space.at(0, -10))


def test_a_scenes_model_is_found_beside_it(tmp_path):
    (tmp_path / "ramp.obj").write_text("v 0 1 0\nv 0 1 4\nv 4 1 0\nf 1 2 3\n")
    scene = {"dimensions": 3, "bodies": [{"type": "static", "shapes": [{"type": "mesh", "file": "ramp.obj"}]}]}
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    for world in (d3.World.from_scene(tmp_path / "scene.json"), d3.World.from_scene(scene, folder=tmp_path)):
        assert world.cast_ray((1, 2, 1), (0, -2, 0)).fraction == approx(0.5)


def test_a_bad_scene_is_refused_with_its_place(tmp_path):
    path = tmp_path / "bad.json"
    path.write_text('{"bodies": [\n{"postion": [0, 0]}]}')
    talux.World().save(tmp_path / "saved")
    for words, call in [
        ("World.load", lambda: talux.load_scene(tmp_path / "saved")),
        (r"bad.json, line 2: bodies\[0\].*position", lambda: talux.load_scene(path)),
        (r"^bodies\[0\].shapes\[0\].radius", lambda: talux.load_scene({"bodies": [{"shapes": [{"radius": -1}]}]})),
        ("JSON", lambda: talux.load_scene({"bodies": [], "dt": np.nan})),
        ("talux.d3.World", lambda: talux.World.from_scene(scene_of(SPACE))),
        ("pyramid", lambda: talux.World.built_in("pyramyd")),
    ]:
        with pytest.raises(talux.SceneError, match=words):
            call()
    with pytest.raises(FileNotFoundError):
        talux.load_scene(tmp_path / "absent.json")


def test_no_result_depends_on_the_workers_or_the_back_end():
    assert "pyramid" in talux.built_in_scenes()
    worlds = [talux.World.built_in("pyramid", bodies=200, **how) for how in ({}, {"workers": 3}, {"backend": "scalar"})]
    for world in worlds:
        world.step(steps=5)
    assert (worlds[1].workers, worlds[2].backend, len({world.hash for world in worlds})) == (3, "scalar", 1)


def test_a_picture_shows_a_body_where_it_is(space):
    world = space.World()
    world.create_body(space.ball(), position=space.at(1, 1))
    camera = (
        {"center": (0, 0), "view_width": 8} if space is PLANE else {"eye": (0, 0, 8), "target": (0, 0, 0), "fov": 40}
    )
    picture, empty = (each.render(width=64, height=48, **camera) for each in (world, space.World()))
    assert (picture.shape, picture.dtype) == ((48, 64, 3), np.uint8)
    # Either camera shows about 8 pixels to a metre.
    assert np.argwhere((picture != empty).any(axis=2)).mean(axis=0) == approx((15.5, 39.5), abs=1)


def test_a_notebook_is_given_a_png():
    png = PLANE.heap()._repr_png_()
    assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == (640, 480)
    assert zlib.crc32(png[12:29]) == int.from_bytes(png[29:33])
