import { type BodyDef, type BodyId, BodyState, columns, type JointId, slotOf, type Vec2, type World } from "talux";

import { Clock, Poses } from "../clock";
import { type Grab, joinInPlane, pull } from "../hand";

/** A block that has fallen this many metres below all that the layer began with is not coming back. */
const ABYSS = 200;
const STEPS_BETWEEN_SWEEPS = 120;

/** One of the sandbox's worlds. */
export class Layer {
  readonly clock = new Clock();
  readonly poses: Poses;
  /** Goes up when a body is added or removed. */
  revision = 0;
  /** The last block that was dropped, and the seconds since. */
  newest: { slot: number; age: number } | undefined;
  readonly #bottom: number;
  /** What the pointer has taken hold of, until the next step joins them. */
  #grab: Grab | undefined;
  #hand: JointId | undefined;

  constructor(readonly world: World) {
    this.poses = new Poses(world);
    const { stride, min } = columns.bounds;
    const lowest = world
      .read("bounds")
      .reduce((low, y, index) => (index % stride === min + 1 ? Math.min(low, y) : low), 0);
    this.#bottom = lowest - ABYSS;
  }

  /** `pointer` is where to pull what has been grabbed. Without it, that is let go. */
  advance(seconds: number, deadline: number, pointer?: Vec2): void {
    if (this.newest) this.newest.age += seconds;
    this.clock.advance(seconds, this.world.dt, deadline, () => {
      this.#hand = pull(this.world, joinInPlane, { grab: pointer && this.#grab, pointer }, this.#hand);
      this.#grab = undefined;
      this.world.step();
      this.poses.push();
      if (this.world.steps() % STEPS_BETWEEN_SWEEPS === 0) this.#sweep();
    });
  }

  add(body: BodyDef): void {
    const slot = slotOf(this.world.addBody(body));
    this.newest = { slot, age: 0 };
    this.#changed(slot);
  }

  blockPositions(): Vec2[] {
    const bodies = this.world.bodies().map(({ id }) => this.world.body(id));
    return bodies.filter(({ mass }) => mass > 0).map(({ position }) => position);
  }

  grab(grab: Grab): void {
    this.#grab = grab;
  }

  remove(body: BodyId): void {
    this.world.removeBody(body);
    if (this.#grab?.body === body) this.#grab = undefined;
    if (!this.world.joints().some(({ id }) => id === this.#hand)) this.#hand = undefined;
    this.#changed(slotOf(body));
  }

  #changed(slot: number): void {
    this.poses.refresh(slot);
    this.revision++;
  }

  #sweep(): void {
    const { stride, position, state } = columns.poses;
    for (const { id } of this.world.bodies()) {
      const row = slotOf(id) * stride;
      const isLost =
        this.poses.now[row + state] === BodyState.Awake && this.poses.now[row + position + 1] < this.#bottom;
      if (isLost) this.remove(id);
    }
  }
}
