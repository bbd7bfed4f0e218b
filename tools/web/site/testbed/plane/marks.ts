// Lines, dots and boxes over the shapes: water, joints, bounds and contacts.

import { columns } from "talux";

import type { Viewport } from "../../viewport";
import { COLORS, distinct, type Rgba } from "../palette";
import type { Overlay } from "../legend";
import { Quads } from "./quads";
import type { PlaneRun } from "./run";

const VERTEX = /* glsl */ `
  flat varying vec4 paint;
  flat varying vec3 size;
  varying vec2 point;
  void main() {
    vec2 span = (ends.zw - ends.xy) / 2.0;
    bool isBox = style.y > 0.0;
    vec2 along = isBox || span == vec2(0.0) ? vec2(1.0, 0.0) : normalize(span);
    paint = color;
    size = vec3(isBox ? span / pixel : vec2(length(span) / pixel, 0.0), style.x / 2.0);
    point = position.xy * (size.xy + size.z + 1.0);
    vec2 place = ends.xy + span + mat2(along.x, along.y, -along.y, along.x) * point * pixel;
    gl_Position = vec4(place / halfSize, 0.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  flat varying vec4 paint;
  flat varying vec3 size;
  varying vec2 point;
  void main() {
    vec2 beyond = abs(point) - size.xy;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
    // A stroke of no width fills its box.
    float cover = size.z > 0.0 ? clamp(size.z - abs(outside) + 0.5, 0.0, 1.0) : step(outside, 0.0);
    gl_FragColor = vec4(paint.rgb, paint.a * cover);
  }`;

/** A mark as large as this many pixels is as large as it gets, however near the view. */
const DOT = 6;
/** The same, in metres, however far. */
const DOT_METRES = 0.16;
/** A mark of fewer pixels cannot be seen. */
const MIN_DOT = 2;
/** More joints than this, seen from far away, would only hide the bodies. */
const FEW_JOINTS = 100;
/** A mark is this much larger when its colour matters. */
const COLORED_DOT = 1.4;

export class Marks extends Quads {
  constructor(private readonly viewport: Viewport) {
    super(["ends", "color", "style"], { vertexShader: VERTEX, fragmentShader: FRAGMENT });
  }

  show(run: PlaneRun, fraction: number, overlays: ReadonlySet<Overlay>): void {
    const dot = Math.min(DOT, DOT_METRES / this.viewport.metresPerPixel);
    this.begin();
    this.#water(run.water);
    this.#joints(run, fraction, dot, overlays.has("colors"));
    if (overlays.has("bounds")) this.#bounds(run.world.read("bounds"));
    if (overlays.has("contacts") || overlays.has("colors")) this.#contacts(run.world.read("contacts"), overlays, dot);
    this.end(this.viewport);
  }

  /** `width` is in pixels. */
  #mark(x0: number, y0: number, x1: number, y1: number, color: Rgba, width: number, isBox = false): void {
    const { x, y, halfWidth, halfHeight } = this.viewport;
    if (Math.min(x0, x1) > x + halfWidth || Math.max(x0, x1) < x - halfWidth) return;
    if (Math.min(y0, y1) > y + halfHeight || Math.max(y0, y1) < y - halfHeight) return;
    this.put(x0 - x, y0 - y, x1 - x, y1 - y, color[0], color[1], color[2], color[3], width, Number(isBox));
  }

  #water(table: Float64Array): void {
    const { stride, min, max } = columns.water;
    for (let row = 0; row < table.length; row += stride) {
      const [left, bottom, right, top] = [min, min + 1, max, max + 1].map((column) => table[row + column]);
      this.#mark(left, bottom, right, top, COLORS.water, 0, true);
      this.#mark(left, top, right, top, COLORS.surface, 1.5);
    }
  }

  #joints({ joints }: PlaneRun, fraction: number, size: number, colored: boolean): void {
    const { stride, anchors, wheels, color } = columns.joints;
    if (size < MIN_DOT && !colored && joints.now.length > FEW_JOINTS * stride) return;
    const dot = Math.max(size, MIN_DOT) * (colored ? COLORED_DOT : 1);
    const line = (from: number, to: number, paint: Rgba, width: number) => {
      const at = (index: number) => joints.at(index, fraction);
      this.#mark(at(from), at(from + 1), at(to), at(to + 1), paint, width);
    };
    for (let row = 0; row < joints.now.length; row += stride) {
      const paint = colored && joints.now[row + color] >= 0 ? distinct(joints.now[row + color]) : COLORS.joint;
      const path = [row + anchors, row + wheels, row + wheels + 2, row + anchors + 2];
      path.forEach((point, index) => {
        const isNew =
          index === 0 || [0, 1].some((axis) => joints.now[point + axis] !== joints.now[path[index - 1] + axis]);
        if (isNew && index > 0) line(path[index - 1], point, paint, Math.max(dot / 4, 1));
        if (isNew) line(point, point, paint, dot);
      });
    }
  }

  #bounds(table: Float64Array): void {
    const { stride, min, max } = columns.bounds;
    for (let row = 0; row < table.length; row += stride) {
      this.#mark(
        table[row + min],
        table[row + min + 1],
        table[row + max],
        table[row + max + 1],
        COLORS.bounds,
        1,
        true,
      );
    }
  }

  #contacts(table: Float64Array, overlays: ReadonlySet<Overlay>, dot: number): void {
    const { stride, point, normal, color } = columns.contacts;
    const length = 2.5 * dot * this.viewport.metresPerPixel;
    for (let row = 0; row < table.length; row += stride) {
      const [x, y] = [table[row + point], table[row + point + 1]];
      if (overlays.has("contacts")) {
        this.#mark(x, y, x + length * table[row + normal], y + length * table[row + normal + 1], COLORS.normal, 1.5);
      }
      const isColored = overlays.has("colors") && table[row + color] >= 0;
      this.#mark(
        x,
        y,
        x,
        y,
        isColored ? distinct(table[row + color]) : COLORS.contact,
        Math.max(dot, MIN_DOT) * (isColored ? COLORED_DOT : 1),
      );
    }
  }
}
