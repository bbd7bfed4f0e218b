/** The seconds over which the pace is averaged. */
const SPAN = 1;

/** Measures how well a scene keeps up with real time. */
export class Pace {
  /** The scene's seconds in each real one, once that is known. */
  speed: number | undefined;
  #real = 0;
  #lost = 0;

  /** A frame has taken `seconds`, of which the scene did not get to step through `lost`. */
  record(seconds: number, lost: number): void {
    this.#real += seconds;
    this.#lost += lost;
    if (this.#real < SPAN) return;
    this.speed = 1 - this.#lost / this.#real;
    this.#real = this.#lost = 0;
  }
}
