// Dragging a body with the pointer.

import type { BodyId, JointId, Vec2, World } from "talux";

/** The hand accelerates what it holds by at most this many m/s², so that it does not force it through walls. */
const STRENGTH = 1500;
/** Friction in its grip, in N·m for each kilogram, without which a body would swing for ever. */
const GRIP = 1;
/** A body may be grabbed from this many pixels away. */
export const REACH = 10;

export interface Grab {
  body: BodyId;
  point: Vec2;
}

/** What the pointer does in one step. */
export interface Pull {
  /** What it has just taken hold of. */
  grab?: Grab;
  /** Where it is, while it holds on. */
  pointer?: Vec2;
}

/** The nearest dynamic body within `radius` of a point. */
export function findGrab(world: World, point: Vec2, radius = 0): Grab | undefined {
  return world.bodiesAt(point, radius).find(({ body }) => world.body(body).mass > 0);
}

/** Call it before each step. `hand` is the joint that the pointer held by, and the one that it now holds by is returned. */
export function pull(world: World, { grab, pointer }: Pull, hand: JointId | undefined): JointId | undefined {
  if (hand !== undefined && (grab || !pointer)) {
    world.removeJoint(hand);
    hand = undefined;
  }
  if (grab) {
    const { mass } = world.body(grab.body);
    const spring = { hertz: 6, damping: 0.8, max_force: STRENGTH * mass };
    const motor = { max_force: GRIP * mass };
    hand = world.addJoint(world.ground, grab.body, { type: "mouse", anchor: grab.point, spring, motor });
  }
  if (hand !== undefined && pointer) world.setTarget(hand, pointer);
  return hand;
}
