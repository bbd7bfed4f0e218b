// What a world tells of itself.

import type { AnyCharacter, BodyOf, BoxHitOf, JointOf, RayHitOf } from "./common/records.js";
import type { JointKind, Vec2 } from "./scene.js";

export interface Body extends BodyOf<Vec2, number> {
  /** From −π to π, counter-clockwise. */
  angle: number;
}

export type Joint = JointOf<Exclude<JointKind["type"], "rope">>;

export interface Character extends AnyCharacter {
  walkSpeed: number;
}

export type RayHit = RayHitOf<Vec2>;
export type BoxHit = BoxHitOf<Vec2>;
