// A scene file as an object. The keys, their units and their defaults are the file's.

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

export interface Settings {
  /** How many of the scene's units of length make a metre. Defaults, tolerances and caps follow it. */
  length_unit?: number;
  time_to_sleep?: number;
  continuous?: boolean;
  solver_iterations?: number;
  relax_iterations?: number;
  contact_hertz?: number;
  contact_damping?: number;
  joint_hertz?: number;
  joint_damping?: number;
  push_speed?: number;
  allowed_penetration?: number;
  gap_share?: number;
  restitution_threshold?: number;
  hit_speed?: number;
  persistent_manifolds?: boolean;
  manifold_drift?: number;
  deepest_point_only?: boolean;
  max_speed?: number;
  max_angular_speed?: number;
}

export interface BodyDef {
  name?: string;
  type?: "dynamic" | "static" | "kinematic";
  position?: Vec2;
  angle?: number;
  velocity?: Vec2;
  angular_velocity?: number;
  bullet?: boolean;
  asleep?: boolean;
  fixed_rotation?: boolean;
  lock_x?: boolean;
  lock_y?: boolean;
  enabled?: boolean;
  can_sleep?: boolean;
  sleep_speed?: number;
  dominance?: number;
  linear_damping?: number;
  angular_damping?: number;
  gravity_scale?: number;
  mass_data?: { mass: number; center?: Vec2; inertia: number };
  user_data?: number | bigint;
  shapes?: readonly ShapeDef[];
}

export type Outline =
  | { type: "box"; half_extents: Vec2; center?: Vec2; radius?: number }
  | { type: "circle"; radius: number; center?: Vec2 }
  | { type: "capsule"; a: Vec2; b: Vec2; radius: number }
  | { type: "polygon"; points: readonly Vec2[]; radius?: number }
  | { type: "segment"; a: Vec2; b: Vec2 }
  | { type: "chain"; points: readonly Vec2[]; closed?: boolean };

/** Two shapes collide when each one's category is in the other's mask. Both have 64 bits. */
export interface Filter {
  category?: number | bigint;
  mask?: number | bigint;
  group?: number;
}

export interface Material {
  density?: number;
  friction?: number;
  restitution?: number;
  conveyor_speed?: number;
  rolling_resistance?: number;
}

export type ShapeDef = Outline & Material & Filter & { sensor?: boolean; one_way?: Vec2 };

export interface Spring {
  hertz: number;
  damping?: number;
  target?: number;
  max_force?: number;
}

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

export interface CharacterDef extends Filter {
  position?: Vec2;
  radius?: number;
  height?: number;
  walk?: number;
  up?: Vec2;
  gravity?: number;
  max_slope?: number;
  step_height?: number;
  snap_distance?: number;
  acceleration?: number;
  air_acceleration?: number;
  gravity_scale?: number;
  mass?: number;
  push_force?: number;
}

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
