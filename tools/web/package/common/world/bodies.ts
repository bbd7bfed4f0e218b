import type { BodyId } from "../ids.js";
import { toJson } from "../json.js";
import type { Space } from "../space.js";
import { Shapes } from "./shapes.js";

/** @internal A pose alone, since a whole body or a game's own object may stand for one. */
export function poseOf(pose: { position: unknown; angle?: unknown; rotation?: unknown }): object {
  return { position: pose.position, angle: pose.angle, rotation: pose.rotation };
}

/** Bodies, one at a time. */
export abstract class Bodies<S extends Space> extends Shapes<S> {
  /** The static body at the origin that every world has, for joints and shapes to hold on to. */
  readonly ground = this.call("ground") as BodyId;

  addBody(body: S["bodyDef"]): BodyId {
    const id = this.call("add_body", toJson(body, "bodies")) as BodyId;
    this.tagShapes(id, body.shapes);
    return id;
  }

  /** Adds a body like this one at each pose, far faster than one by one. They share their hulls and meshes. */
  addBodies(body: S["bodyDef"], poses: readonly S["pose"][]): BodyId[] {
    const ids = this.call("add_bodies", toJson(body, "bodies"), poses.map(poseOf)) as BodyId[];
    for (const id of ids) this.tagShapes(id, body.shapes);
    return ids;
  }

  /** Removes a body with its shapes and joints, and wakes what it held up. */
  removeBody(id: BodyId): void {
    this.call("remove_body", id);
  }

  hasBody(id: BodyId): boolean {
    return this.call("has_body", id) as boolean;
  }

  /** Every body but the ground: those of the scene in its order, and then those that were added. */
  bodies(): { id: BodyId; name: string | undefined }[] {
    return this.call("bodies") as { id: BodyId; name: string | undefined }[];
  }

  /** The bodies that the last step may have moved. */
  movedBodies(): BodyId[] {
    return this.call("moved_bodies") as BodyId[];
  }

  body(id: BodyId): S["body"] {
    return this.call("body", id) as S["body"];
  }

  /** Its mass, its centre of mass in its own frame, and its inertia about that. */
  massData(id: BodyId): Required<S["massData"]> {
    return this.call("mass_data", id) as Required<S["massData"]>;
  }

  /** Where to draw a body after `advance`: that `fraction` of the way through the last step. */
  interpolatedPose(id: BodyId): Required<S["pose"]> {
    return this.call("interpolated_pose", id) as Required<S["pose"]>;
  }

  /** How fast the part of it moves that is at this point of the world. */
  velocityAt(id: BodyId, point: S["vector"]): S["vector"] {
    return this.call("velocity_at", id, point) as S["vector"];
  }

  /** Where in the world a point of a body's frame is. */
  toWorld(id: BodyId, point: S["vector"]): S["vector"] {
    return this.call("to_world", id, point) as S["vector"];
  }

  /** Where in a body's frame a point of the world is. */
  toLocal(id: BodyId, point: S["vector"]): S["vector"] {
    return this.call("to_local", id, point) as S["vector"];
  }

  /** Changes one property of a body, as in `setBody(id, "gravityScale", 0)`. */
  setBody<Key extends keyof S["bodyProperties"]>(id: BodyId, key: Key, value: S["bodyProperties"][Key]): void {
    this.change("set_body", id, key, value);
  }

  /** Teleports it. */
  setPose(id: BodyId, position: S["vector"], rotation: S["rotation"]): void {
    this.call("set_pose", id, position, rotation);
  }

  /** Gives it the velocity that brings it to this pose in the next step, so that it pushes and carries other bodies. */
  setTargetPose(id: BodyId, position: S["vector"], rotation: S["rotation"]): void {
    this.call("set_target_pose", id, position, rotation, this.dt);
  }

  setVelocity(id: BodyId, velocity: S["vector"]): void {
    this.change("set_body", id, "velocity", velocity);
  }

  /** It is counter-clockwise in 2D, and about the world's axes by the right hand in 3D. */
  setAngularVelocity(id: BodyId, velocity: S["spin"]): void {
    this.change("set_body", id, "angularVelocity", velocity);
  }

  /** Pushes it throughout the next step, at a point in the world or else at its centre of mass. */
  applyForce(id: BodyId, force: S["vector"], point?: S["vector"]): void {
    this.call("apply_force", id, force, point);
  }

  /** Twists it throughout the next step. */
  applyTorque(id: BodyId, torque: S["spin"]): void {
    this.call("apply_torque", id, torque);
  }

  /** Strikes it at a point in the world, or else at its centre of mass. */
  applyImpulse(id: BodyId, impulse: S["vector"], point?: S["vector"]): void {
    this.call("apply_impulse", id, impulse, point);
  }

  applyAngularImpulse(id: BodyId, impulse: S["spin"]): void {
    this.call("apply_angular_impulse", id, impulse);
  }

  /** What has been applied to it for the next step. */
  forces(id: BodyId): { force: S["vector"]; torque: S["spin"] } {
    return this.call("forces", id) as { force: S["vector"]; torque: S["spin"] };
  }

  clearForces(id: BodyId): void {
    this.call("clear_forces", id);
  }

  /** Makes its contacts forget the forces of the last step. */
  clearContactCache(id: BodyId): void {
    this.call("clear_contact_cache", id);
  }
}
