"""Drives the 5000-body stack with two calls a frame, and prints the hash that `talux run stack` ends on."""

import argparse
from pathlib import Path

import numpy as np

from talux import Talux

BOXES, COLUMNS = 5000, 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where Talux is installed")
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()

    tlx = Talux(arguments.prefix)
    world = tlx.new_world(tlx.WORLD_WORKERS, arguments.workers)
    tlx.new_bodies(world, np.array([[0.0, -20.0, 0.0]]), (tlx.BODY_TYPE, tlx.STATIC), (tlx.BOX, 400, 1))
    rows, columns = np.divmod(np.arange(BOXES), COLUMNS)
    start = np.column_stack([1.5 * columns - 45, 1.5 * rows - 18, np.zeros(BOXES)])
    bodies = tlx.new_bodies(world, start, (), (tlx.BOX, 0.5, 0.5), (tlx.SHAPE_FRICTION, 0.4))

    poses = np.zeros((BOXES, 4), np.float32)
    for _ in range(arguments.steps):
        tlx.world_step(world, 1 / 60, 4)
        tlx.bodies_pull_poses_f32(world, bodies, BOXES, tlx.POSE_COS_SIN, poses, None)

    state = np.zeros(1, np.uint64)
    tlx.world_hash(world, state)
    tlx.world_destroy(world)
    print(f"the highest box is at {poses[:, 1].max():.2f} m")
    print(f"{int(state[0]):016x}")


if __name__ == "__main__":
    main()
