import type { Reply } from "../common/module.js";
import type { BodyId, CharacterId, JointId } from "../common/records.js";
import { readCharacter, WorldOf } from "../common/world.js";
import type { Body, BoxHit, Character, Joint, JointState, RayHit } from "./records.js";
import type { BodyDef, JointDef, Rotation, Vec3 } from "./scene.js";
import { withJson } from "./spelling.js";
import type { Table } from "./tables.js";

interface Volume {
  vector: Vec3;
  bodyDef: BodyDef;
  jointDef: JointDef;
  jointType: Joint["type"];
  table: Table;
}

/** Bodies in space, and all that acts on them. A call with bad input throws a `TaluxError` and changes nothing. */
export class World extends WorldOf<Volume> {
  /** @internal */
  protected readVector(reply: Reply): Vec3 {
    return [reply.number(), reply.number(), reply.number()];
  }

  /** @internal */
  protected describe<T>(def: object, use: (json: string) => T): T {
    return withJson(def, use);
  }

  body(id: BodyId): Body {
    const reply = this.call("body", id);
    return {
      position: this.readVector(reply),
      rotation: [...this.readVector(reply), reply.number()],
      velocity: this.readVector(reply),
      angularVelocity: this.readVector(reply),
      mass: reply.number(),
      awake: reply.flag(),
    };
  }

  setPose(id: BodyId, position: Vec3, rotation: Rotation): void {
    this.call("set_pose", id, position, rotation);
  }

  /** Sets how fast it turns about the world's axes, by the right hand. */
  setAngularVelocity(id: BodyId, velocity: Vec3): void {
    this.call("set_angular_velocity", id, velocity);
  }

  /** Twists it throughout the next step. */
  applyTorque(id: BodyId, torque: Vec3): void {
    this.call("apply_torque", id, torque);
  }

  /** Every solid shape on the way from one point to another. The nearest is first. */
  castRayAll(from: Vec3, to: Vec3): RayHit[] {
    return this.call("cast_ray_all", from, to).list((reply) => this.readHit(reply));
  }

  /** The first shape that a box with the default filter would collide with, as it moves without turning. */
  castBox(halfExtents: Vec3, from: Vec3, to: Vec3, rotation: Rotation = [0, 0, 0, 1]): BoxHit | undefined {
    return this.sweepBox(halfExtents, from, to, rotation);
  }

  joint(id: JointId): JointState {
    const reply = this.call("joint", id);
    const [a, b, axis, reactionForce, reactionTorque] = Array.from({ length: 5 }, () => this.readVector(reply));
    const angle = reply.number();
    return { anchors: [a, b], axis, reactionForce, reactionTorque, steering: Number.isNaN(angle) ? undefined : angle };
  }

  /** Turns a wheel to this angle, by the right hand about the axis of its suspension. */
  setSteering(id: JointId, angle: number): void {
    this.call("set_steering", id, angle);
  }

  /** Turns a ball, motor or mouse joint at this angular velocity, in the first body's axes, with at most this torque. */
  setAngularMotor(id: JointId, velocity: Vec3, maxForce: number): void {
    this.call("set_angular_motor", id, maxForce, velocity);
  }

  /** Sets the rotation, in the first body's frame, to which the spring of a ball or motor joint pulls the second. */
  setTargetRotation(id: JointId, rotation: Rotation): void {
    this.call("set_target_rotation", id, rotation);
  }

  characters(): Character[] {
    return this.call("characters").list((reply) => ({ ...readCharacter(reply), walkVelocity: this.readVector(reply) }));
  }

  /** Makes a character walk at this velocity, until it is told otherwise. */
  walk(id: CharacterId, velocity: Vec3): void {
    this.call("walk", id, velocity);
  }
}
