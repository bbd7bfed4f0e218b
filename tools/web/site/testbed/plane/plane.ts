// The stage of the 2D scenes.

import { slotOf, type Talux, type Vec2 } from "talux";
import type { WebGLRenderer } from "three";

import { grown, sizeOf } from "../../box";
import { ease } from "../../clock";
import { frameOf } from "../../framing";
import { findGrab, type Grab, REACH } from "../../hand";
import type { Input } from "../../input";
import { heldZoom, Viewport } from "../../viewport";
import type { Overlay } from "../legend";
import type { Entry } from "../library";
import { FOLLOW_RATE, MAX_UNFOLLOWED, Stage } from "../stage";
import { Picture } from "./picture";
import { PlaneRun } from "./run";

/** How far the view that follows a car or a character reaches to each side, in metres. */
const FOLLOW_REACH = { car: 5, character: 8 };

export class Plane extends Stage<Vec2> {
  readonly viewport = new Viewport(0.5, 20_000);
  readonly overlays = ["contacts", "bounds", "colors", "sleep"] as const;
  readonly tips = {
    car: "A and D drive. S brakes.",
    character: "A and D walk. W jumps. S drops through a ledge.",
    none: "Drag a body. Hold R to turn back time.",
  };
  run: PlaneRun;
  readonly #picture: Picture;

  constructor(
    private readonly talux: Talux,
    renderer: WebGLRenderer,
    input: Input,
  ) {
    super(input);
    this.#picture = new Picture(renderer, this.viewport);
    this.run = new PlaneRun(talux.createWorld());
  }

  start(scene: Entry | undefined): void {
    const run = new PlaneRun(scene?.make(this.talux) ?? this.talux.createWorld());
    this.run.timeline.free();
    this.run = run;
    this.grabbed = undefined;
    const whole = frameOf(run.world);
    const followed = sizeOf(whole) > MAX_UNFOLLOWED ? run.steerable : undefined;
    this.following = followed !== undefined;
    this.viewport.fit(followed ? grown([0, 0, 0, 0], FOLLOW_REACH[followed.kind]) : whole);
    if (followed) this.#follow(slotOf(followed.body), Infinity);
  }

  frame(): void {
    this.following = false;
    this.viewport.fit(frameOf(this.run.world));
  }

  moveView(seconds: number): void {
    const { viewport, input, run } = this;
    if (!run.steerable) {
      viewport.steer(input, seconds);
      return;
    }
    viewport.zoom(heldZoom(input, seconds));
    if (input.gesture === "pan") this.following = false;
    // A view that chased a dragged body would carry the pointer off with it.
    if (this.following && input.gesture !== "hold") this.#follow(slotOf(run.steerable.body), seconds);
  }

  draw(overlays: ReadonlySet<Overlay>): void {
    this.#picture.draw(this.run, overlays);
  }

  protected find(pixel: Vec2): Grab | undefined {
    return findGrab(this.run.world, this.viewport.toWorld(pixel), REACH * this.viewport.metresPerPixel);
  }

  protected targetAt(pixel: Vec2): Vec2 {
    return this.viewport.toWorld(pixel);
  }

  protected heading(): number {
    return 0;
  }

  #follow(slot: number, seconds: number): void {
    const { viewport, run } = this;
    const pose = new Float64Array(4);
    run.poses.pose(slot, run.clock.fraction, pose);
    const [x, y] = viewport.focus;
    viewport.focus = [
      x + (pose[0] - x) * ease(seconds, FOLLOW_RATE),
      y + (pose[1] + viewport.halfHeight / 8 - y) * ease(seconds, FOLLOW_RATE / 2),
    ];
  }
}
