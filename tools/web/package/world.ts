import { toJson } from "./common/json.js";
import type { Reply } from "./common/module.js";
import type { BodyId, CharacterId } from "./common/records.js";
import { readCharacter, WorldOf } from "./common/world.js";
import type { Body, BoxHit, Character, Joint } from "./records.js";
import type { BodyDef, JointDef, Vec2 } from "./scene.js";
import type { Table } from "./tables.js";

interface Plane {
  vector: Vec2;
  bodyDef: BodyDef;
  jointDef: JointDef;
  jointType: Joint["type"];
  table: Table;
}

/** Bodies in a plane, and all that acts on them. A call with bad input throws a `TaluxError` and changes nothing. */
export class World extends WorldOf<Plane> {
  /** @internal */
  protected readVector(reply: Reply): Vec2 {
    return [reply.number(), reply.number()];
  }

  /** @internal */
  protected describe<T>(def: object, use: (json: string) => T): T {
    return use(toJson(def));
  }

  body(id: BodyId): Body {
    const [x, y, angle, vx, vy, angularVelocity, mass, awake] = this.call("body", id).numbers;
    return { position: [x, y], angle, velocity: [vx, vy], angularVelocity, mass, awake: awake !== 0 };
  }

  setPose(id: BodyId, position: Vec2, angle: number): void {
    this.call("set_pose", id, position, [angle]);
  }

  setAngularVelocity(id: BodyId, speed: number): void {
    this.call("set_angular_velocity", id, [speed]);
  }

  /** Twists it throughout the next step. */
  applyTorque(id: BodyId, torque: number): void {
    this.call("apply_torque", id, [torque]);
  }

  /** The first shape that a box with the default filter would collide with, as it moves without turning. */
  castBox(halfExtents: Vec2, from: Vec2, to: Vec2, angle = 0): BoxHit | undefined {
    return this.sweepBox(halfExtents, from, to, [angle]);
  }

  characters(): Character[] {
    return this.call("characters").list((reply) => ({ ...readCharacter(reply), walkSpeed: reply.number() }));
  }

  /** Makes a character walk to the right at this speed, until it is told otherwise. */
  walk(id: CharacterId, speed: number): void {
    this.call("walk", id, [speed]);
  }

  /** Lets a character fall through the one-way shape that it stands on. */
  dropThrough(id: CharacterId): void {
    this.call("drop_through", id);
  }
}
