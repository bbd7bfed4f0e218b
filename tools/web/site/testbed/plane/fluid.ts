// Particles as one surface: each adds a soft blob to a texture, and the fluid is where the sum is high.

import { columns } from "talux";
import { CustomBlending, OneFactor, WebGLRenderTarget } from "three";

import type { Blend } from "../../clock";
import type { Viewport } from "../../viewport";
import { COLORS, distinct, mix, type Rgba } from "../palette";
import { Quads } from "./quads";

// Inside a pool, blobs of n radii sum to πn²/12 times their peak. This peak makes that 0.7, which fits in eight bits.
const BLOB_VERTEX = /* glsl */ `
  varying vec2 point;
  varying vec4 paint;
  void main() {
    point = position.xy;
    paint = vec4(color.rgb, 1.0) * 2.7 / (disc.w * disc.w);
    gl_Position = vec4((disc.xy + point * max(disc.w * disc.z, pixel)) / halfSize, 0.0, 1.0);
  }`;

const BLOB_FRAGMENT = /* glsl */ `
  varying vec2 point;
  varying vec4 paint;
  void main() {
    float weight = max(1.0 - dot(point, point), 0.0);
    gl_FragColor = weight * weight * paint;
  }`;

const SURFACE_VERTEX = /* glsl */ `
  varying vec2 place;
  void main() {
    place = 0.5 + 0.5 * position.xy;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

const SURFACE_FRAGMENT = /* glsl */ `
  uniform sampler2D sums;
  varying vec2 place;
  void main() {
    vec4 sum = texture2D(sums, place);
    float cover = clamp((sum.a - 0.21) / max(fwidth(sum.a), 1e-4) + 0.5, 0.0, 1.0);
    float rim = 1.0 - smoothstep(0.24, 0.46, sum.a);
    gl_FragColor = vec4(mix(sum.rgb / max(sum.a, 1e-4), vec3(1.0), 0.45 * rim), 0.94 * cover);
  }`;

/** In particle radii. Liquid keeps its drops, and jelly gets a smooth skin. */
const BLOB = { liquid: 3, jelly: 5 };
/** Liquid is whitest at this speed, in m/s. */
const FOAM_SPEED = 9;
const SHADES = Array.from({ length: 32 }, (_, index) => mix(COLORS.liquid, COLORS.foam, (index / 31) ** 1.5));

export class Fluid {
  readonly target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  readonly blobs = new Quads(["disc", "color"], {
    vertexShader: BLOB_VERTEX,
    fragmentShader: BLOB_FRAGMENT,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
  });
  readonly surface = new Quads(["unused"], {
    vertexShader: SURFACE_VERTEX,
    fragmentShader: SURFACE_FRAGMENT,
    uniforms: { sums: { value: this.target.texture } },
  });
  /** Lumps of jelly are told apart by their stiffness. */
  readonly #jellies = new Map<number, Rgba>();

  show(particles: Blend, fraction: number, viewport: Viewport): void {
    const { stride, position, radius, stiffness } = columns.particles;
    this.blobs.begin();
    for (let row = 0; row < particles.now.length; row += stride) {
      if (particles.now[row + radius] === 0) continue;
      const [start, color] = [this.blobs.next(), this.#color(particles.now, row)];
      const { data } = this.blobs;
      data[start] = particles.at(row + position, fraction) - viewport.x;
      data[start + 1] = particles.at(row + position + 1, fraction) - viewport.y;
      data[start + 2] = particles.now[row + radius];
      data[start + 3] = particles.now[row + stiffness] > 0 ? BLOB.jelly : BLOB.liquid;
      for (let channel = 0; channel < 3; channel++) data[start + 4 + channel] = color[channel];
    }
    this.blobs.end(viewport);
    this.surface.geometry.instanceCount = 1;
    this.surface.visible = this.blobs.visible;
  }

  #color(table: Float64Array, row: number): Rgba {
    const stiffness = table[row + columns.particles.stiffness];
    if (stiffness > 0) {
      const color = this.#jellies.get(stiffness) ?? distinct(this.#jellies.size);
      this.#jellies.set(stiffness, color);
      return color;
    }
    if (table[row + columns.particles.powder] > 0) return COLORS.powder;
    return SHADES[Math.floor(Math.min(table[row + columns.particles.speed] / FOAM_SPEED, 1) * (SHADES.length - 1))];
  }
}
