// The descriptions that every dimension has. The keys are a scene file's in camelCase, with its units and its defaults.

import type { Bits } from "./bits.js";

export interface Settings {
  /** How many of the scene's units of length make a metre. Defaults, tolerances and caps follow it. */
  lengthUnit?: number;
  timeToSleep?: number;
  continuous?: boolean;
  solverIterations?: number;
  relaxIterations?: number;
  contactHertz?: number;
  contactDamping?: number;
  jointHertz?: number;
  jointDamping?: number;
  pushSpeed?: number;
  allowedPenetration?: number;
  gapShare?: number;
  restitutionThreshold?: number;
  /** The least speed of approach that makes a hit event. */
  hitSpeed?: number;
  persistentManifolds?: boolean;
  manifoldDrift?: number;
  deepestPointOnly?: boolean;
  maxSpeed?: number;
  maxAngularSpeed?: number;
}

export type BodyType = "dynamic" | "static" | "kinematic";

/** What a body is given, can be read, and can be changed. */
export interface BodyTraits<Vector, Spin> {
  type: BodyType;
  /** Where its origin is. */
  position: Vector;
  /** That of its centre of mass. */
  velocity: Vector;
  angularVelocity: Spin;
  /** Whether it is swept against all others in every step, whatever its speed. */
  bullet: boolean;
  fixedRotation: boolean;
  lockX: boolean;
  lockY: boolean;
  /** A disabled body does not move, collide or answer queries. */
  enabled: boolean;
  canSleep: boolean;
  sleepSpeed: number;
  linearDamping: number;
  angularDamping: number;
  gravityScale: number;
}

export interface BodyDefOf<Vector, Spin> extends Partial<BodyTraits<Vector, Spin>> {
  name?: string;
  asleep?: boolean;
  userData?: Bits;
}

/** Two shapes collide when each one's category is in the other's mask. */
export interface Filter {
  category?: Bits;
  mask?: Bits;
  /** Shapes of one positive group always collide, and those of one negative group never. */
  group?: number;
}

/** How the values of two shapes mix in a contact. Of their two rules, the later in this list wins. */
export type CombineRule = "default" | "average" | "geometricMean" | "min" | "multiply" | "max";

export interface AnyMaterial {
  density?: number;
  friction?: number;
  restitution?: number;
  /** By default, the geometric mean. */
  frictionCombine?: CombineRule;
  /** By default, the larger. */
  restitutionCombine?: CombineRule;
}

export interface ShapeTraits extends Filter {
  /** A sensor pushes nothing, and reports the solid shapes that overlap it. */
  sensor?: boolean;
  /** Whether a sensor reports other sensors too. */
  detectsSensors?: boolean;
  /** Whether each hit on it that is faster than `hitSpeed` is an event. */
  hitEvents?: boolean;
  userData?: Bits;
}

export interface Motor {
  speed?: number;
  /** A torque, if the motor turns. */
  maxForce?: number;
}

/** Its velocity is that of the second body, as seen from the first and in its axes. */
export interface VectorMotorOf<Vector> {
  velocity?: Vector;
  maxForce?: number;
}

export interface Spring {
  hertz: number;
  damping?: number;
  /** The angle, translation or length at which it is slack. */
  target?: number;
  maxForce?: number;
}

/** What a joint allows and does along one axis. */
export interface Freedom {
  limits?: readonly [lower: number, upper: number];
  motor?: Motor;
  spring?: Spring;
}

export interface JointTraits extends Freedom {
  breakForce?: number;
  breakTorque?: number;
  collideConnected?: boolean;
  userData?: Bits;
}

/** Where `addJoint` puts a joint: at a point in the world, or at a point in each body's own frame. */
export type JointPlaceOf<Vector> = ({ anchor: Vector } | { localAnchors: readonly [Vector, Vector] }) & {
  /** Its angle in the pose in which it is made. */
  startingAngle?: number;
};

/** How a character moves. */
export interface CharacterSettings {
  maxSlope: number;
  stepHeight: number;
  snapDistance: number;
  acceleration: number;
  airAcceleration: number;
  gravityScale: number;
  mass: number;
  pushForce: number;
  /** The acceleration with which it falls away from its `up`, in place of the world's gravity. */
  gravity: number | undefined;
}

export interface CharacterDefOf<Vector, Walk> extends Filter, Partial<CharacterSettings> {
  /** Where its feet are. */
  position?: Vector;
  radius?: number;
  height?: number;
  walk?: Walk;
  up?: Vector;
  /** Its body and its shape get it. */
  userData?: Bits;
}

export interface ExplosionOf<Vector> {
  center: Vector;
  radius: number;
  /** For each metre of width, or in 3D each square metre, that a shape shows to it. A negative one pulls. */
  impulse: number;
  /** The distance past the radius over which the impulse fades to nothing. */
  falloff?: number;
  /** The categories of shape that feel it. */
  mask?: Bits;
}
