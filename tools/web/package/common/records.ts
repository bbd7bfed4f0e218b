// What a world of any dimensions tells of itself.

/** Ids never come to mean another thing once theirs is removed, and mean something only in their own world. */
export type BodyId = bigint & { readonly __id: "body" };
export type JointId = bigint & { readonly __id: "joint" };
export type CharacterId = bigint & { readonly __id: "character" };

/** A body's row in the table of poses. No other body has it while this one lives. */
export function slotOf(body: BodyId): number {
  return Number(BigInt.asUintN(32, body));
}

export interface BodyOf<Vector, Spin> {
  position: Vector;
  velocity: Vector;
  angularVelocity: Spin;
  /** Zero unless the body is dynamic. */
  mass: number;
  awake: boolean;
}

export interface JointOf<Type> {
  id: JointId;
  /** A rope is a `distance` joint with limits. */
  type: Type;
  bodies: [BodyId, BodyId];
}

export interface AnyCharacter {
  id: CharacterId;
  /** Its origin is at the character's feet. */
  body: BodyId;
  grounded: boolean;
  /** Whether it touched a wall in the last step. */
  atWall: boolean;
  /** Whether it touched a ceiling in the last step. */
  atCeiling: boolean;
}

export interface RayHitOf<Vector> {
  body: BodyId;
  point: Vector;
  normal: Vector;
  /** How far along the ray, from 0 to 1. */
  fraction: number;
}

export interface BoxHitOf<Vector> extends RayHitOf<Vector> {
  /** Whether the box touched the shape before it moved. The normal is then the shortest way out. */
  startedInside: boolean;
}

export interface Counters {
  bodies: number;
  awakeBodies: number;
  shapes: number;
  contacts: number;
  joints: number;
  islands: number;
  colors: number;
  /** What the world and its checkpoints have allocated. */
  bytes: number;
}

/** A contact is between shapes, and names their bodies: a sensor's first, and `undefined` for one that is gone. */
export type WorldEvent =
  | {
      type: "contactBegin" | "contactEnd" | "sensorBegin" | "sensorEnd";
      bodies: [BodyId | undefined, BodyId | undefined];
    }
  | { type: "sleep" | "wake"; body: BodyId }
  | { type: "crush"; character: CharacterId; body: BodyId | undefined }
  | { type: "jointBreak"; joint: JointId };

export const BodyState = { Empty: 0, Static: 1, Kinematic: 2, Awake: 3, Asleep: 4, Disabled: 5 } as const;
