import itertools
import os
import signal

import numpy as np
import pytest
import talux
from talux.ray import sweep

DROP = """// A ball over a floor.
{bodies: [
  {name: "floor", type: "static", position: [0, -1], shapes: [{half_extents: [50, 1]}]},
  {name: "the ball", position: [0, 4], shapes: [{radius: 0.5}]},
]}"""
RESTITUTION = "bodies[the ball].shapes[0].restitution"


@pytest.fixture
def drop(tmp_path):
    path = tmp_path / "drop.json"
    path.write_text(DROP, "utf-16")
    return path


def test_each_row_has_the_bits_of_its_scene_run_alone(drop, capsys):
    grid = {RESTITUTION: np.linspace(0, 0.9, 10), "gravity[1]": [-10, -20], "bodies[-1].velocity[0]": range(4)}
    table = sweep(drop, grid, steps=70)
    assert "80/80" in capsys.readouterr().err
    assert list(table) == [*grid, "the ball.x", "the ball.y", "the ball.angle", "hash", "error"]
    assert table["error"].isna().all()
    for point, row in zip(itertools.product(*grid.values()), table.itertuples(index=False), strict=True):
        scene = talux.read_scene(drop)
        scene["bodies"][1]["shapes"][0]["restitution"], scene["gravity"][1], speed = point
        scene["bodies"][1]["velocity"] = [speed, 0]
        world = talux.load_scene(scene)
        world.step(steps=70)
        assert tuple(row)[:-1] == (*point, *world.body("the ball").pose, f"{world.hash:016x}")


def test_a_measure_may_follow_the_run(drop, capsys):
    def rebound(world):
        ball = world.body("the ball")
        while ball.velocity[1] <= 0:
            world.step()
        while ball.velocity[1] > 0:
            world.step()
        return {"height": ball.position[1] - 0.5}

    table = sweep(drop, {"bodies[*].shapes[*].restitution": [0.5, 0.8]}, steps=0, measure=rebound, progress=False)
    assert table["height"].tolist() == pytest.approx([3.5 * 0.5**2, 3.5 * 0.8**2], abs=0.15)
    assert "2/2" not in capsys.readouterr().err


def test_a_scene_in_three_dimensions_finds_its_models(tmp_path):
    (tmp_path / "floor.obj").write_text("v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n")
    (tmp_path / "room.json").write_text("""{dimensions: 3, bodies: [
        {type: "static", shapes: [{file: "floor.obj"}]}, {name: "b", position: [0, 1, 0], shapes: [{radius: 1}]}]}""")
    table = sweep(tmp_path / "room.json", {"bodies['b'].shapes[0].radius": [0.25, 0.5]}, steps=90, progress=False)
    assert table["b.y"].tolist() == pytest.approx([0.25, 0.5], abs=0.02)


def test_a_failed_run_spoils_no_other(drop):
    with pytest.warns(UserWarning, match="1 of 3 runs failed"):
        table = sweep(drop, {"bodies[1].shapes[0].radius": [1, -1, 2]}, steps=1, progress=False)
    assert table["hash"].notna().tolist() == table["error"].isna().tolist() == [True, False, True]
    assert "radius" in table["error"][1]
    with pytest.raises(talux.TaluxError, match='did you mean "radius"'):
        sweep(drop, {"bodies[1].shapes[0].raduis": [1, 2]}, steps=1, progress=False)


def test_a_run_whose_worker_dies_is_run_again(drop, tmp_path):
    mark = tmp_path / "died"

    def die_once(world):
        if world.substeps == 2 and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return talux.ray.final_poses(world)

    grid = {"substeps": [1, 2, 3]}
    table = sweep(drop, grid, steps=60, measure=die_once, progress=False)
    assert mark.exists() and table.equals(sweep(drop, grid, steps=60, progress=False))


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ({"bodies[bell].angle": [1]}, "name 'bell'"),
        ({"bodies[2].angle": [1]}, "no item 2 in a list of 2"),
        ({"bodies.angle": [1]}, r"use \[0\]"),
        ({"bodies[0": [1]}, "a path such as"),
        ({"joints[0].motor.speed": [1]}, "no 'joints'"),
        ({"joints[*].motor.speed": [1]}, "nothing there"),
        ({"dt": 0.1}, "a list of values"),
        ({"dt": []}, "no values"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(drop, grid, cause):
    with pytest.raises(talux.InvalidArgumentError, match=cause):
        sweep(drop, grid, steps=1)
