// Lines and dots among the shapes: joints, bounds and contacts.

import { columns } from "talux/3d";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  Group,
  LineBasicMaterial,
  LineSegments,
  Points,
  PointsMaterial,
  SRGBColorSpace,
  type Vector3,
} from "three";

import type { Overlay } from "../legend";
import { COLORS, type Rgba } from "../palette";
import type { SpaceRun } from "./run";

/** In pixels. */
const DOT = 4;
/** The length of a contact's normal, as a share of the view's reach. */
const NORMAL = 0.03;

/** The ends of a box's twelve edges. Each bit of a corner says whether it is on the high side along an axis. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [corner, corner | bit])),
);

function paint([red, green, blue, opacity]: Rgba, depthTest: boolean) {
  return { color: new Color().setRGB(red, green, blue, SRGBColorSpace), opacity, transparent: true, depthTest };
}

/** Points that are listed anew for each frame. */
class Sketch extends BufferGeometry {
  #places = new Float32Array(0);
  #length = 0;

  put(x: number, y: number, z: number): void {
    if (this.#length === this.#places.length) {
      const larger = new Float32Array(2 * this.#length + 3);
      larger.set(this.#places);
      this.#places = larger;
    }
    this.#places[this.#length++] = x;
    this.#places[this.#length++] = y;
    this.#places[this.#length++] = z;
  }

  /** Hands the points to the GPU, and starts the next list. */
  flush(): void {
    if (!this.hasAttribute("position") || this.getAttribute("position").array !== this.#places) {
      this.dispose();
      this.setAttribute("position", new BufferAttribute(this.#places, 3).setUsage(DynamicDrawUsage));
    }
    this.getAttribute("position").needsUpdate = this.#length > 0;
    this.setDrawRange(0, this.#length / 3);
    this.#length = 0;
  }
}

export class Marks extends Group {
  readonly #joints = new LineSegments(new Sketch(), new LineBasicMaterial(paint(COLORS.joint, true)));
  readonly #bounds = new LineSegments(new Sketch(), new LineBasicMaterial(paint(COLORS.bounds, true)));
  // Contacts lie between bodies, so they are drawn through them.
  readonly #normals = new LineSegments(new Sketch(), new LineBasicMaterial(paint(COLORS.normal, false)));
  readonly #dots = new Points(
    new Sketch(),
    new PointsMaterial({ ...paint(COLORS.contact, false), size: DOT, sizeAttenuation: false }),
  );
  readonly #parts = [this.#joints, this.#bounds, this.#normals, this.#dots];

  constructor() {
    super();
    this.#parts.forEach((part, order) => this.add(Object.assign(part, { frustumCulled: false, renderOrder: order })));
  }

  /** Places the marks relative to `origin`. `reach` is how much of the world is in view. */
  show(run: SpaceRun, origin: Vector3, reach: number, overlays: ReadonlySet<Overlay>): void {
    this.#showJoints(run, origin);
    if (overlays.has("bounds")) this.#showBounds(run.world.read("bounds"), origin);
    if (overlays.has("contacts")) this.#showContacts(run.world.read("contacts"), origin, NORMAL * reach);
    for (const { geometry } of this.#parts) geometry.flush();
  }

  #showJoints({ joints, clock }: SpaceRun, { x, y, z }: Vector3): void {
    const { stride, centers, anchors } = columns.joints;
    const ends = [centers, anchors, anchors, anchors + 3, anchors + 3, centers + 3];
    const at = (index: number) => joints.at(index, clock.fraction);
    for (let row = 0; row < joints.now.length; row += stride) {
      for (const end of ends)
        this.#joints.geometry.put(at(row + end) - x, at(row + end + 1) - y, at(row + end + 2) - z);
    }
  }

  #showBounds(table: Float64Array, { x, y, z }: Vector3): void {
    const { stride, min, max } = columns.bounds;
    for (let row = 0; row < table.length; row += stride) {
      for (const corner of EDGES) {
        const side = (axis: number) => table[row + ((corner >> axis) & 1 ? max : min) + axis];
        this.#bounds.geometry.put(side(0) - x, side(1) - y, side(2) - z);
      }
    }
  }

  #showContacts(table: Float64Array, origin: Vector3, length: number): void {
    const { stride, point, normal, force } = columns.contacts;
    for (let row = 0; row < table.length; row += stride) {
      if (table[row + force] === 0) continue;
      const [x, y, z] = [0, 1, 2].map((axis) => table[row + point + axis] - origin.getComponent(axis));
      const along = (axis: number) => length * table[row + normal + axis];
      this.#dots.geometry.put(x, y, z);
      this.#normals.geometry.put(x, y, z);
      this.#normals.geometry.put(x + along(0), y + along(1), z + along(2));
    }
  }
}
