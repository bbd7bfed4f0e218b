// Where to look when a scene opens.

import { BodyState, columns, type World } from "talux";

import type { Viewport } from "../viewport";

/** A wider world is shown in part, since its bodies would be smaller than pixels. In metres. */
const MAX_SPAN = 320;
/** What stands still is shown as far as this from what moves, as a share of the latter's size. */
const SURROUNDINGS = 0.35;
/** The pixels that the panels cover. On a small canvas they are laid out otherwise, and the scene runs under them. */
const PANELS = { left: 40, right: 230, top: 95, bottom: 85 };
const SMALL_PANELS = { left: 10, right: 10, top: 60, bottom: 65 };

class Range {
  low = Infinity;
  high = -Infinity;

  add(low: number, high: number): void {
    this.low = Math.min(this.low, low);
    this.high = Math.max(this.high, high);
  }
}

/** Shows all that moves, and what is around it. */
export function frame(world: World, viewport: Viewport): void {
  const [poses, shapes, bounds, particles] = (["poses", "shapes", "bounds", "particles"] as const).map((table) =>
    world.read(table),
  );
  const [all, moving] = [0, 1].map(() => [new Range(), new Range()]);
  const include = (moves: boolean, table: Float64Array, low: number, high: number) => {
    // Around the first thing that moves, if the rest is far away.
    const isFar = moving.some(
      (range, axis) => table[high + axis] - range.low > MAX_SPAN || range.high - table[low + axis] > MAX_SPAN,
    );
    for (const box of moves && !isFar ? [all, moving] : [all]) {
      box.forEach((range, axis) => range.add(table[low + axis], table[high + axis]));
    }
  };
  for (let index = 0; index * columns.shapes.stride < shapes.length; index++) {
    const slot = shapes[index * columns.shapes.stride + columns.shapes.slot];
    const moves = poses[slot * columns.poses.stride + columns.poses.state] !== BodyState.Static;
    const row = index * columns.bounds.stride;
    include(moves, bounds, row + columns.bounds.min, row + columns.bounds.max);
  }
  for (let row = 0; row < particles.length; row += columns.particles.stride) {
    const position = row + columns.particles.position;
    if (particles[row + columns.particles.radius] > 0) include(true, particles, position, position);
  }

  if (all[0].low === Infinity) {
    viewport.fit([-10, -10], [10, 10]);
    return;
  }
  const core = moving[0].low === Infinity ? all : moving;
  const size = Math.max(...core.map(({ low, high }) => high - low));
  const reach = Math.max(SURROUNDINGS * size, 10);
  const [x, y] = all.map(({ low, high }, axis) => [
    Math.max(low, core[axis].low - reach),
    Math.min(high, core[axis].high + reach),
  ]);
  viewport.fit([x[0], y[0]], [x[1], y[1]], viewport.width < 600 ? SMALL_PANELS : PANELS);
}
