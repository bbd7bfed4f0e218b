// Descriptions of 3D things. The keys are a scene file's in camelCase, and have its units and its defaults.

import type { RegionOf } from "../common/records.js";
import type * as common from "../common/scene.js";
import type { Freedom, Motor, Spring } from "../common/scene.js";

export type { Freedom };

/** A point or a direction, in metres. The axes are right-handed, with y up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A unit quaternion. */
export type Rotation = readonly [x: number, y: number, z: number, w: number];

export interface Pose {
  position: Vec3;
  rotation?: Rotation;
}

export type Region = RegionOf<Vec3>;

export interface Scene {
  version?: 1;
  dimensions?: 3;
  gravity?: Vec3;
  dt?: number;
  substeps?: number;
  sleep?: boolean;
  settings?: common.Settings;
  bodies: readonly BodyDef[];
  /** `a` and `b` are a body's index or name. */
  joints?: readonly (JointKind & common.JointTraits & { anchor: Vec3; a: number | string; b: number | string })[];
  characters?: readonly CharacterDef[];
}

export interface MassData {
  mass: number;
  center?: Vec3;
  /** The rows of a tensor in the body's axes. */
  inertia: readonly [Vec3, Vec3, Vec3];
}

export interface BodyDef extends common.BodyDefOf<Vec3, Vec3> {
  rotation?: Rotation;
  lockZ?: boolean;
  /** Whether it is kept from turning about the world's x, y and z axes. */
  rotationLocks?: readonly [boolean, boolean, boolean];
  massData?: MassData;
  shapes?: readonly ShapeDef[];
}

export type Material = common.AnyMaterial;

export interface Turned {
  /** Turns the shape about its own centre. */
  rotation?: Rotation;
}

/** The materials of a mesh or a height field, and the place among them of each triangle's or each cell's. */
export interface SurfaceMaterials {
  materials?: readonly Pick<Material, "friction" | "restitution">[];
  materialIndices?: ArrayLike<number>;
}

/** Points, or their coordinates in one typed array, as a renderer has them. */
export type Points = readonly Vec3[] | Float32Array | Float64Array;

export type ConvexOutline = (
  | { type: "box"; halfExtents: Vec3; center?: Vec3; radius?: number }
  | { type: "sphere"; radius: number; center?: Vec3 }
  | { type: "capsule"; a: Vec3; b: Vec3; radius: number }
  | { type: "cylinder"; a: Vec3; b: Vec3; radius: number; rounding?: number }
  | { type: "cone"; base: Vec3; apex: Vec3; radius: number; rounding?: number }
  | { type: "hull"; points: Points; radius?: number }
) &
  Turned;

export type Outline =
  | ConvexOutline
  | (Turned &
      (
        | ({
            type: "mesh";
            vertices: Points;
            /** Each collides on the side from which its vertices run counter-clockwise. */
            triangles: readonly (readonly [number, number, number])[] | Uint16Array | Uint32Array;
            /** Whether to put right the faults of an exported model, such as duplicate vertices and slivers. */
            mend?: boolean;
          } & SurfaceMaterials)
        | ({
            type: "heightField";
            /** Rows along x, one after another along z. */
            heights: readonly ArrayLike<number>[];
            spacing?: readonly [x: number, z: number];
            holes?: readonly number[];
          } & SurfaceMaterials)
      ));

export type ShapeDef = Outline & Material & common.ShapeTraits;

export type VectorMotor = common.VectorMotorOf<Vec3>;

export interface Steering extends Motor {
  /** By the right hand, about the axis of the suspension. */
  angle?: number;
}

export type JointAxis = "x" | "y" | "z" | "turnX" | "turnY" | "turnZ";

export type JointKind =
  | { type: "ball"; axis?: Vec3; cone?: number; angularMotor?: VectorMotor; targetRotation?: Rotation }
  | { type: "revolute" | "prismatic"; axis: Vec3 }
  | { type: "weld"; linearSpring?: Spring }
  | { type: "wheel"; axis?: Vec3; axle: Vec3; steering?: Steering }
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
  | ({ type: "sixAxis"; frame?: Rotation } & Partial<Record<JointAxis, Freedom>>)
  | { type: "filter" };

export type JointDef = JointKind &
  common.JointTraits &
  common.JointPlaceOf<Vec3> & {
    /** Its frame in each body's own, in place of any axis. A frame's z is the joint's axis. */
    localFrames?: readonly [Rotation, Rotation];
  };

export type CharacterDef = common.CharacterDefOf<Vec3, Vec3>;

export type Explosion = common.ExplosionOf<Vec3>;
