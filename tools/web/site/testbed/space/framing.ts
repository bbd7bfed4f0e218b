// Which part of a 3D world to show when it opens.

import { BodyState, columns } from "talux/3d";
import { Box3, Sphere, Vector3 } from "three";

import type { SpaceRun } from "./run";

/** What stands still is shown as far as this share of the size of all that moves, beyond that. */
const SURROUNDINGS = 0.1;
/** But at least this many bodies' widths of it are shown. */
const LEAST_SURROUNDINGS = 2;
/** A box seldom fills the corners of the ball around it, so the view comes this much nearer. */
const TIGHTNESS = 0.85;
/** The radius that an empty world shows, in metres. */
const NOTHING = 10;

const sizeOf = (box: Box3) => Math.max(...box.getSize(new Vector3()).toArray());

/** All that moves, with the ground that it will land on. */
export function frameOf(run: SpaceRun): Sphere {
  const [bounds, { stride, min, max }] = [run.world.read("bounds"), columns.bounds];
  const [moving, still] = [new Box3(), [] as Box3[]];
  let smallest = Infinity;
  for (let index = 0; index * stride < bounds.length; index++) {
    const [low, high] = [min, max].map((corner) => new Vector3().fromArray(bounds, index * stride + corner));
    const box = new Box3(low, high);
    if (run.stateOf(run.shapes[index * columns.shapes.stride + columns.shapes.slot]) === BodyState.Static) {
      still.push(box);
    } else {
      moving.union(box);
      smallest = Math.min(smallest, sizeOf(box));
    }
  }

  const near = moving.clone().expandByScalar(Math.max(SURROUNDINGS * sizeOf(moving), LEAST_SURROUNDINGS * smallest));
  const middle = moving.getCenter(new Vector3());
  const tops = still.map((box) => box.clampPoint(middle, new Vector3()));
  const whole = moving.clone();
  for (const box of still) whole.union(moving.isEmpty() ? box : box.intersect(near));
  const nearest = tops.sort((a, b) => a.distanceTo(middle) - b.distanceTo(middle)).at(0);
  if (nearest && !moving.isEmpty()) whole.expandByPoint(nearest);
  if (whole.isEmpty()) return new Sphere(new Vector3(), NOTHING);

  const ball = whole.getBoundingSphere(new Sphere());
  ball.radius *= TIGHTNESS;
  return ball;
}
