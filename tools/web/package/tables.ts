// What `World.read` gives: one array of numbers, a row after another.

const POSES = { stride: 5, position: 0, cos: 2, sin: 3, state: 4 } as const;

/** For each table, the length of a row and where each field starts in it. A point takes two places. */
export const columns = {
  /** A row for each body's slot. `state` is a `BodyState`. */
  poses: POSES,
  /** The same, at the `interpolatedPose` of each body. */
  interpolatedPoses: POSES,
  /**
   * A row for each shape: all that is within `radius` of the hull of the first `count` of eight `vertices`. They run
   * counter-clockwise around `center`, which is in the frame of the body in `slot`. A step never changes this table.
   */
  shapes: {
    stride: 25,
    slot: 0,
    count: 1,
    radius: 2,
    sensor: 3,
    density: 4,
    friction: 5,
    restitution: 6,
    center: 7,
    vertices: 9,
  },
  /** The box around each shape. */
  bounds: { stride: 4, min: 0, max: 2 },
  /**
   * Two each of the bodies' centres, the anchors, and a pulley's wheels. Other joints repeat their anchors there.
   * `color` is as for a contact.
   */
  joints: { stride: 13, centers: 0, anchors: 4, wheels: 8, color: 12 },
  /** A row for each point of contact. `color` is its colour in the constraint graph, or −1 if it has none. */
  contacts: { stride: 6, point: 0, normal: 2, force: 4, color: 5 },
  /** The box that each volume of water fills. */
  water: { stride: 4, min: 0, max: 2 },
  /** A row for each particle's slot. An empty slot has no radius, and only jelly has stiffness. */
  particles: { stride: 6, position: 0, speed: 2, radius: 3, stiffness: 4, powder: 5 },
} as const;

export type Table = keyof typeof columns;
