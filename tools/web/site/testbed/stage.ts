import type { Vec2 } from "talux";

import type { Grab } from "../hand";
import type { Input } from "../input";
import type { View } from "../mode";
import type { Overlay } from "./legend";
import type { Entry } from "./library";
import type { Controls, Run, Steerable } from "./run";

/** A larger scene, in metres, opens on its car or its character, if it has one. */
export const MAX_UNFOLLOWED = 60;
/** How fast the view catches up with a car or a character, per second. */
export const FOLLOW_RATE = 4;

/** Where the testbed shows the scenes of one number of dimensions. */
export abstract class Stage<Vector = readonly number[]> {
  abstract readonly viewport: View;
  abstract readonly run: Run<Vector>;
  /** Those that it can draw. */
  abstract readonly overlays: readonly Overlay[];
  /** What to try in a scene that has this to steer. */
  abstract readonly tips: Record<Steerable["kind"] | "none", string>;
  /** The view follows a car or a character until it is dragged away. */
  following = false;
  /** What the pointer has taken hold of, until the next step joins them. */
  protected grabbed: Grab<Vector> | undefined;

  constructor(protected readonly input: Input) {}

  /** Frees the world that it has, and shows a new one: of this scene, or else an empty one. */
  abstract start(scene: Entry | undefined): void;
  /** Shows the whole scene, as it is now. */
  abstract frame(): void;
  /** Lets the view follow what is steered, or the keys that are held. */
  abstract moveView(seconds: number): void;
  abstract draw(overlays: ReadonlySet<Overlay>): void;
  /** The dynamic body at a pixel. */
  protected abstract find(pixel: Vec2): Grab<Vector> | undefined;
  /** Where to pull what was found, when the pointer is at a pixel. */
  protected abstract targetAt(pixel: Vec2): Vector;
  protected abstract heading(): number;

  grab(pixel: Vec2): boolean {
    this.grabbed = this.find(pixel);
    return this.grabbed !== undefined;
  }

  /** Those of the next step. */
  takeControls(): Controls<Vector> {
    const { input, grabbed } = this;
    this.grabbed = undefined;
    const pixel = input.holding();
    const [up, down, jump] = ["up", "down", "jump"].map((action) => input.isActive(action));
    const steering = { move: input.axis("left", "right"), up, down, jump, heading: this.heading() };
    return {
      grab: pixel && grabbed,
      pointer: pixel && this.targetAt(pixel),
      steering: this.run.steered ? steering : undefined,
    };
  }
}
