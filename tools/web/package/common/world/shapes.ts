import { TaluxError } from "../error.js";
import type { BodyId, ShapeId } from "../ids.js";
import { toJson } from "../json.js";
import type { ContactOf } from "../records.js";
import type { ShapeTraits } from "../scene.js";
import type { Space } from "../space.js";
import { Core } from "./core.js";

type Contact<S extends Space> = ContactOf<S["vector"], S["spin"], S["contactPoint"]>;

/** @internal What is needed of a shape's description to give it its tags. */
export type TaggedShape = ShapeTraits & { type?: string; points?: unknown; closed?: boolean };

const hasTags = ({ hitEvents, userData }: ShapeTraits) => hitEvents !== undefined || userData !== undefined;
const isChain = ({ type, closed }: TaggedShape) => (type ? type.toLowerCase() === "chain" : closed !== undefined);

/** How many shapes a description makes. A chain makes one for each segment that has a length in 32 bits. */
function countOf(shape: TaggedShape): number {
  if (!isChain(shape)) return 1;
  const points = (shape.points as number[][]).map((point) => point.map(Math.fround).join());
  if (shape.closed) points.push(points[0]);
  return points.filter((point, index) => index > 0 && point !== points[index - 1]).length;
}

/** Shapes, and their contacts. */
export abstract class Shapes<S extends Space> extends Core<S> {
  /** Gives a body one more shape. */
  addShape(body: BodyId, shape: S["shapeDef"]): ShapeId {
    if (isChain(shape)) throw new TaluxError("a chain is several shapes; add it with addChain");
    return this.addShapes(body, shape)[0];
  }

  /** @internal */
  protected addShapes(body: BodyId, shape: TaggedShape): ShapeId[] {
    const ids = this.call("add_shape", toJson(shape, "shapes"), body) as ShapeId[];
    for (const id of ids) this.#tag(id, shape);
    return ids;
  }

  /** @internal Gives the shapes of a new body what a scene file cannot say of them. */
  protected tagShapes(body: BodyId, shapes?: readonly TaggedShape[]): void {
    if (!shapes?.some(hasTags)) return;
    const ids = this.shapes(body);
    let next = 0;
    for (const shape of shapes) {
      for (let left = countOf(shape); left > 0; left--) this.#tag(ids[next++], shape);
    }
  }

  #tag(id: ShapeId, shape: ShapeTraits): void {
    if (hasTags(shape)) this.call("set_shape", id, { hitEvents: shape.hitEvents, userData: shape.userData });
  }

  /** Removes a shape, and wakes what it held up. */
  removeShape(id: ShapeId): void {
    this.call("remove_shape", id);
  }

  hasShape(id: ShapeId): boolean {
    return this.call("has_shape", id) as boolean;
  }

  /** A body's shapes, in the order in which it got them. Without a body, all shapes, in the order of the table's rows. */
  shapes(body?: BodyId): ShapeId[] {
    return body === undefined
      ? (this.call("shapes") as ShapeId[])
      : (this.call("shapes_of", body) as ShapeId[]).reverse();
  }

  shape(id: ShapeId): S["shape"] {
    return this.call("shape", id) as S["shape"];
  }

  /** Changes one property of a shape, as in `setShape(id, "friction", 0.1)`. */
  setShape<Key extends keyof S["shapeProperties"]>(id: ShapeId, key: Key, value: S["shapeProperties"][Key]): void {
    if (key === "geometry") this.call("set_geometry", toJson(value, "shapes"), id);
    else this.change("set_shape", id, key, value);
  }

  /** The shapes that are in a sensor now, or the sensors that a solid shape is in. */
  sensorOverlaps(id: ShapeId): ShapeId[] {
    return this.call("sensor_overlaps", id) as ShapeId[];
  }

  /** Every pair of solid shapes that touched in the last step. */
  contacts(): Contact<S>[] {
    return this.call("contacts") as Contact<S>[];
  }

  bodyContacts(id: BodyId): Contact<S>[] {
    return this.call("body_contacts", id) as Contact<S>[];
  }

  shapeContacts(id: ShapeId): Contact<S>[] {
    return this.call("shape_contacts", id) as Contact<S>[];
  }
}
