// A 3D scene file as an object. The keys are the file's in camelCase, and have its units and its defaults.

import type * as file from "../common/scene.js";
import type { Filter } from "../common/scene.js";
import type { Camel } from "./spelling.js";

export type { Filter };
export type Settings = Camel<file.Settings>;
export type Spring = Camel<file.Spring>;
export type CharacterDef = Camel<file.CharacterDefOf<Vec3, Vec3>>;

/** A point or a direction, in metres. The axes are right-handed, with y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A unit quaternion. */
export type Rotation = readonly [x: number, y: number, z: number, w: number];

export interface Scene {
  version?: 1;
  dimensions?: 3;
  gravity?: Vec3;
  dt?: number;
  substeps?: number;
  sleep?: boolean;
  settings?: Settings;
  bodies: readonly BodyDef[];
  /** `a` and `b` are a body's index or name. */
  joints?: readonly (JointDef & { a: number | string; b: number | string })[];
  characters?: readonly CharacterDef[];
}

export interface BodyDef extends Camel<file.BodyDefOf<Vec3, Vec3>> {
  rotation?: Rotation;
  lockZ?: boolean;
  /** Whether it is kept from turning about the world's x, y and z axes. */
  rotationLocks?: readonly [boolean, boolean, boolean];
  /** `inertia` is the rows of a tensor in the body's axes. */
  massData?: { mass: number; center?: Vec3; inertia: readonly [Vec3, Vec3, Vec3] };
  shapes?: readonly ShapeDef[];
}

export interface Material {
  density?: number;
  friction?: number;
  restitution?: number;
}

/** The materials of a mesh or a height field, and the place among them of each triangle's or each cell's. */
export interface SurfaceMaterials {
  materials?: readonly Omit<Material, "density">[];
  materialIndices?: readonly number[];
}

export type Outline =
  | { type: "box"; halfExtents: Vec3; center?: Vec3; radius?: number }
  | { type: "sphere"; radius: number; center?: Vec3 }
  | { type: "capsule"; a: Vec3; b: Vec3; radius: number }
  | { type: "cylinder"; a: Vec3; b: Vec3; radius: number; rounding?: number }
  | { type: "cone"; base: Vec3; apex: Vec3; radius: number; rounding?: number }
  | { type: "hull"; points: readonly Vec3[]; radius?: number }
  | ({
      type: "mesh";
      vertices: readonly Vec3[];
      /** Each collides on the side from which its vertices run counter-clockwise. */
      triangles: readonly (readonly [number, number, number])[];
      /** Whether to put right the faults of an exported model, such as duplicate vertices and slivers. */
      mend?: boolean;
    } & SurfaceMaterials)
  | ({
      type: "heightField";
      /** Rows along x, one after another along z. */
      heights: readonly (readonly number[])[];
      spacing?: readonly [x: number, z: number];
      holes?: readonly number[];
    } & SurfaceMaterials);

export type ShapeDef = Outline & Material & Filter & { sensor?: boolean };

export interface Motor {
  speed?: number;
  maxForce?: number;
}

/** Its velocity is that of the second body, as seen from the first and in its axes. */
export interface VectorMotor {
  velocity?: Vec3;
  maxForce?: number;
}

/** What a joint allows and does along one axis. */
export interface Freedom {
  limits?: readonly [lower: number, upper: number];
  motor?: Motor;
  spring?: Spring;
}

export type JointKind =
  | { type: "ball"; axis?: Vec3; cone?: number; angularMotor?: VectorMotor; targetRotation?: Rotation }
  | { type: "revolute" | "prismatic"; axis: Vec3 }
  | { type: "weld"; linearSpring?: Spring }
  | { type: "wheel"; axis?: Vec3; axle: Vec3; steering?: Motor & { angle?: number } }
  | { type: "distance"; anchorB?: Vec3 }
  | { type: "rope"; anchorB?: Vec3; length?: number }
  | {
      type: "motor";
      angularMotor?: VectorMotor;
      linearMotor?: VectorMotor;
      linearSpring?: Spring;
      target?: Vec3;
      targetRotation?: Rotation;
    }
  | { type: "mouse"; angularMotor?: VectorMotor; target?: Vec3 }
  // An axis that is not given is locked.
  | ({ type: "sixAxis"; frame?: Rotation } & Partial<Record<"x" | "y" | "z" | "turnX" | "turnY" | "turnZ", Freedom>>)
  | { type: "filter" };

export type JointDef = JointKind &
  Freedom & {
    /** A point in the world. */
    anchor: Vec3;
    breakForce?: number;
    breakTorque?: number;
    collideConnected?: boolean;
  };
