import type { BodyId, Ids, JointId } from "../ids.js";
import type { Space } from "../space.js";
import { Joints } from "./joints.js";

/** The rows of a bulk call, one after another. A `Float64Array` crosses to the engine fastest. */
export type Numbers = readonly number[] | Float64Array | Float32Array;

/** Many bodies or joints in one call, with a row of numbers for each id. */
export abstract class Bulk<S extends Space> extends Joints<S> {
  /** For each body, `x, y, cos, sin` in 2D, and `x, y, z` and a quaternion in 3D. It is NaN for one that is gone. */
  readPoses(ids: Ids<BodyId>): Float64Array {
    return this.call("read_poses", ids) as Float64Array;
  }

  /** For each body, its velocity and then its angular velocity. */
  readVelocities(ids: Ids<BodyId>): Float64Array {
    return this.call("read_velocities", ids) as Float64Array;
  }

  readJointSpeeds(ids: Ids<JointId>): Float64Array {
    return this.call("read_joint_speeds", ids) as Float64Array;
  }

  /** Teleports each body to a row like those of {@link readPoses}. Like every write, it gives how many were gone. */
  writePoses(ids: Ids<BodyId>, poses: Numbers): number {
    return this.call("write_poses", ids, poses) as number;
  }

  /** Gives each body the velocity that brings it to its pose in the next step. */
  writeTargetPoses(ids: Ids<BodyId>, poses: Numbers): number {
    return this.call("write_target_poses", ids, poses, this.dt) as number;
  }

  writeVelocities(ids: Ids<BodyId>, velocities: Numbers): number {
    return this.call("write_velocities", ids, velocities) as number;
  }

  applyForces(ids: Ids<BodyId>, forces: Numbers): number {
    return this.call("apply_forces", ids, forces) as number;
  }

  applyTorques(ids: Ids<BodyId>, torques: Numbers): number {
    return this.call("apply_torques", ids, torques) as number;
  }

  applyImpulses(ids: Ids<BodyId>, impulses: Numbers): number {
    return this.call("apply_impulses", ids, impulses) as number;
  }

  /** For each joint, a speed and the greatest force. */
  writeMotors(ids: Ids<JointId>, motors: Numbers): number {
    return this.call("write_motors", ids, motors) as number;
  }

  /** Each joint must have a motor, which keeps its strength. */
  writeMotorSpeeds(ids: Ids<JointId>, speeds: Numbers): number {
    return this.call("write_motor_speeds", ids, speeds) as number;
  }

  /** Each joint must have a spring. */
  writeSpringTargets(ids: Ids<JointId>, targets: Numbers): number {
    return this.call("write_spring_targets", ids, targets) as number;
  }
}
