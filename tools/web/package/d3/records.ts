// What a 3D world tells of itself, and what can be changed in one.

import type * as common from "../common/records.js";
import type { ShapeTraits } from "../common/scene.js";
import type {
  Freedom,
  JointAxis,
  JointKind,
  MassData,
  Material,
  Outline,
  Rotation,
  Steering,
  Vec3,
  VectorMotor,
} from "./scene.js";

export type WorldSettings = common.WorldSettingsOf<Vec3>;
export type WorldEvent = common.EventOf<Vec3, Vec3>;

export interface BodyTraits {
  rotation: Rotation;
  lockZ: boolean;
  rotationLocks: readonly [boolean, boolean, boolean];
}

export interface Body extends common.BodyOf<Vec3, Vec3>, BodyTraits {}

export interface BodyProperties extends common.BodyPropertiesOf<Vec3, Vec3>, BodyTraits {
  /** `undefined` gives it the mass of its shapes again. */
  massData: MassData | undefined;
}

export interface Shape extends common.ShapeOf<Vec3>, Required<Material> {
  /** As in the table of shapes, which has its triangles too. A height field is a mesh. */
  geometry: {
    type: Exclude<Outline["type"], "heightField">;
    center: Vec3;
    rotation: Rotation;
    halfExtents: Vec3;
    radius: number;
  };
}

export interface ShapeProperties extends Required<Material & ShapeTraits> {
  geometry: Outline;
}

export interface ContactPoint extends common.ContactPointOf<Vec3> {
  normal: Vec3;
  /** Its place among the materials of a mesh that has any. */
  material: number | undefined;
}

export type Contact = common.ContactOf<Vec3, Vec3, ContactPoint>;

export type Joint = common.JointOf<Exclude<JointKind["type"], "rope">>;

export interface JointState extends Joint, common.JointStateOf<Vec3, Vec3>, Partial<Record<JointAxis, Freedom>> {
  /** Its frame on each body. */
  frames: [Rotation, Rotation];
  /** The angle between the z axes of its frames, which is what a cone limits. */
  swing: number;
  /** How far a wheel is steered now. */
  steeringAngle: number;
  /** Its translations and angles along the axes of its frame. */
  coordinates: [x: number, y: number, z: number, turnX: number, turnY: number, turnZ: number];
  cone?: number;
  steering?: Required<Steering>;
  angularMotor?: Required<VectorMotor>;
  targetRotation?: Rotation;
}

/** An axis of a six-axis joint that is given `undefined` is locked. */
export interface JointProperties extends common.JointPropertiesOf<Vec3>, Record<JointAxis, Freedom | undefined> {
  cone: number | undefined;
  /** What is left out stays as it is, so an `angle` alone steers. */
  steering: Steering | undefined;
  angularMotor: VectorMotor | undefined;
  /** The rotation, in the first body's frame, to which the spring of a ball or motor joint pulls the second. */
  targetRotation: Rotation;
}

export interface Touch extends common.TouchOf<Vec3> {
  /** On a mesh, the place of the triangle among those that it was given. */
  triangle: number | undefined;
  /** Its place among the materials of a mesh that has any. */
  material: number | undefined;
}

export interface Character extends common.CharacterOf<Vec3, Touch> {
  walkVelocity: Vec3;
}

export type CharacterContact = common.CharacterContactOf<Touch>;

/** What a ray or a shape meets. */
export type RayHit = common.CastHitOf<Touch>;
export type Plane = common.PlaneOf<Vec3>;

export interface ClosestPoint extends Touch {
  distance: number;
}
