// Dragging a body with the pointer.

import type { BodyId, JointId, Vec2, World } from "talux";

/** The hand accelerates what it holds by at most this many m/s², so that it does not force it through walls. */
const STRENGTH = 1500;
/** Friction in its grip, in N·m for each kilogram, without which a body would swing for ever. */
const GRIP = 1;
/** A body may be grabbed from this many pixels away. */
export const REACH = 10;

export interface Grab<Vector = Vec2> {
  body: BodyId;
  point: Vector;
}

/** What the pointer does in one step. */
export interface Pull<Vector = Vec2> {
  /** What it has just taken hold of. */
  grab?: Grab<Vector>;
  /** Where it is, while it holds on. */
  pointer?: Vector;
}

/** What a hand needs of a world of any dimensions. */
export interface Pullable<Vector> {
  body(id: BodyId): { mass: number };
  removeJoint(id: JointId): void;
  setTarget(id: JointId, target: Vector): void;
}

/** Makes the mouse joint by which a hand holds on, with this spring and this much friction. */
export type Join<World, Vector> = (world: World, grab: Grab<Vector>, grip: Grip) => JointId;

interface Grip {
  spring: { hertz: number; damping: number };
  maxForce: number;
  maxTorque: number;
}

/** The nearest dynamic body within `radius` of a point. */
export function findGrab(world: World, point: Vec2, radius = 0): Grab | undefined {
  return world.bodiesAt(point, radius).find(({ body }) => world.body(body).mass > 0);
}

export const joinInPlane: Join<World, Vec2> = (world, { body, point }, grip) => {
  const [spring, motor] = [{ ...grip.spring, maxForce: grip.maxForce }, { maxForce: grip.maxTorque }];
  return world.addJoint(world.ground, body, { type: "mouse", anchor: point, spring, motor });
};

/** Call it before each step. `hand` is the joint that the pointer held by, and the one that it now holds by is returned. */
export function pull<Vector, W extends Pullable<Vector>>(
  world: W,
  join: Join<W, Vector>,
  { grab, pointer }: Pull<Vector>,
  hand: JointId | undefined,
): JointId | undefined {
  if (hand !== undefined && (grab || !pointer)) {
    world.removeJoint(hand);
    hand = undefined;
  }
  if (grab) {
    const { mass } = world.body(grab.body);
    hand = join(world, grab, { spring: { hertz: 6, damping: 0.8 }, maxForce: STRENGTH * mass, maxTorque: GRIP * mass });
  }
  if (hand !== undefined && pointer) world.setTarget(hand, pointer);
  return hand;
}
