// The stage of the 3D scenes. The page fetches this file, and all that only it imports, when the first one is opened.

import type { Vec2 } from "talux";
import { load, slotOf, type Talux, type Vec3 } from "talux/3d";
import { Vector3, type WebGLRenderer } from "three";

import { ease } from "../../clock";
import type { Grab } from "../../hand";
import type { Input } from "../../input";
import { heldZoom } from "../../viewport";
import type { Overlay } from "../legend";
import type { Entry } from "../library";
import { FOLLOW_RATE, MAX_UNFOLLOWED, Stage } from "../stage";
import { frameOf } from "./framing";
import { Orbit } from "./orbit";
import { Picture } from "./picture";
import { SpaceRun } from "./run";

/** A scene is first seen from a corner and a little above. The angles are in radians. */
const FIRST_VIEW = { heading: 0.6, pitch: 0.42 };
/** The built-in cars and characters set out along x, so this is from behind them. Its reach is in metres. */
const FOLLOWING_VIEW = { heading: -1.2, pitch: 0.32, reach: 5 };

export class Space extends Stage<Vec3> {
  readonly viewport = new Orbit(() => (this.following = false));
  readonly overlays = ["contacts", "bounds", "sleep"] as const;
  readonly tips = {
    car: "W drives. S brakes and reverses. A and D steer.",
    character: "W, A, S and D walk. E jumps. Drag to look around.",
    none: "Drag a body, or the background to orbit. Hold R to turn back time.",
  };
  run: SpaceRun;
  readonly #picture: Picture;
  /** How far ahead of the camera the pointer took hold. It pulls at that depth. */
  #depth = 0;

  static async load(renderer: WebGLRenderer, input: Input): Promise<Space> {
    return new Space(await load(), renderer, input);
  }

  private constructor(
    readonly talux: Talux,
    renderer: WebGLRenderer,
    input: Input,
  ) {
    super(input);
    this.#picture = new Picture(renderer, this.viewport);
    this.run = new SpaceRun(talux.createWorld());
  }

  start(scene: Entry | undefined): void {
    const run = new SpaceRun(scene?.make(this.talux) ?? this.talux.createWorld());
    this.run.timeline.free();
    this.run = run;
    this.grabbed = undefined;
    this.#picture.shapes.prepare(run);
    const whole = frameOf(run);
    // A car is soon out of any view that stands still.
    this.following = run.steerable !== undefined && (run.steerable.kind === "car" || 2 * whole.radius > MAX_UNFOLLOWED);
    this.viewport.fit(whole);
    Object.assign(this.viewport, this.following ? FOLLOWING_VIEW : FIRST_VIEW);
    if (this.following) this.#follow(Infinity);
  }

  frame(): void {
    this.following = false;
    this.viewport.fit(frameOf(this.run));
  }

  moveView(seconds: number): void {
    const { viewport, input, run } = this;
    viewport.zoom(heldZoom(input, seconds));
    if (!run.steerable) viewport.steer(input, seconds);
    // A view that chased a dragged body would carry the pointer off with it.
    else if (this.following && input.gesture !== "hold") this.#follow(seconds);
  }

  draw(overlays: ReadonlySet<Overlay>): void {
    this.#picture.draw(this.run, overlays);
  }

  protected find(pixel: Vec2): Grab<Vec3> | undefined {
    const { viewport, run } = this;
    const { near, far } = viewport.aim();
    const hits = run.world.castRayAll(viewport.toWorld(pixel, near), viewport.toWorld(pixel, far));
    // The inside of a shape that the camera is in is not drawn.
    const seen = hits.find(({ body, fraction }) => fraction > 0 && this.#picture.shapes.hides(slotOf(body)));
    if (!seen || run.world.body(seen.body).mass === 0) return undefined;
    this.#depth = viewport.depthOf(seen.point);
    return { body: seen.body, point: seen.point };
  }

  protected targetAt(pixel: Vec2): Vec3 {
    return this.viewport.toWorld(pixel, this.#depth);
  }

  protected heading(): number {
    return this.viewport.heading;
  }

  /** Only its height is eased, since a fast car would outrun a view that lagged. */
  #follow(seconds: number): void {
    const [{ focus }, { poses, clock, steerable }] = [this.viewport, this.run];
    if (!steerable) return;
    const { x, y, z } = poses.position(slotOf(steerable.body), clock.fraction, new Vector3());
    focus.set(x, focus.y + (y - focus.y) * ease(seconds, FOLLOW_RATE), z);
  }
}
