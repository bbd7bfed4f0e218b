import type { BodyId, World } from "talux";

import { Blend, Clock } from "../clock";
import { type Steerable, steerable } from "./controls";
import { Pace } from "./pace";
import { Timeline } from "./timeline";

/** One scene, from when it is opened until another is. */
export class Run {
  readonly timeline: Timeline;
  readonly clock = new Clock();
  readonly pace = new Pace();
  readonly poses: Blend;
  readonly joints: Blend;
  readonly particles: Blend;
  readonly shapes: Float64Array;
  readonly water: Float64Array;
  readonly steerable: { kind: Steerable; body: BodyId } | undefined;
  /** Whether the visitor has taken the car or the character over from the scene. */
  steered = false;

  constructor(readonly world: World) {
    this.timeline = new Timeline(world);
    this.poses = new Blend(world, "poses");
    this.joints = new Blend(world, "joints");
    this.particles = new Blend(world, "particles");
    this.shapes = world.read("shapes");
    this.water = world.read("water");
    this.steerable = steerable(world);
  }

  /** Call it after each step, in either direction. */
  read(): void {
    for (const blend of [this.poses, this.joints, this.particles]) blend.push();
  }
}
