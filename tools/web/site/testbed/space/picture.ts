// Draws a 3D world in sunlight.

import { Color, DirectionalLight, Fog, HemisphereLight, Scene, Vector3, type WebGLRenderer } from "three";

import type { Overlay } from "../legend";
import { Marks } from "./marks";
import type { Orbit } from "./orbit";
import type { SpaceRun } from "./run";
import { Shapes } from "./shapes";

const NIGHT = 0x12172a;
const TO_THE_SUN = new Vector3(-0.35, 0.85, 0.45).normalize();
const SHADOW_TEXELS = 2048;
/** Shadows fall within this many times the view's reach of its focus. */
const SHADOW_REACH = 2.5;
/** Where the haze begins, as a share of the camera's distance from the focus. It is whole where the camera's sight ends. */
const HAZE = 1.5;

export class Picture {
  readonly shapes = new Shapes();
  readonly #marks = new Marks();
  readonly #sun = new DirectionalLight(0xfff4e0, 2.1);
  readonly #fog = new Fog(NIGHT);
  readonly #scene = new Scene();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly orbit: Orbit,
  ) {
    renderer.shadowMap.enabled = this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.#scene.background = new Color(NIGHT);
    this.#scene.fog = this.#fog;
    this.#scene.add(new HemisphereLight(0xdfe8ff, 0x50566e, 1.5), this.#sun, this.shapes, this.#marks);
  }

  draw(run: SpaceRun, overlays: ReadonlySet<Overlay>): void {
    const { focus, reach, distance } = this.orbit;
    const camera = this.orbit.aim();
    this.shapes.show(run, focus, reach, overlays);
    this.#marks.show(run, focus, reach, overlays);
    [this.#fog.near, this.#fog.far] = [HAZE * distance, camera.far];
    this.#aimSun(SHADOW_REACH * reach);
    this.renderer.render(this.#scene, camera);
  }

  #aimSun(reach: number): void {
    const { shadow, position } = this.#sun;
    position.copy(TO_THE_SUN).multiplyScalar(2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    // A surface would otherwise shade itself, in stripes a texel wide.
    shadow.normalBias = (3 * reach) / SHADOW_TEXELS;
  }
}
