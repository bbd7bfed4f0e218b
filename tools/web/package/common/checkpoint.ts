import { TaluxError } from "./error.js";
import type { Handle } from "./module.js";

/** A copy of a world's memory, to go back to. It is much faster than a snapshot, and cannot leave the module. */
export class Checkpoint {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.handle = handle;
  }

  /** Gives its memory back. The garbage collector does not. */
  free(): void {
    this.handle.free();
  }
}

interface Restorable {
  steps(): number;
  checkpoint(into?: Checkpoint): Checkpoint;
  restore(checkpoint: Checkpoint): void;
}

/** The latest few checkpoints of a world, for rollback. Once it is full, saving allocates nothing. */
export class CheckpointRing {
  readonly #capacity: number;
  /** From the oldest to the newest. */
  readonly #saved: { step: number; checkpoint: Checkpoint }[] = [];
  readonly #spare: Checkpoint[] = [];

  constructor(capacity: number) {
    if (!Number.isInteger(capacity) || capacity < 1) {
      throw new TaluxError(`the capacity is ${capacity}, but must be a whole number from 1`);
    }
    this.#capacity = capacity;
  }

  /** Saves the world, in place of what it has of this step and later ones, or else of the oldest if it is full. */
  save(world: Restorable): void {
    const step = world.steps();
    this.#forgetAfter(step - 1);
    if (this.#saved.length === this.#capacity) this.#release(0, 1);
    this.#saved.push({ step, checkpoint: world.checkpoint(this.#spare.pop()) });
  }

  /** Takes the world back to the latest checkpoint at or before `step`, forgets later ones, and gives that one's step. */
  rewind(world: Restorable, step: number): number {
    const found = this.#saved.findLast((saved) => saved.step <= step);
    if (!found) throw new TaluxError(`the ring has no checkpoint at or before step ${step}`);
    world.restore(found.checkpoint);
    this.#forgetAfter(found.step);
    return found.step;
  }

  /** The steps that it has, from the oldest. */
  steps(): number[] {
    return this.#saved.map(({ step }) => step);
  }

  /** Forgets them all, and gives their memory back. It can be used again. */
  free(): void {
    this.#forgetAfter(-1);
    for (const checkpoint of this.#spare.splice(0)) checkpoint.free();
  }

  #forgetAfter(step: number): void {
    this.#release(this.#saved.findLastIndex((saved) => saved.step <= step) + 1, Infinity);
  }

  #release(start: number, count: number): void {
    for (const { checkpoint } of this.#saved.splice(start, count)) this.#spare.push(checkpoint);
  }
}
