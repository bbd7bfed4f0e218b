import { columns, type JointId, type Vec3, type World } from "talux/3d";
import { Quaternion, type Vector3 } from "three";

import { Blend } from "../../clock";
import { pull } from "../../hand";
import { type Controls, Run, type Steerable } from "../run";
import { joinInSpace, steer, steerable } from "./controls";

const latest = new Quaternion();

/** The poses of a 3D world. */
class Poses extends Blend {
  position(slot: number, fraction: number, out: Vector3): Vector3 {
    const at = slot * columns.poses.stride + columns.poses.position;
    return out.set(this.at(at, fraction), this.at(at + 1, fraction), this.at(at + 2, fraction));
  }

  rotation(slot: number, fraction: number, out: Quaternion): Quaternion {
    const at = slot * columns.poses.stride + columns.poses.rotation;
    return out.fromArray(this.before, at).slerp(latest.fromArray(this.now, at), fraction);
  }
}

export class SpaceRun extends Run<Vec3> {
  readonly poses: Poses;
  readonly joints: Blend;
  readonly shapes: Float64Array;
  readonly steerable: Steerable | undefined;

  constructor(readonly world: World) {
    const poses = new Poses(() => world.read("poses"));
    super(world, poses, columns.poses);
    this.poses = poses;
    this.joints = new Blend(() => world.read("joints"));
    this.shapes = world.read("shapes");
    this.steerable = steerable(world);
  }

  read(): void {
    for (const blend of [this.poses, this.joints]) blend.push();
  }

  protected obey(controls: Controls<Vec3>, hand: JointId | undefined): JointId | undefined {
    if (controls.steering && this.steerable) steer(this.world, this.steerable, controls.steering);
    return pull(this.world, joinInSpace, controls, hand);
  }
}
