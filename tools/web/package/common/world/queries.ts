import type { BodyId, ShapeId } from "../ids.js";
import { toJson } from "../json.js";
import type { CastHitOf, Identity, PlaneOf, QueryFilter, RegionOf } from "../records.js";
import type { Space } from "../space.js";
import { poseOf } from "./bodies.js";
import type { Numbers } from "./bulk.js";
import { Characters } from "./characters.js";

type Hit<S extends Space> = CastHitOf<S["touch"]>;
type Found = ShapeId | { shape: ShapeId };

export interface NearShape<Vector> {
  body: BodyId;
  shape: ShapeId;
  point: Vector;
}

/**
 * Finding shapes. A filter's predicate runs here, on what the module has found, so that it may call the world or throw.
 */
export abstract class Queries<S extends Space> extends Characters<S> {
  /** @internal */
  protected query(name: string, filter: QueryFilter | undefined, ...args: unknown[]): unknown {
    return this.call(name, filter?.matching ? { ...filter, matching: undefined } : filter, ...args);
  }

  /** @internal */
  protected accepts(filter: QueryFilter | undefined, found: Found): boolean {
    const shape = typeof found === "object" && "shape" in found ? found.shape : found;
    return !filter?.matching || filter.matching(this.call("identify", shape) as Identity);
  }

  #all(name: string, filter: QueryFilter | undefined, ...args: unknown[]): unknown[] {
    return (this.query(name, filter, ...args) as Found[]).filter((found) => this.accepts(filter, found));
  }

  #first(name: string, filter: QueryFilter | undefined, ...args: unknown[]): Hit<S> | undefined {
    if (!filter?.matching) return this.query(name, filter, ...args) as Hit<S> | undefined;
    const hits = this.query(`${name}_all`, filter, ...args) as (Hit<S> & Found)[];
    return hits.find((hit) => this.accepts(filter, hit));
  }

  /** The first shape on the way from one point to another. */
  castRay(from: S["vector"], to: S["vector"], filter?: QueryFilter): Hit<S> | undefined {
    return this.#first("cast_ray", filter, from, to);
  }

  /** Every shape on the way from one point to another. The nearest is first. */
  castRayAll(from: S["vector"], to: S["vector"], filter?: QueryFilter): Hit<S>[] {
    return this.#all("cast_ray_all", filter, from, to) as Hit<S>[];
  }

  /** Casts many rays, each given as its start and its end. It gives the fraction of each one's first hit, or `Infinity`. */
  castRays(rays: Numbers, filter?: Omit<QueryFilter, "matching">): Float64Array {
    return this.call("cast_rays", filter, rays) as Float64Array;
  }

  /** The first shape that an outline meets, as it moves from a pose to a point without turning. */
  castShape(outline: S["outline"], from: S["pose"], to: S["vector"], filter?: QueryFilter): Hit<S> | undefined {
    return this.#first("cast_shape", filter, toJson(outline, "shapes"), poseOf(from), to);
  }

  /** Every shape that it meets. The nearest is first. */
  castShapeAll(outline: S["outline"], from: S["pose"], to: S["vector"], filter?: QueryFilter): Hit<S>[] {
    return this.#all("cast_shape_all", filter, toJson(outline, "shapes"), poseOf(from), to) as Hit<S>[];
  }

  /** The shapes that hold a point. */
  overlapPoint(point: S["vector"], filter?: QueryFilter): ShapeId[] {
    return this.#all("overlap_point", filter, point) as ShapeId[];
  }

  /** The shapes that overlap or touch a box. */
  overlapBox(region: RegionOf<S["vector"]>, filter?: QueryFilter): ShapeId[] {
    return this.#all("overlap_box", filter, region) as ShapeId[];
  }

  /** The shapes that overlap an outline at a pose. */
  overlapShape(outline: S["outline"], pose: S["pose"], filter?: QueryFilter): ShapeId[] {
    return this.#all("overlap_shape", filter, toJson(outline, "shapes"), poseOf(pose)) as ShapeId[];
  }

  /** Each shape within `radius` of a point, with its body and its nearest point. The nearest is first. */
  bodiesAt(point: S["vector"], radius = 0, filter?: QueryFilter): NearShape<S["vector"]>[] {
    const distance = (to: S["vector"]) => to.reduce((sum, part, axis) => sum + (part - point[axis]) ** 2, 0);
    const ball = toJson({ radius }, "shapes");
    const shapes =
      radius === 0 ? this.overlapPoint(point, filter) : this.#all("overlap_shape", filter, ball, { position: point });
    const found = (shapes as ShapeId[]).map((shape) => ({
      body: (this.call("identify", shape) as Identity).body,
      shape,
      point: this.shapeContains(shape, point) ? [...point] : this.closestPointOn(shape, point),
    }));
    return found.sort((first, second) => distance(first.point) - distance(second.point));
  }

  shapeContains(id: ShapeId, point: S["vector"]): boolean {
    return this.call("shape_contains", id, point) as boolean;
  }

  /** The point of a shape's surface that is nearest to this one. */
  closestPointOn(id: ShapeId, point: S["vector"]): S["vector"] {
    return this.call("closest_point_on", id, point) as S["vector"];
  }

  /** How far a shape is from an outline at a pose. */
  distanceTo(id: ShapeId, outline: S["outline"], pose: S["pose"]): number {
    return this.call("distance_to", toJson(outline, "shapes"), id, poseOf(pose)) as number;
  }

  /** For a mover of your own: a plane for each shape within `margin` of an outline, to give to `Talux.solveMove`. */
  collectPlanes(outline: S["outline"], pose: S["pose"], margin: number, filter?: QueryFilter): PlaneOf<S["vector"]>[] {
    const json = toJson(outline, "shapes");
    return this.#all("collect_planes", filter, json, poseOf(pose), margin) as PlaneOf<S["vector"]>[];
  }
}
