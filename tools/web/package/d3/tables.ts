// What `World.read` gives: one array of numbers, a row after another.

const POSES = { stride: 8, position: 0, rotation: 3, state: 7 } as const;

/** For each table, the length of a row and where each field starts in it. A point takes three places, and a rotation four. */
export const columns = {
  /** A row for each body's slot. `state` is a `BodyState`. */
  poses: POSES,
  /** The same, at the `interpolatedPose` of each body. */
  interpolatedPoses: POSES,
  /**
   * A row for each shape: all that is within `radius` of a core of this {@link ShapeKind}. `center` and `rotation` place the
   * shape's own frame in that of the body in `slot`, and `halfExtents` are those of the box that holds the core there. A
   * capsule, a cylinder and a cone lie along x, and a cone points that way. A hull or a mesh is `triangleCount` rows of
   * `triangles`, from `firstTriangle` on. A step never changes this table.
   */
  shapes: {
    stride: 19,
    slot: 0,
    kind: 1,
    radius: 2,
    sensor: 3,
    density: 4,
    friction: 5,
    restitution: 6,
    center: 7,
    rotation: 10,
    halfExtents: 14,
    firstTriangle: 17,
    triangleCount: 18,
  },
  /** Three corners in a shape's own frame, counter-clockwise from outside. Shapes with the same surface share their rows. */
  triangles: { stride: 9, corners: 0 },
  /** The box around each shape. */
  bounds: { stride: 6, min: 0, max: 3 },
  /** Two each of the bodies' centres of mass and the anchors. A static body has its anchor for a centre. */
  joints: { stride: 12, centers: 0, anchors: 6 },
  /** A row for each point of contact. The far corners of a tilted face are among them, with a large `separation`. */
  contacts: { stride: 8, point: 0, normal: 3, force: 6, separation: 7 },
} as const;

export type Table = keyof typeof columns;

/** A height field is a mesh. */
export const ShapeKind = { Sphere: 1, Capsule: 2, Cylinder: 3, Cone: 4, Box: 5, Hull: 6, Mesh: 7 } as const;
