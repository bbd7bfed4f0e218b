// Every shape in one draw call. A fragment finds its distance from the shape's edge, which is sharp at any zoom.

import { columns } from "talux";

import type { Viewport } from "../../viewport";
import type { Overlay } from "../legend";
import { Quads } from "./quads";
import type { PlaneRun } from "./run";

const VERTEX = /* glsl */ `
  flat varying vec4 core[4];
  flat varying vec4 paint;
  flat varying vec4 size;
  varying vec2 point;
  void main() {
    core[0] = vertices0; core[1] = vertices1; core[2] = vertices2; core[3] = vertices3;
    paint = color;
    size = form;
    // A segment is drawn two pixels thick.
    if (form.x == 2.0) size.y = max(form.y, pixel);
    point = position.xy * (form.zw + size.y + pixel);
    vec2 place = pose.xy + mat2(pose.z, pose.w, -pose.w, pose.z) * point;
    gl_Position = vec4(place / halfSize, 0.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  flat varying vec4 core[4];
  flat varying vec4 paint;
  flat varying vec4 size;
  varying vec2 point;

  float fromSegment(vec2 a, vec2 b) {
    vec2 edge = b - a, offset = point - a;
    return length(offset - edge * clamp(dot(offset, edge) / max(dot(edge, edge), 1e-12), 0.0, 1.0));
  }

  void main() {
    vec2 vertices[8] = vec2[](core[0].xy, core[0].zw, core[1].xy, core[1].zw, core[2].xy, core[2].zw, core[3].xy, core[3].zw);
    int count = int(size.x);
    float nearest = 1e20;
    bool inside = count > 2;
    vec2 a = vertices[count - 1];
    for (int index = 0; index < count; index++) {
      vec2 b = vertices[index];
      nearest = min(nearest, fromSegment(a, b));
      inside = inside && (b.x - a.x) * (point.y - a.y) >= (b.y - a.y) * (point.x - a.x);
      a = b;
    }
    float depth = (size.y + (inside ? nearest : -nearest)) / pixel;

    // A bright rim, which a shape of a few pixels has no room for. A circle has a spoke too, to show it turn.
    float thickness = (min(size.z, size.w) + size.y) / pixel;
    float fromRim = count == 1 ? min(depth, 0.8 + fromSegment(vec2(0.0), vec2(size.y, 0.0)) / pixel) : depth;
    float rim = mix(0.75, 1.0 - smoothstep(1.0, 2.0, fromRim), smoothstep(1.5, 5.0, thickness));
    vec3 shade = mix(mix(paint.rgb, vec3(0.07, 0.09, 0.16), 0.24), mix(paint.rgb, vec3(1.0), 0.16), rim);
    gl_FragColor = vec4(shade, mix(paint.a, 1.0, rim) * clamp(depth + 0.55, 0.0, 1.0));
  }`;

const SENSOR_OPACITY = 0.2;

export class Shapes extends Quads {
  #run: PlaneRun | undefined;
  /** For each shape, half the width and height of its core. */
  #extents = new Float32Array();

  constructor() {
    const fields = ["pose", "color", "form", "vertices0", "vertices1", "vertices2", "vertices3"];
    super(fields, { vertexShader: VERTEX, fragmentShader: FRAGMENT });
  }

  show(run: PlaneRun, fraction: number, viewport: Viewport, overlays: ReadonlySet<Overlay>): void {
    if (run !== this.#run) this.#prepare(run);
    const { shapes, poses } = run;
    const { x: viewX, y: viewY, halfWidth, halfHeight } = viewport;
    const [at, pose] = [columns.shapes, new Float64Array(4)];
    this.begin();
    for (let index = 0, row = 0; row < shapes.length; index++, row += at.stride) {
      const slot = shapes[row + at.slot];
      poses.pose(slot, fraction, pose);
      const x = pose[0] + pose[2] * shapes[row + at.center] - pose[3] * shapes[row + at.center + 1] - viewX;
      const y = pose[1] + pose[3] * shapes[row + at.center] + pose[2] * shapes[row + at.center + 1] - viewY;
      const reach = this.#extents[2 * index] + this.#extents[2 * index + 1] + shapes[row + at.radius];
      if (Math.abs(x) > halfWidth + reach || Math.abs(y) > halfHeight + reach) continue;

      const start = this.next();
      const { data } = this;
      const color = run.colorOf(slot, overlays);
      data[start] = x;
      data[start + 1] = y;
      data[start + 2] = pose[2];
      data[start + 3] = pose[3];
      for (let channel = 0; channel < 3; channel++) data[start + 4 + channel] = color[channel];
      data[start + 7] = shapes[row + at.sensor] ? SENSOR_OPACITY : 1;
      data[start + 8] = shapes[row + at.count];
      data[start + 9] = shapes[row + at.radius];
      data[start + 10] = this.#extents[2 * index];
      data[start + 11] = this.#extents[2 * index + 1];
      for (let place = 0; place < 16; place++) data[start + 12 + place] = shapes[row + at.vertices + place];
    }
    this.end(viewport);
  }

  #prepare(run: PlaneRun): void {
    this.#run = run;
    const { shapes } = run;
    const { stride, vertices } = columns.shapes;
    this.#extents = new Float32Array((2 * shapes.length) / stride);
    for (let index = 0; index * stride < shapes.length; index++) {
      for (let place = 0; place < 16; place++) {
        const extent = 2 * index + (place % 2);
        this.#extents[extent] = Math.max(this.#extents[extent], Math.abs(shapes[index * stride + vertices + place]));
      }
    }
  }
}
