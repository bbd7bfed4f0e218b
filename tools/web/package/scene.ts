// A scene file as an object. The keys, their units and their defaults are the file's.

import type { BodyDefOf, CharacterDefOf, Filter, Settings, Spring } from "./common/scene.js";

export type { Filter, Settings, Spring };

/** A point or a direction, in metres, with y up. */
export type Vec2 = readonly [x: number, y: number];

export interface Scene {
  version?: 1;
  gravity?: Vec2;
  dt?: number;
  substeps?: number;
  sleep?: boolean;
  settings?: Settings;
  bodies: readonly BodyDef[];
  /** `a` and `b` are a body's index or name. */
  joints?: readonly (JointDef & { a: number | string; b: number | string })[];
  water?: readonly WaterDef[];
  characters?: readonly CharacterDef[];
  particle_settings?: { spacing?: number; sound_speed?: number } & Omit<Filter, "group">;
  particles?: readonly ParticlesDef[];
}

export interface BodyDef extends BodyDefOf<Vec2, number> {
  angle?: number;
  dominance?: number;
  mass_data?: { mass: number; center?: Vec2; inertia: number };
  shapes?: readonly ShapeDef[];
}

export type Outline =
  | { type: "box"; half_extents: Vec2; center?: Vec2; radius?: number }
  | { type: "circle"; radius: number; center?: Vec2 }
  | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[]; radius?: number }
  | { type: "segment"; a: Vec2; b: Vec2 }
  | { type: "chain"; points: readonly Vec2[]; closed?: boolean };

export interface Material {
  density?: number;
  friction?: number;
  restitution?: number;
  conveyor_speed?: number;
  rolling_resistance?: number;
}

export type ShapeDef = Outline & Material & Filter & { sensor?: boolean; one_way?: Vec2 };

export type JointKind =
  | { type: "revolute" | "weld" | "motor" | "mouse" | "filter" }
  | { type: "prismatic" | "wheel"; axis?: Vec2 }
  | { type: "distance"; anchor_b?: Vec2 }
  | { type: "rope"; anchor_b?: Vec2; length?: number }
  | { type: "pulley"; anchor_b?: Vec2; wheels: readonly [Vec2, Vec2]; ratio?: number }
  | { type: "gear"; ratio?: number }
  | { type: "ratchet"; tooth?: number };

export type JointDef = JointKind & {
  /** A point in the world. */
  anchor: Vec2;
  motor?: { speed?: number; max_force?: number };
  limits?: readonly [lower: number, upper: number];
  spring?: Spring;
  linear_motor?: { velocity?: Vec2; max_force?: number };
  linear_spring?: Spring;
  target?: Vec2;
  break_force?: number;
  break_torque?: number;
  collide_connected?: boolean;
};

export interface WaterDef {
  min: Vec2;
  max: Vec2;
  density?: number;
  drag?: number;
  angular_drag?: number;
  flow?: Vec2;
  mask?: number | bigint;
}

export type CharacterDef = CharacterDefOf<Vec2, number>;

export interface ParticlesDef {
  fill?: Exclude<Outline, { type: "chain" }>;
  position?: Vec2;
  angle?: number;
  velocity?: Vec2;
  density?: number;
  viscosity?: number;
  tension?: number;
  powder?: number;
  friction?: number;
  stiffness?: number;
  lifetime?: number;
}
