import { columns, type World } from "talux";

/** The most seconds that one frame makes up for. The rest, such as the time that a tab was hidden, never happened. */
export const MAX_CATCH_UP = 0.1;

/** Turns frames of any length into steps of one length. */
export class Clock {
  /** How far the present is from the last step to the next, from 0 to 1. */
  fraction = 0;

  /** Returns the seconds that it gave up on, for want of time to step through them. */
  advance(seconds: number, dt: number, deadline: number, step: () => void): number {
    let lost = Math.max(seconds - MAX_CATCH_UP, 0);
    // A frame of 1/60 s must count as a step of 1/60 s, though that was rounded to 32 bits.
    this.fraction += Math.min(seconds, MAX_CATCH_UP) / (dt * (1 - 1e-7));
    while (this.fraction >= 1) {
      step();
      const skipped = performance.now() < deadline ? 0 : Math.floor(this.fraction) - 1;
      this.fraction -= 1 + skipped;
      lost += skipped * dt;
    }
    return lost;
  }
}

/** One of a world's tables at its last two steps, to draw in between. */
export class Blend {
  protected before: Float64Array;
  now: Float64Array;

  constructor(protected readonly read: () => Float64Array) {
    this.before = this.now = read();
  }

  /** Call it after each step. */
  push(): void {
    const before = this.now;
    this.now = this.read();
    this.before = before.length === this.now.length ? before : this.now;
  }

  at(index: number, fraction: number): number {
    return this.before[index] + (this.now[index] - this.before[index]) * fraction;
  }
}

/** The poses of a 2D world. */
export class Poses extends Blend {
  constructor(world: World) {
    super(() => world.read("poses"));
  }

  /** Call it after a body has been added or removed. The others go on smoothly. */
  refresh(slot: number): void {
    const { stride } = columns.poses;
    this.now = this.read();
    const before = this.now.slice();
    before.set(this.before.subarray(0, before.length));
    if (slot * stride < before.length) before.set(this.now.subarray(slot * stride, (slot + 1) * stride), slot * stride);
    this.before = before;
  }

  /** Writes x, y, cosine and sine. */
  pose(slot: number, fraction: number, out: Float64Array): void {
    const row = slot * columns.poses.stride;
    const cos = this.at(row + columns.poses.cos, fraction);
    const sin = this.at(row + columns.poses.sin, fraction);
    const length = Math.sqrt(cos * cos + sin * sin) || 1;
    out[0] = this.at(row + columns.poses.position, fraction);
    out[1] = this.at(row + columns.poses.position + 1, fraction);
    out[2] = cos / length;
    out[3] = sin / length;
  }
}

/** The share of the way to a goal that is covered in `seconds`, when easing towards it at `rate` per second. */
export function ease(seconds: number, rate: number): number {
  return 1 - Math.exp(-rate * seconds);
}
