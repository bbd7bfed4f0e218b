import type { BodyId, JointId } from "../ids.js";
import { toJson } from "../json.js";
import type { JointOf } from "../records.js";
import type { Space } from "../space.js";
import { Bodies } from "./bodies.js";

/** The kinds of joint that have an anchor of their own on the second body. */
const SPANNING = ["distance", "rope", "pulley"];

/** The keys of a joint that a scene file does not have. */
interface Extras<Vector> {
  type: string;
  localAnchors?: readonly [Vector, Vector];
  localFrames?: unknown;
  startingAngle?: unknown;
  userData?: unknown;
}

export abstract class Joints<S extends Space> extends Bodies<S> {
  /** Joins two bodies where they are now. */
  addJoint(a: BodyId, b: BodyId, joint: S["jointDef"]): JointId {
    const { localAnchors, localFrames, startingAngle, userData, ...rest } = joint as Extras<S["vector"]>;
    const anchors = localAnchors && {
      anchor: this.toWorld(a, localAnchors[0]),
      anchorB: SPANNING.includes(joint.type) ? this.toWorld(b, localAnchors[1]) : undefined,
    };
    const json = toJson({ ...rest, ...anchors, a: 0, b: 0 }, "joints");
    return this.call("add_joint", json, a, b, { localAnchors, localFrames, startingAngle, userData }) as JointId;
  }

  removeJoint(id: JointId): void {
    this.call("remove_joint", id);
  }

  /** A joint that has broken, or whose body was removed, is gone. */
  hasJoint(id: JointId): boolean {
    return this.call("has_joint", id) as boolean;
  }

  /** All joints, or those of one body. */
  joints(body?: BodyId): JointOf<S["jointType"]>[] {
    return (body === undefined ? this.call("joints") : this.call("joints_of", body)) as JointOf<S["jointType"]>[];
  }

  joint(id: JointId): S["jointState"] {
    return this.call("joint", id) as S["jointState"];
  }

  /** Changes one property of a joint, as in `setJoint(id, "limits", [-1, 1])`. One that its kind lacks is refused. */
  setJoint<Key extends keyof S["jointProperties"]>(id: JointId, key: Key, value: S["jointProperties"][Key]): void {
    this.change("set_joint", id, key, value);
  }

  /** Drives a joint at a speed, with at most this force, or torque if it turns. */
  setMotor(id: JointId, speed: number, maxForce: number): void {
    this.call("set_motor", id, speed, maxForce);
  }

  /** Moves the point to which a mouse or motor joint pulls. */
  setTarget(id: JointId, target: S["vector"]): void {
    this.change("set_joint", id, "target", target);
  }

  /** Makes it forget the forces of the last step. */
  resetWarmStart(id: JointId): void {
    this.call("reset_warm_start", id);
  }
}
