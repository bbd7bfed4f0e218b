// Steps a world forwards and backwards.
//
// A checkpoint of every step would fill the memory in a second. So one is kept every so often, with the controls of
// every step, and the steps between are taken again: the engine gives the same bits each time.

import type { Checkpoint, JointId, World } from "talux";

const STEPS_BETWEEN_FRAMES = 20;
/** A little over a minute at 60 Hz. */
const MAX_FRAMES = 200;
/** A large world gets fewer frames, so that it and they stay near this. */
const MAX_BYTES = 384 << 20;

/** What the worlds of all dimensions have. */
export type AnyWorld = Pick<
  World,
  "dt" | "step" | "steps" | "hash" | "counters" | "snapshot" | "checkpoint" | "restore" | "free"
>;

/**
 * Does to the world what the visitor did before one step, the same way each time it is called. `hand` is the joint that
 * the pointer held by, and the one that it now holds by is returned.
 */
export type Act = (hand: JointId | undefined) => JointId | undefined;

interface Frame {
  step: number;
  checkpoint: Checkpoint;
  hand: JointId | undefined;
}

export class Timeline {
  /** In the order of their steps, and none after the present. */
  readonly #frames: Frame[] = [];
  /** The checkpoints of a future that was rewound, kept for their memory. */
  readonly #spare: Checkpoint[] = [];
  /** Those of each step from the oldest frame's to the last. */
  readonly #acts: Act[] = [];
  #hand: JointId | undefined;

  constructor(private readonly world: AnyWorld) {
    this.#save();
  }

  /** Takes a step, and returns the milliseconds that the engine took over it. */
  forward(act: Act): number {
    const milliseconds = this.#step(act);
    this.#acts.push(act);
    if (this.world.steps() % STEPS_BETWEEN_FRAMES === 0) this.#save();
    return milliseconds;
  }

  /** Undoes the last step, if it can. */
  back(): void {
    if (!this.#acts.pop()) return;
    const target = this.world.steps() - 1;
    const later = this.#frames.splice(this.#frames.findLastIndex(({ step }) => step <= target) + 1);
    this.#spare.push(...later.map(({ checkpoint }) => checkpoint));

    const { step, checkpoint, hand } = this.#frames[this.#frames.length - 1];
    this.world.restore(checkpoint);
    this.#hand = hand;
    // Saving each of these makes the next steps back free.
    for (const act of this.#acts.slice(step - this.#frames[0].step)) {
      this.#step(act);
      this.#save();
    }
  }

  /** A snapshot of the world as it would be after `act`, which is then undone. */
  snapshot(act: Act): Uint8Array<ArrayBuffer> {
    const present = this.world.checkpoint();
    act(this.#hand);
    const bytes = this.world.snapshot();
    this.world.restore(present);
    present.free();
    return bytes;
  }

  free(): void {
    for (const { checkpoint } of this.#frames) checkpoint.free();
    for (const checkpoint of this.#spare) checkpoint.free();
    this.world.free();
  }

  #step(act: Act): number {
    this.#hand = act(this.#hand);
    const start = performance.now();
    this.world.step();
    return performance.now() - start;
  }

  #save(): void {
    const frames = this.#frames;
    let reused = this.#spare.pop();
    if (!reused && frames.length > 1 && (frames.length >= MAX_FRAMES || this.world.counters().bytes > MAX_BYTES)) {
      this.#acts.splice(0, frames[1].step - frames[0].step);
      reused = frames.shift()?.checkpoint;
    }
    frames.push({ step: this.world.steps(), checkpoint: this.world.checkpoint(reused), hand: this.#hand });
  }
}
