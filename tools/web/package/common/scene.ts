// The parts of a scene file that every dimension has, with the keys of the file.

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

export interface BodyDefOf<Vector, Spin> {
  name?: string;
  type?: "dynamic" | "static" | "kinematic";
  position?: Vector;
  velocity?: Vector;
  angular_velocity?: Spin;
  bullet?: boolean;
  asleep?: boolean;
  fixed_rotation?: boolean;
  lock_x?: boolean;
  lock_y?: boolean;
  enabled?: boolean;
  can_sleep?: boolean;
  sleep_speed?: number;
  linear_damping?: number;
  angular_damping?: number;
  gravity_scale?: number;
  user_data?: number | bigint;
}

/** Two shapes collide when each one's category is in the other's mask. Both have 64 bits. */
export interface Filter {
  category?: number | bigint;
  mask?: number | bigint;
  group?: number;
}

export interface Spring {
  hertz: number;
  damping?: number;
  target?: number;
  max_force?: number;
}

export interface CharacterDefOf<Vector, Walk> extends Filter {
  position?: Vector;
  radius?: number;
  height?: number;
  walk?: Walk;
  up?: Vector;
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
