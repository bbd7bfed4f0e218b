import type { Handle } from "./module.js";

/** The first sign that a replay is not doing what was recorded. */
export interface Divergence {
  step: number;
  /** The last step whose hashes agreed. */
  lastAgreed: number;
  message: string;
}

/** Plays a journal, and checks its hashes on the way. */
export class Replay<World> {
  /** The world as the journal has it now. Each `step` and `seek` overwrites it, so to play on by yourself, `clone` it. */
  readonly world: World;
  /** How many steps the journal has. */
  readonly length: number;
  /** Whether the journal was never finished, as after a crash. It plays up to its last whole step. */
  readonly cut: boolean;
  /** Whether the release that recorded it has the same physics. If not, nothing is checked. */
  readonly hashesApply: boolean;
  readonly #handle: Handle;
  readonly #follower: Handle;

  /** @internal */
  constructor(handle: Handle, world: World & { handle: Handle }, journal: Journal) {
    this.#handle = handle;
    this.#follower = world.handle;
    this.world = world;
    ({ length: this.length, cut: this.cut, hashesApply: this.hashesApply } = journal);
  }

  /** Plays the next step and the changes before it, and says whether there was one. */
  step(): boolean {
    return this.#handle.module.call("play", [], this.#follower, this.#handle) as boolean;
  }

  /** Goes to just after the journal's step of this number, by playing every step on the way. */
  seek(step: number): void {
    this.#handle.module.call("play", [step], this.#follower, this.#handle);
  }

  /** How many of the journal's steps have been played. */
  position(): number {
    return this.#handle.module.call("replay_position", [], this.#handle) as number;
  }

  divergence(): Divergence | undefined {
    return this.#handle.module.call("divergence", [], this.#handle) as Divergence | undefined;
  }

  /** Gives back its memory, and its world's. The garbage collector does not. */
  free(): void {
    this.#handle.free();
    this.#follower.free();
  }
}

/** @internal */
export type Journal = Pick<Replay<unknown>, "length" | "cut" | "hashesApply">;
