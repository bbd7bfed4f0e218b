// What a 2D world tells of itself, and what can be changed in one.

import type { Id } from "./common/ids.js";
import type * as common from "./common/records.js";
import type {
  ConvexOutline,
  JointKind,
  MassData,
  Material,
  ParticleMaterial,
  Region,
  ShapeTraits,
  Vec2,
  WaterDef,
} from "./scene.js";

export type WaterId = Id<"water">;
export type ParticleId = Id<"particle">;

export type WorldSettings = common.WorldSettingsOf<Vec2>;
export type WorldEvent = common.EventOf<Vec2, number>;

export interface Body extends common.BodyOf<Vec2, number> {
  /** From −π to π, counter-clockwise. */
  angle: number;
  dominance: number;
}

export interface BodyProperties extends common.BodyPropertiesOf<Vec2, number> {
  angle: number;
  dominance: number;
  /** `undefined` gives it the mass of its shapes again. */
  massData: MassData | undefined;
}

export interface Shape extends common.ShapeOf<Vec2>, Required<Material> {
  /** In its body's frame. A box is given as a polygon. */
  geometry: ConvexOutline;
  /** The way that its solid side faces, if it has only one. */
  oneWay: Vec2 | undefined;
}

export interface ShapeProperties extends Required<Omit<ShapeTraits, "oneWay">> {
  geometry: ConvexOutline;
  oneWay: Vec2 | undefined;
}

export type ContactPoint = common.ContactPointOf<Vec2>;
export type Contact = common.ContactOf<Vec2, number, ContactPoint>;

export type Joint = common.JointOf<Exclude<JointKind["type"], "rope">>;

export interface JointState extends Joint, common.JointStateOf<Vec2, number> {
  /** Where a pulley's are. */
  wheels: [Vec2, Vec2] | undefined;
}

export type JointProperties = common.JointPropertiesOf<Vec2>;

export type Touch = common.TouchOf<Vec2>;

export interface Character extends common.CharacterOf<Vec2, Touch> {
  walkSpeed: number;
}

export type CharacterContact = common.CharacterContactOf<Touch>;

/** What a ray or a shape meets. */
export type RayHit = common.CastHitOf<Touch>;
export type Plane = common.PlaneOf<Vec2>;

export interface Water extends Required<WaterDef> {
  id: WaterId;
  mask: bigint;
  userData: bigint;
}

export interface WaterProperties extends Required<Omit<WaterDef, "min" | "max">> {
  region: Region;
  /** The height of its top. */
  surface: number;
}

export interface Particle extends Required<ParticleMaterial> {
  position: Vec2;
  velocity: Vec2;
  awake: boolean;
  radius: number;
  mass: number;
  /** How much more crowded than at rest it is, as a share. */
  compression: number;
  /** The seconds that it has left, unless it lasts for ever. */
  lifetime: number | undefined;
  /** Only jelly has any. */
  stiffness: number | undefined;
  /** Its neighbours in a jelly. */
  links: ParticleId[];
  userData: bigint;
}
