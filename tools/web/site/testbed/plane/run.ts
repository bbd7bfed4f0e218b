import { columns, type JointId, type Vec2, type World } from "talux";

import { Blend, Poses } from "../../clock";
import { joinInPlane, pull } from "../../hand";
import { type Controls, Run, type Steerable } from "../run";
import { steer, steerable } from "./controls";

export class PlaneRun extends Run<Vec2> {
  readonly poses: Poses;
  readonly joints: Blend;
  readonly particles: Blend;
  readonly shapes: Float64Array;
  readonly water: Float64Array;
  readonly steerable: Steerable | undefined;

  constructor(readonly world: World) {
    const poses = new Poses(world);
    super(world, poses, columns.poses);
    this.poses = poses;
    this.joints = new Blend(() => world.read("joints"));
    this.particles = new Blend(() => world.read("particles"));
    this.shapes = world.read("shapes");
    this.water = world.read("water");
    this.steerable = steerable(world);
  }

  read(): void {
    for (const blend of [this.poses, this.joints, this.particles]) blend.push();
  }

  protected obey(controls: Controls<Vec2>, hand: JointId | undefined): JointId | undefined {
    if (controls.steering) steer(this.world, controls.steering);
    return pull(this.world, joinInPlane, controls, hand);
  }
}
