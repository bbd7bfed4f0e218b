// Steps a world forwards and backwards.
//
// A checkpoint of every step would fill the memory in a second. So one is kept every so often, with the controls of
// every step, and the steps between are taken again: the engine gives the same bits each time.

import type { Checkpoint, JointId, World } from "talux";

import { pull } from "../hand";
import { type Controls, steer } from "./controls";

const STEPS_BETWEEN_FRAMES = 20;
/** A little over a minute at 60 Hz. */
const MAX_FRAMES = 200;
/** A large world gets fewer frames, so that it and they stay near this. */
const MAX_BYTES = 384 << 20;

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
  readonly #controls: Controls[] = [];
  #hand: JointId | undefined;

  constructor(readonly world: World) {
    this.#save();
  }

  /** Takes a step, and returns the milliseconds that the engine took over it. */
  forward(controls: Controls): number {
    const milliseconds = this.#step(controls);
    this.#controls.push(controls);
    if (this.world.steps() % STEPS_BETWEEN_FRAMES === 0) this.#save();
    return milliseconds;
  }

  /** Undoes the last step, if it can. */
  back(): void {
    if (!this.#controls.pop()) return;
    const target = this.world.steps() - 1;
    const later = this.#frames.splice(this.#frames.findLastIndex(({ step }) => step <= target) + 1);
    this.#spare.push(...later.map(({ checkpoint }) => checkpoint));

    const { step, checkpoint, hand } = this.#frames[this.#frames.length - 1];
    this.world.restore(checkpoint);
    this.#hand = hand;
    // Saving each of these makes the next steps back free.
    for (const controls of this.#controls.slice(step - this.#frames[0].step)) {
      this.#step(controls);
      this.#save();
    }
  }

  /** A snapshot of the world as it would be if the visitor let go of the pointer, and of the keys if they `steered`. */
  snapshot(steered: boolean): Uint8Array<ArrayBuffer> {
    const present = this.world.checkpoint();
    pull(this.world, {}, this.#hand);
    if (steered) steer(this.world, { move: 0, up: false, down: false });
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

  #step(controls: Controls): number {
    this.#hand = pull(this.world, controls, this.#hand);
    if (controls.steering) steer(this.world, controls.steering);
    const start = performance.now();
    this.world.step();
    return performance.now() - start;
  }

  #save(): void {
    const frames = this.#frames;
    let reused = this.#spare.pop();
    if (!reused && frames.length > 1 && (frames.length >= MAX_FRAMES || this.world.counters().bytes > MAX_BYTES)) {
      this.#controls.splice(0, frames[1].step - frames[0].step);
      reused = frames.shift()?.checkpoint;
    }
    frames.push({ step: this.world.steps(), checkpoint: this.world.checkpoint(reused), hand: this.#hand });
  }
}
