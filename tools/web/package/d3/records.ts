// What a world tells of itself.

import type { AnyCharacter, BodyOf, BoxHitOf, JointOf, RayHitOf } from "../common/records.js";
import type { JointKind, Rotation, Vec3 } from "./scene.js";

export interface Body extends BodyOf<Vec3, Vec3> {
  rotation: Rotation;
}

export type Joint = JointOf<Exclude<JointKind["type"], "rope">>;

/** A joint as it is now. Points and directions are in the world. */
export interface JointState {
  /** Its point on each body. */
  anchors: [Vec3, Vec3];
  axis: Vec3;
  /** What it did to its second body in the last step. */
  reactionForce: Vec3;
  reactionTorque: Vec3;
  /** The angle to which a wheel steers, if it does. */
  steering: number | undefined;
}

export interface Character extends AnyCharacter {
  walkVelocity: Vec3;
}

export type RayHit = RayHitOf<Vec3>;
export type BoxHit = BoxHitOf<Vec3>;
