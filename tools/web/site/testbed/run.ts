import { type BodyId, BodyState, type JointId, slotOf } from "talux";

import { type Blend, Clock } from "../clock";
import type { Pull } from "../hand";
import type { Overlay } from "./legend";
import { Pace } from "./pace";
import { COLORS, ramp, type Rgba } from "./palette";
import { type AnyWorld, Timeline } from "./timeline";

export interface Steerable {
  kind: "character" | "car";
  body: BodyId;
}

/** The keys that steer a car or a character. */
export interface Steering {
  /** From −1, which is left, to 1. */
  move: number;
  up: boolean;
  down: boolean;
  jump: boolean;
  /** In three dimensions, the angle about y from the view that looks along −z. */
  heading: number;
}

const RELEASED: Steering = { move: 0, up: false, down: false, jump: false, heading: 0 };

/** What the visitor does to a world in one step. It is plain data, so that a step can be taken again. */
export interface Controls<Vector> extends Pull<Vector> {
  /** Absent until the visitor takes over from the scene. */
  steering?: Steering;
}

/** One scene, from when it is opened until another is. */
export abstract class Run<Vector = readonly number[]> {
  abstract readonly world: AnyWorld;
  abstract readonly steerable: Steerable | undefined;
  readonly timeline: Timeline;
  readonly clock = new Clock();
  readonly pace = new Pace();
  /** Whether the visitor has taken the car or the character over from the scene. */
  steered = false;
  /** Each body's own colour, by slot. */
  readonly #colors: Rgba[];

  /** @param states The table of poses, whose columns `layout` gives. */
  constructor(
    world: AnyWorld & { characters(): { body: BodyId }[] },
    private readonly states: Blend,
    private readonly layout: { stride: number; state: number },
  ) {
    this.timeline = new Timeline(world);
    // A rainbow in the order of creation shows how a pile mixes.
    const all = states.now.filter((_, index) => index % layout.stride === layout.state);
    const isDynamic = (state: number) => state === BodyState.Awake || state === BodyState.Asleep;
    const last = Math.max(all.filter(isDynamic).length - 1, 1);
    let rank = 0;
    this.#colors = Array.from(all, (state) => (isDynamic(state) ? ramp(rank++ / last) : COLORS.kinematic));
    for (const { body } of world.characters()) this.#colors[slotOf(body)] = COLORS.character;
  }

  /** Call it after each step, in either direction. */
  abstract read(): void;

  /** Does what the controls say, as a timeline's `Act`. */
  protected abstract obey(controls: Controls<Vector>, hand: JointId | undefined): JointId | undefined;

  /** Takes a step, and returns the milliseconds that the engine took over it. */
  forward(controls: Controls<Vector>): number {
    return this.timeline.forward((hand) => this.obey(controls, hand));
  }

  /** A snapshot of the world as it would be if the visitor let go of the pointer and the keys. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.timeline.snapshot((hand) => this.obey(this.steered ? { steering: RELEASED } : {}, hand));
  }

  /** A `BodyState`. */
  stateOf(slot: number): number {
    return this.states.now[slot * this.layout.stride + this.layout.state];
  }

  colorOf(slot: number, overlays: ReadonlySet<Overlay>): Rgba {
    const state = this.stateOf(slot);
    if (state === BodyState.Static) return COLORS.static;
    if (state === BodyState.Disabled) return COLORS.muted;
    if (overlays.has("sleep")) return state === BodyState.Asleep ? COLORS.asleep : COLORS.awake;
    return overlays.has("colors") ? COLORS.muted : this.#colors[slot];
  }
}
