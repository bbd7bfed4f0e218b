// Which part of a world to show when it opens.

import { BodyState, columns, slotOf, type World } from "talux";

import { type Box, contains, grown, middleOf, sizeOf, union } from "./box";

/** A view that is wider than this many of a scene's typical bodies has too few pixels for each. */
const MAX_BODIES_ACROSS = 400;
/** Of a larger scene, this many bodies' widths are shown on each side of one body. */
const NEIGHBOURHOOD = 25;
/** A floor or a wall is shown whole if it ends within this many bodies' widths of all that moves, or within its size. */
const SURROUNDINGS = 50;
/** Of a longer one, this many bodies' widths are shown beyond all that moves, or this share of its size. */
const EXCERPT = { bodies: 4, share: 0.2 };
/** The room around it all, as a share of its size. */
const MARGIN = 0.02;
/** Particles are drawn as one surface, so each counts as a body of this many radii. */
const PARTICLE = 6;

const NOTHING: Box = [-10, -10, 10, 10];

/** How far apart two boxes are, along the axis on which that is most. It is negative if they overlap. */
const gap = (a: Box, b: Box) => Math.max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]);

/** The part of `box` that is in `limits`, or else the part of its edge that is nearest to them. */
function clipped(box: Box, limits: Box): Box {
  const side = (index: number) => Math.min(Math.max(limits[index], box[index % 2]), box[2 + (index % 2)]);
  return [side(0), side(1), side(2), side(3)];
}

function boxesOf(table: Float64Array, { stride, min, max }: { stride: number; min: number; max: number }): Box[] {
  return Array.from({ length: table.length / stride }, (_, index) => {
    const row = index * stride;
    return [table[row + min], table[row + min + 1], table[row + max], table[row + max + 1]];
  });
}

/** The box around a shape as it turns about (`x`, `y`). */
function swept([left, bottom, right, top]: Box, x: number, y: number): Box {
  return grown([x, y, x, y], Math.hypot(Math.max(x - left, right - x), Math.max(y - bottom, top - y)));
}

function particleBoxes(table: Float64Array): Box[] {
  const { stride, position, radius } = columns.particles;
  return boxesOf(table, { stride, min: position, max: position })
    .map((point, index) => grown(point, PARTICLE * table[index * stride + radius]))
    .filter((box) => sizeOf(box) > 0);
}

/** The box of each thing in a world. A body on a fixed axle gets the room in which it turns. */
function survey(world: World): { moving: Box[]; still: Box[] } {
  const [poses, shapes] = [world.read("poses"), world.read("shapes")];
  const { stride, state, position } = columns.poses;
  const isStatic = (slot: number) => poses[slot * stride + state] === BodyState.Static;
  const hinges = world.joints().flatMap(({ type, bodies }) => (type === "revolute" ? [bodies.map(slotOf)] : []));
  const turning = new Set(hinges.filter((slots) => slots.some(isStatic)).flat());

  const moving = particleBoxes(world.read("particles"));
  const still = boxesOf(world.read("water"), columns.water);
  boxesOf(world.read("bounds"), columns.bounds).forEach((box, index) => {
    const slot = shapes[index * columns.shapes.stride + columns.shapes.slot];
    const origin = slot * stride + position;
    if (isStatic(slot)) still.push(box);
    else moving.push(turning.has(slot) ? swept(box, poses[origin], poses[origin + 1]) : box);
  });
  const [joints, { stride: width, anchors, wheels }] = [world.read("joints"), columns.joints];
  for (const ends of [anchors, anchors + 2, wheels, wheels + 2]) {
    for (const point of boxesOf(joints, { stride: width, min: ends, max: ends })) still.push(point);
  }
  return { moving, still };
}

/** All that moves, with its ground and water. Of a world that is too large to make out, it is one neighbourhood. */
export function frameOf(world: World): Box {
  const { moving, still } = survey(world);
  if (moving.length === 0) return still.length > 0 ? union(still) : NOTHING;
  const typical = Float64Array.from(moving, sizeOf).sort()[moving.length >> 1];

  let core = union(moving);
  let reach = Math.max(SURROUNDINGS * typical, sizeOf(core));
  if (sizeOf(core) > MAX_BODIES_ACROSS * typical) {
    const [x, y] = middleOf(moving[moving.length >> 1]);
    const neighbourhood = grown([x, y, x, y], NEIGHBOURHOOD * typical);
    core = union(moving.filter((box) => gap(box, neighbourhood) <= 0));
    reach = EXCERPT.bodies * typical;
  }

  // The nearest is most likely what a falling body lands on.
  const nearest = still.reduce((least, box) => Math.min(least, gap(box, core)), Infinity);
  const within = Math.max(reach, Math.min(nearest, MAX_BODIES_ACROSS * typical));
  const whole = grown(core, reach);
  const excerpt = grown(core, Math.max(EXCERPT.bodies * typical, EXCERPT.share * sizeOf(core)));
  const around = still.filter((box) => gap(box, core) <= within);
  const all = union([core, ...around.map((box) => (contains(whole, box) ? box : clipped(box, excerpt)))]);
  return grown(all, MARGIN * sizeOf(all));
}
