"""Animates a thousand lifts from NumPy: it pushes their poses, steps, and pulls those of the crates that ride them."""

import argparse
import sys
from pathlib import Path

import numpy as np

from talux import Talux

LIFTS, FRAMES, DT = 1000, 240, 1 / 60
# From the middle of a lift to the middle of its crate.
RIDE_HEIGHT = 0.6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where Talux is installed")
    tlx = Talux(parser.parse_args().prefix)
    world = tlx.new_world()

    home = np.column_stack([4.0 * np.arange(LIFTS), np.zeros(LIFTS), np.zeros(LIFTS)])
    above = np.array([0, RIDE_HEIGHT, 0])
    lifts = tlx.new_bodies(world, home, (tlx.BODY_TYPE, tlx.KINEMATIC), (tlx.BOX, 1, 0.1))
    crates = tlx.new_bodies(world, home + above, (), (tlx.BOX, 0.5, 0.5))
    everything = np.concatenate([lifts, crates])

    # Each lift swings along a diagonal at its own rate, gently enough for friction to carry its crate.
    rates = np.linspace(0.5, 2.0, LIFTS)
    poses = np.zeros((2 * LIFTS, 3))
    lag = slip = 0.0
    for frame in range(1, FRAMES + 1):
        targets = home + np.outer(1 - np.cos(rates * frame * DT), [0.5, 0.5, 0])
        tlx.bodies_push_targets(world, lifts, LIFTS, tlx.POSE_ANGLE, targets, DT, None)
        tlx.world_step(world, DT, 4)
        tlx.bodies_pull_poses(world, everything, 2 * LIFTS, tlx.POSE_ANGLE, poses, None)
        lag = max(lag, np.abs(poses[:LIFTS] - targets).max())
        slip = max(slip, np.abs(poses[LIFTS:] - targets - above).max())

    misuse = tlx.world_misuse(world)
    tlx.world_destroy(world)
    print(f"the lifts were within {lag:.1e} m of their targets, and the crates within {slip:.1e} m of their places")
    if lag > 1e-5 or slip > 1e-2 or misuse > 0:
        sys.exit("that is too far")


if __name__ == "__main__":
    main()
