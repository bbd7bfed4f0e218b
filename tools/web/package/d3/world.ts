import type { ShapeId } from "../common/ids.js";
import type { QueryFilter } from "../common/records.js";
import { WorldOf } from "../common/world/index.js";
import type * as read from "./records.js";
import type { ClosestPoint } from "./records.js";
import type * as def from "./scene.js";
import type { Vec3 } from "./scene.js";
import type { Table } from "./tables.js";

/** The types of a 3D world. */
export interface Solid {
  vector: Vec3;
  spin: Vec3;
  rotation: def.Rotation;
  pose: def.Pose;
  walk: Vec3;
  table: Table;
  touch: read.Touch;
  contactPoint: read.ContactPoint;
  outline: def.ConvexOutline;
  bodyDef: def.BodyDef;
  body: read.Body;
  bodyProperties: read.BodyProperties;
  massData: def.MassData;
  shapeDef: def.ShapeDef;
  shape: read.Shape;
  shapeProperties: read.ShapeProperties;
  jointDef: def.JointDef;
  jointType: read.Joint["type"];
  jointState: read.JointState;
  jointProperties: read.JointProperties;
  character: read.Character;
}

/** Bodies in space, and all that acts on them. A call with bad input throws a `TaluxError` and changes nothing. */
export class World extends WorldOf<Solid> {
  /** The nearest point of any shape within `maxDistance` of this one. */
  closestPoint(point: Vec3, maxDistance: number, filter?: QueryFilter): ClosestPoint | undefined {
    for (const refused: ShapeId[] = []; ;) {
      const found = this.query("closest_point", filter, point, maxDistance, refused) as ClosestPoint | undefined;
      if (!found || this.accepts(filter, found)) return found;
      refused.push(found.shape);
    }
  }
}
