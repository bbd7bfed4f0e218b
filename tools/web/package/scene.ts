// Descriptions of 2D things. The keys are a scene file's in camelCase, and have its units and its defaults.

import type { Bits } from "./common/bits.js";
import type { RegionOf } from "./common/records.js";
import type * as common from "./common/scene.js";

/** A point or a direction, in metres, with y up. */
export type Vec2 = readonly [x: number, y: number];

export interface Pose {
  position: Vec2;
  /** Counter-clockwise, in radians. */
  angle?: number;
}

export type Region = RegionOf<Vec2>;

export interface Scene {
  version?: 1;
  gravity?: Vec2;
  dt?: number;
  substeps?: number;
  sleep?: boolean;
  settings?: common.Settings;
  bodies: readonly BodyDef[];
  /** `a` and `b` are a body's index or name. */
  joints?: readonly (JointKind & JointTraits & { anchor: Vec2; a: number | string; b: number | string })[];
  water?: readonly WaterDef[];
  characters?: readonly CharacterDef[];
  particleSettings?: Omit<ParticleSettings, "group">;
  particles?: readonly Omit<ParticlesDef, "userData">[];
}

export interface MassData {
  mass: number;
  center?: Vec2;
  inertia: number;
}

export interface BodyDef extends common.BodyDefOf<Vec2, number> {
  angle?: number;
  /** In a contact between dynamic bodies, one of higher dominance is not pushed. */
  dominance?: number;
  massData?: MassData;
  shapes?: readonly ShapeDef[];
}

export type ConvexOutline =
  | { type: "box"; halfExtents: Vec2; center?: Vec2; radius?: number }
  | { type: "circle"; radius: number; center?: Vec2 }
  | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[]; radius?: number }
  | { type: "segment"; a: Vec2; b: Vec2 };

/** A path that bodies slide along without catching. It is solid on its right, so a floor runs from right to left. */
export interface Path {
  points: readonly Vec2[];
  closed?: boolean;
}

export type Outline = ConvexOutline | ({ type: "chain" } & Path);

export interface Material extends common.AnyMaterial {
  /** How fast the surface runs clockwise around the shape. */
  conveyorSpeed?: number;
  rollingResistance?: number;
}

/** All of a shape but its outline. */
export interface ShapeTraits extends Material, common.ShapeTraits {
  /** Makes it solid only on the side that faces this way. `[0, 1]` is a platform to jump through from below. */
  oneWay?: Vec2;
}

export type ShapeDef = Outline & ShapeTraits;
export type ChainDef = Path & Omit<ShapeTraits, "oneWay" | "detectsSensors">;

export type JointKind =
  | { type: "revolute" | "weld" | "motor" | "mouse" | "filter" }
  | { type: "prismatic" | "wheel"; axis?: Vec2 }
  | { type: "distance"; anchorB?: Vec2 }
  | { type: "rope"; anchorB?: Vec2; length?: number }
  | { type: "pulley"; anchorB?: Vec2; wheels: readonly [Vec2, Vec2]; ratio?: number }
  | { type: "gear"; ratio?: number }
  | { type: "ratchet"; tooth?: number };

export interface JointTraits extends common.JointTraits {
  linearMotor?: common.VectorMotorOf<Vec2>;
  linearSpring?: common.Spring;
  target?: Vec2;
}

export type JointDef = JointKind & JointTraits & common.JointPlaceOf<Vec2>;

export type CharacterDef = common.CharacterDefOf<Vec2, number>;

export type Explosion = common.ExplosionOf<Vec2>;

/** Its top is the surface. */
export interface WaterDef extends Region {
  density?: number;
  drag?: number;
  angularDrag?: number;
  flow?: Vec2;
  /** The categories of shape that feel it. */
  mask?: Bits;
  userData?: Bits;
}

export interface Wind {
  velocity: Vec2;
  density?: number;
  drag?: number;
  lift?: number;
  /** Only shapes whose centres lie in this box feel it. */
  region?: Region;
  mask?: Bits;
  /** Whether it wakes the bodies that it pushes, or passes sleepers by. */
  wakes?: boolean;
}

/** What all the particles of a world share. */
export interface ParticleSettings extends common.Filter {
  /** The distance between particles at rest, which is also their diameter. */
  spacing?: number;
  /** How stiff the fluid is. */
  soundSpeed?: number;
}

/** The default is water. Viscosity, tension and powder run from 0 to 1. */
export interface ParticleMaterial {
  density?: number;
  viscosity?: number;
  tension?: number;
  powder?: number;
  friction?: number;
}

export interface ParticlesDef extends ParticleMaterial {
  /** Without it, there is one particle. */
  fill?: ConvexOutline;
  position?: Vec2;
  angle?: number;
  velocity?: Vec2;
  /** Makes the fill a jelly. */
  stiffness?: number;
  /** In seconds. */
  lifetime?: number;
  userData?: Bits;
}
