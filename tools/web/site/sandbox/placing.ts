// Where a new block goes: never inside anything, and flush with a surface that it is set down on.

import type { ConvexOutline, Vec2, World } from "talux";

export interface Spot {
  position: Vec2;
  angle: number;
}

/** The probe is this much smaller than a block on each side, in metres, so that it slips past what a block would touch. */
const CLEARANCE = 0.01;
const PROBE: ConvexOutline = { type: "box", halfExtents: [0.5 - CLEARANCE, 0.5 - CLEARANCE] };
/** A block that is only partly in something is eased out, in steps of this many metres and by no more than the most. */
const NUDGE = { step: 0.02, most: 0.7 };
/** How far a surface is looked for, above or below, in metres. */
const RANGE = 1000;
/** The way out of a solid is searched in steps of this many metres, or of this share of the way so far. */
const CLIMB = { least: 0.2, share: 0.05 };
/** A block does not lie on a surface whose normal points up less than this: a slope of 60°. */
const MIN_UP = 0.5;

/** The first thing that a block would collide with, on its way from one point to another. */
function cast(world: World, position: Vec2, to: Vec2, angle: number) {
  return world.castShape(PROBE, { position, angle }, to, { collidingWith: {} });
}

const overlap = (world: World, at: Vec2, angle = 0) => cast(world, at, at, angle);

/** The first free place straight up from a point. */
function climb(world: World, [x, y]: Vec2, angle: number): Vec2 | undefined {
  for (let up = 0; up < RANGE; up += Math.max(CLIMB.least, CLIMB.share * up)) {
    if (!overlap(world, [x, y + up], angle)) return [x, y + up];
  }
  return undefined;
}

/** Where a block that is turned by `angle` first touches, coming down from the free place at or above a point. */
function lower(world: World, point: Vec2, angle: number): (Spot & { normal?: Vec2 }) | undefined {
  const start = climb(world, point, angle);
  if (!start) return undefined;
  const [x, y] = start;
  const hit = cast(world, start, [x, y - RANGE], angle);
  if (!hit) return { position: start, angle };
  const { normal, fraction } = hit;
  return { position: [x + CLEARANCE * normal[0], y - fraction * RANGE + CLEARANCE * normal[1]], angle, normal };
}

/** The free place next to a point, if there is one, and whether a floor was in the way. */
function easeOut(world: World, point: Vec2): { position: Vec2; onFloor: boolean } | undefined {
  let [position, onFloor] = [point, false];
  for (let moved = 0; moved < NUDGE.most; moved += NUDGE.step) {
    const normal = overlap(world, position)?.normal;
    if (!normal) return { position, onFloor };
    position = [position[0] + NUDGE.step * normal[0], position[1] + NUDGE.step * normal[1]];
    onFloor ||= normal[1] >= MIN_UP;
  }
  return undefined;
}

/** Lying on the surface under a point, or on top of what the point is in. */
export function spotToSetDown(world: World, point: Vec2): Spot | undefined {
  const upright = lower(world, easeOut(world, point)?.position ?? point, 0);
  if (!upright?.normal || upright.normal[1] < MIN_UP) return upright;
  return lower(world, upright.position, Math.atan2(-upright.normal[0], upright.normal[1])) ?? upright;
}

/** At the point, or else as near as there is room. */
export function spotToDrop(world: World, point: Vec2): Spot | undefined {
  const free = easeOut(world, point);
  return free && !free.onFloor ? { position: free.position, angle: 0 } : spotToSetDown(world, point);
}
