// What a world of any dimensions tells of itself. Each is a copy, which later steps do not change.

import type { Bits } from "./bits.js";
import type { BodyId, CharacterId, JointId, ShapeId } from "./ids.js";
import type {
  BodyTraits,
  CharacterSettings,
  Filter,
  JointTraits,
  Motor,
  Settings,
  ShapeTraits,
  Spring,
  VectorMotorOf,
} from "./scene.js";

export interface WorldSettingsOf<Vector> extends Required<Settings> {
  gravity: Vector;
  sleep: boolean;
}

export interface BodyOf<Vector, Spin> extends BodyTraits<Vector, Spin> {
  centerOfMass: Vector;
  /** Zero unless the body is dynamic. */
  mass: number;
  awake: boolean;
  userData: bigint;
}

/** What `setBody` can change. */
export interface BodyPropertiesOf<Vector, Spin> extends BodyTraits<Vector, Spin> {
  awake: boolean;
  userData: Bits;
}

export interface RegionOf<Vector> {
  min: Vector;
  max: Vector;
}

export interface ShapeOf<Vector> extends Required<ShapeTraits> {
  body: BodyId;
  bounds: RegionOf<Vector>;
  category: bigint;
  mask: bigint;
  userData: bigint;
}

export interface JointOf<Type> {
  id: JointId;
  /** A rope is a `distance` joint with limits. */
  type: Type;
  bodies: [BodyId, BodyId];
}

/** A joint as it is now. Points and directions are in the world. A setting that it lacks is `undefined`. */
export interface JointStateOf<Vector, Spin> extends JointTraits {
  /** Its point on each body. */
  anchors: [Vector, Vector];
  axis: Vector;
  /** How far its second body has turned, relative to the first. */
  angle: number;
  /** How far its second anchor is from the first, along `axis`. */
  translation: number;
  /** The distance between its anchors. */
  length: number;
  /** How fast it moves along what its motor drives, which is one of the next two. */
  speed: number;
  angularSpeed: number;
  linearSpeed: number;
  /** What it did to its second body in the last step. */
  reactionForce: Vector;
  reactionTorque: Spin;
  motorForce: number;
  /** Whether one of its bodies is disabled. */
  suspended: boolean;
  motor?: Required<Motor>;
  linearMotor?: Required<VectorMotorOf<Vector>>;
  linearSpring?: Spring;
  collideConnected: boolean;
  userData: bigint;
}

/** What `setJoint` can change. `undefined` takes a setting away. */
export interface JointPropertiesOf<Vector> {
  motor: Motor | undefined;
  limits: readonly [lower: number, upper: number] | undefined;
  spring: Spring | undefined;
  linearMotor: VectorMotorOf<Vector> | undefined;
  linearSpring: Spring | undefined;
  /** The point of the world to which a mouse or motor joint pulls. */
  target: Vector;
  breakForce: number | undefined;
  breakTorque: number | undefined;
  collideConnected: boolean;
  userData: Bits;
}

/** A point on the surface of a shape, and the normal out of it there. */
export interface TouchOf<Vector> {
  shape: ShapeId;
  body: BodyId;
  point: Vector;
  normal: Vector;
}

export interface CharacterOf<Vector, Touch> extends CharacterSettings {
  id: CharacterId;
  /** Its origin is at the character's feet. Move it to teleport the character. */
  body: BodyId;
  /** It has the character's filter. */
  shape: ShapeId;
  position: Vector;
  velocity: Vector;
  up: Vector;
  grounded: boolean;
  /** What it stands on, and how fast that moves there. */
  ground: (Touch & { velocity: Vector }) | undefined;
  /** Whether it touched a wall in the last step. */
  atWall: boolean;
  /** Whether it touched a ceiling in the last step. */
  atCeiling: boolean;
  crushedBy: ShapeId | undefined;
}

/** What `setCharacter` can change. */
export interface CharacterPropertiesOf<Vector> extends CharacterSettings {
  /** As for crouching. Its feet stay where they are, and it does not look for room. */
  size: { radius: number; height: number };
  velocity: Vector;
  /** It falls the opposite way. `undefined` makes it +y again, with the world's gravity. */
  up: Vector | undefined;
}

export type CharacterContactOf<Touch> = Touch & { surface: "ground" | "wall" | "ceiling" };

export type CastHitOf<Touch> = Touch & {
  /** How far along the way, from 0 to 1. */
  fraction: number;
  /** Whether the cast touched the shape before it moved. */
  startedInside: boolean;
};

/** What keeps a shape of your own from going further in some direction. */
export interface PlaneOf<Vector> {
  /** Of unit length, and away from the obstacle. */
  normal: Vector;
  /** How far off the obstacle is. It is negative if they overlap. */
  gap: number;
  point?: Vector;
  shape?: ShapeId;
  /** Whether it stopped the last move, as `solveMove` sets it. */
  blocking?: boolean;
}

export interface ContactPointOf<Vector> {
  position: Vector;
  /** It is negative where the shapes overlap. */
  separation: number;
  normalForce: number;
}

export interface ContactOf<Vector, Spin, Point> {
  shapes: [ShapeId, ShapeId];
  bodies: [BodyId, BodyId];
  /** From the first shape to the second. */
  normal: Vector;
  /** On the second shape. */
  force: Vector;
  /** Over the whole of the last step. */
  normalImpulse: number;
  frictionImpulse: Spin;
  points: Point[];
}

/** A shape, its body, and the user data of both. */
export interface Identity {
  shape: ShapeId;
  body: BodyId;
  shapeUserData: bigint;
  bodyUserData: bigint;
}

/** Which shapes a query finds. By default that is all but the sensors. */
export interface QueryFilter {
  /** Only those with a category in this mask. */
  mask?: Bits;
  /** Only those that a shape with this filter would collide with. It takes the place of `mask`. */
  collidingWith?: Filter;
  sensors?: boolean;
  solids?: boolean;
  static?: boolean;
  kinematic?: boolean;
  dynamic?: boolean;
  /** Whether a cast finds the shapes that it starts in or on. */
  initialOverlaps?: boolean;
  /** Up to 16 bodies to leave out. */
  exclude?: readonly BodyId[];
  /** Only those that this accepts. It may read the world, and must not change it. */
  matching?: (candidate: Identity) => boolean;
}

export interface Counters {
  bodies: number;
  awakeBodies: number;
  shapes: number;
  contacts: number;
  sensorOverlaps: number;
  joints: number;
  characters: number;
  waters: number;
  particles: number;
  islands: number;
  colors: number;
  /** What the world and its checkpoints have allocated. */
  bytes: number;
}

/** A part of a world's state, which has a hash of its own. */
export type Part = "bodies" | "shapes" | "contacts" | "joints" | "world" | "water" | "characters" | "particles";

/** The two shapes of an event, with a sensor first. They are named even if they have been removed since. */
export interface Pair {
  shapes: [ShapeId, ShapeId];
  bodies: [BodyId, BodyId];
  shapeUserData: [bigint, bigint];
  bodyUserData: [bigint, bigint];
}

export interface HitOf<Vector, Spin> extends Pair {
  type: "hit";
  point: Vector;
  /** From the first shape to the second. */
  normal: Vector;
  /** How fast they closed. */
  speed: number;
  /** Over the whole step. */
  normalImpulse: number;
  frictionImpulse: Spin;
}

export type EventOf<Vector, Spin> =
  | (Pair & { type: "contactBegin" | "contactEnd" | "sensorBegin" | "sensorEnd" })
  | HitOf<Vector, Spin>
  | { type: "sleep" | "wake"; body: BodyId; userData: bigint }
  | { type: "crush"; character: CharacterId; shape: ShapeId; body: BodyId }
  | { type: "jointBreak"; joint: JointId; userData: bigint; bodies: [BodyId, BodyId] };

export const BodyState = { Empty: 0, Static: 1, Kinematic: 2, Awake: 3, Asleep: 4, Disabled: 5 } as const;
