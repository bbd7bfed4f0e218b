// Draws a world flat, from the back: a grid, fluid, shapes and marks.

import { Camera, Scene, Vector2, type WebGLRenderer } from "three";

import type { Viewport } from "../../viewport";
import type { Overlay } from "../legend";
import { Fluid } from "./fluid";
import { Marks } from "./marks";
import { Quads } from "./quads";
import type { PlaneRun } from "./run";
import { Shapes } from "./shapes";

const GRID_VERTEX = /* glsl */ `
  varying vec2 screen;
  varying vec2 cells;
  flat varying float cellPixels;
  void main() {
    screen = position.xy;
    cells = (grid.xy + screen * halfSize) / grid.z;
    cellPixels = grid.z / pixel;
    gl_Position = vec4(screen, 0.0, 1.0);
  }`;

const GRID_FRAGMENT = /* glsl */ `
  varying vec2 screen;
  varying vec2 cells;
  flat varying float cellPixels;

  float lines(float every) {
    vec2 away = abs(fract(cells / every + 0.5) - 0.5) * every * cellPixels;
    return max(1.0 - min(away.x, away.y), 0.0) * smoothstep(10.0, 100.0, every * cellPixels);
  }

  void main() {
    vec3 night = mix(vec3(0.095, 0.118, 0.19), vec3(0.055, 0.067, 0.115), smoothstep(0.0, 1.5, length(screen)));
    gl_FragColor = vec4(night + vec3(0.03, 0.036, 0.05) * max(lines(1.0), lines(10.0)), 1.0);
  }`;

export class Picture {
  readonly #scene = new Scene();
  /** The shaders place everything themselves. */
  readonly #camera = new Camera();
  readonly #grid = new Quads(["grid"], { vertexShader: GRID_VERTEX, fragmentShader: GRID_FRAGMENT });
  readonly #fluid = new Fluid();
  readonly #shapes = new Shapes();
  readonly #marks: Marks;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly viewport: Viewport,
  ) {
    this.#marks = new Marks(viewport);
    [this.#grid, this.#fluid.surface, this.#shapes, this.#marks].forEach((part, order) => {
      part.renderOrder = order;
      this.#scene.add(part);
    });
  }

  draw(run: PlaneRun, overlays: ReadonlySet<Overlay>): void {
    const { fraction } = run.clock;
    const { renderer, viewport } = this;
    // Cells are a power of ten metres, and from 10 to 100 pixels.
    const cell = 10 ** Math.ceil(Math.log10(10 * viewport.metresPerPixel));
    this.#grid.begin();
    this.#grid.put(viewport.x % (10 * cell), viewport.y % (10 * cell), cell);
    this.#grid.end(viewport);
    this.#fluid.show(run.particles, fraction, viewport);
    this.#shapes.show(run, fraction, viewport, overlays);
    this.#marks.show(run, fraction, overlays);

    if (this.#fluid.blobs.visible) {
      const { x, y } = renderer.getDrawingBufferSize(new Vector2());
      this.#fluid.target.setSize(x, y);
      renderer.setRenderTarget(this.#fluid.target);
      renderer.setClearAlpha(0);
      renderer.render(this.#fluid.blobs, this.#camera);
      renderer.setRenderTarget(null);
      renderer.setClearAlpha(1);
    }
    renderer.render(this.#scene, this.#camera);
  }
}
