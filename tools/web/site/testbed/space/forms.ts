// The triangles by which each kind of shape is drawn.

import { columns, ShapeKind } from "talux/3d";
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";

/** Every other quarter of something round is this much darker, to show it turn. */
const QUARTER_SHADE = 0.72;
/** Faces that meet at a smaller angle, in radians, are shaded as one curved surface. */
const CREASE = 0.6;
/** Shapes whose proportions agree to this many digits are drawn alike. */
const DIGITS = 3;

/** A shape is drawn as a geometry that it shares with all others of its `key`, stretched by its own `scale`. */
export interface Form {
  key: string;
  scale: Vector3;
  /** Anything round gets this many sides, which is a multiple of four. */
  make(sides: number): BufferGeometry;
}

/** The form of the shape at `row` of the table of shapes. */
export function formOf(shapes: Float64Array, row: number, triangles: Float64Array): Form {
  const at = columns.shapes;
  const [kind, radius] = [shapes[row + at.kind], shapes[row + at.radius]];
  const half = new Vector3().fromArray(shapes, row + at.halfExtents);
  if (kind === ShapeKind.Hull || kind === ShapeKind.Mesh) {
    const [first, count] = [at.firstTriangle, at.triangleCount].map((column) => shapes[row + column]);
    const { stride } = columns.triangles;
    const make = () => rounded(surface(triangles.subarray(first * stride, (first + count) * stride)), radius);
    return { key: [kind, first, radius].join(), scale: new Vector3(1, 1, 1), make: () => shaded(make(), false) };
  }
  if (radius === 0)
    return { key: String(kind), scale: half, make: (sides) => shaded(core(kind, sides), kind !== ShapeKind.Box) };

  // Rounding cannot be stretched, so only shapes of like proportions share a geometry.
  const [x, y, z] = half.toArray().map((part) => Number((part / radius).toPrecision(DIGITS)));
  const make = (sides: number) => {
    if (kind === ShapeKind.Sphere) return alongX(new SphereGeometry(1, sides, sides / 2));
    if (kind === ShapeKind.Capsule) return alongX(new CapsuleGeometry(1, 2 * x, sides / 4, sides));
    return rounded(core(kind, sides).scale(x, y, z), 1);
  };
  const hasQuarters = kind === ShapeKind.Sphere;
  return {
    key: [kind, x, y, z].join(),
    scale: new Vector3(radius, radius, radius),
    make: (sides) => shaded(make(sides), hasQuarters),
  };
}

/** Turns a geometry of three.js, which stands along y. */
function alongX(geometry: BufferGeometry): BufferGeometry {
  return geometry.rotateZ(-Math.PI / 2);
}

/** A box, a cylinder or a cone whose half extents are all 1. */
function core(kind: number, sides: number): BufferGeometry {
  if (kind === ShapeKind.Cylinder) return alongX(new CylinderGeometry(1, 1, 2, sides));
  return kind === ShapeKind.Cone ? alongX(new ConeGeometry(1, 2, sides)) : new BoxGeometry(2, 2, 2);
}

function surface(corners: Float64Array): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
  geometry.computeVertexNormals();
  return geometry;
}

function cornersOf(geometry: BufferGeometry): Vector3[] {
  const places = geometry.getAttribute("position");
  const all = Array.from({ length: places.count }, (_, index) => new Vector3().fromBufferAttribute(places, index));
  return [...new Map(all.map((corner) => [corner.toArray().join(), corner])).values()];
}

/** The hull of a ball at each corner of a convex geometry. */
function rounded(geometry: BufferGeometry, radius: number): BufferGeometry {
  if (radius === 0) return geometry;
  const ball = cornersOf(new IcosahedronGeometry(radius, 1));
  const points = cornersOf(geometry).flatMap((corner) => ball.map((offset) => offset.clone().add(corner)));
  return toCreasedNormals(new ConvexGeometry(points), CREASE);
}

/** Gives each triangle a shade. That of every other quarter about x is darker, if it `hasQuarters`. */
function shaded(indexed: BufferGeometry, hasQuarters: boolean): BufferGeometry {
  const geometry = indexed.index ? indexed.toNonIndexed() : indexed;
  const places = geometry.getAttribute("position").array;
  const shades = new Float32Array(places.length).fill(1);
  for (let at = 0; hasQuarters && at < places.length; at += 9) {
    const [y, z] = [1, 2].map((axis) => places[at + axis] + places[at + 3 + axis] + places[at + 6 + axis]);
    if (y * z > 0) shades.fill(QUARTER_SHADE, at, at + 9);
  }
  return geometry.setAttribute("color", new BufferAttribute(shades, 3));
}
