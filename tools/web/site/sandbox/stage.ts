// Draws the layers one behind another, through one perspective camera.

import type { Vec2 } from "talux";
import { DirectionalLight, HemisphereLight, Mesh, PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from "three";

import type { Viewport } from "../viewport";
import type { Layer } from "./layer";
import { LayerView } from "./layer-view";
import { type Look, MATERIAL_NAMES } from "./materials";
import type { Spot } from "./placing";
import { Sky } from "./sky";
import { coats, LAYER_SPACING, solid } from "./solids";

/** The camera's distance from the current layer, in half-heights of the view. */
const DISTANCE = 3.4;
/** How far the camera is to the right of the view's middle and above it, per metre of that distance. */
const SHIFT = { x: 0.17, y: 0.27 };
const TOWARDS_SUN = new Vector3(-0.5, 0.8, 0.62).normalize();
const SHADOW_TEXELS = 2048;
const UNIT_SQUARE: Vec2[] = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

export class Stage {
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera();
  readonly #sky = new Sky();
  readonly #sun = new DirectionalLight(0xfff1dc, 2.7);
  /** The block that a click would drop. */
  readonly #cursors = new Map<Look, Mesh>();
  #views: LayerView[] = [];

  constructor(private readonly renderer: WebGLRenderer) {
    renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.#sun.shadow.radius = 2;
    this.#sun.shadow.intensity = 0.8;
    this.#scene.add(this.#sky, this.#sun, this.#sun.target, new HemisphereLight(0xdcecff, 0xb0a898, 1.85));
    for (const look of MATERIAL_NAMES) {
      const [material] = coats(look);
      Object.assign(material, { opacity: 0.5, depthWrite: false });
      const cursor = new Mesh(solid(look, UNIT_SQUARE, 0), material);
      cursor.renderOrder = 5;
      this.#cursors.set(look, cursor);
      this.#scene.add(cursor);
    }
  }

  /** `focus` is the layer whose plane `viewport` shows. It is fractional on the way from one to another. */
  draw(layers: readonly Layer[], focus: number, viewport: Viewport, cursor?: Spot & { look: Look }): void {
    const known = this.#views;
    this.#views = layers.map((layer) => known.find((view) => view.layer === layer) ?? new LayerView(layer));
    const gone = known.filter((view) => !this.#views.includes(view));
    for (const view of gone) view.removeFromParent();
    this.#views.forEach((view, index) => {
      if (!view.parent) this.#scene.add(view);
      view.position.z = -index * LAYER_SPACING;
      view.update(index - focus);
    });
    const middle = new Vector3(viewport.x, viewport.y, -focus * LAYER_SPACING);
    for (const [look, mesh] of this.#cursors) {
      mesh.visible = look === cursor?.look;
      if (!cursor) continue;
      mesh.position.set(...cursor.position, middle.z);
      mesh.rotation.z = cursor.angle;
    }
    this.#aimCamera(middle, viewport);
    this.#aimSun(middle, viewport);
    this.renderer.render(this.#scene, this.#camera);
    // Only now, so that their shaders pass to the new views and are not compiled again.
    for (const view of gone) view.release();
  }

  /**
   * The camera faces the layers squarely and its lens is shifted, as an architect's is. So the tops and sides of blocks
   * show, yet towers stay upright and the current layer maps to the screen with no distortion.
   */
  #aimCamera(middle: Vector3, { halfWidth, halfHeight }: Viewport): void {
    const distance = DISTANCE * halfHeight;
    const [x, y] = [halfWidth / distance, halfHeight / distance];
    const [near, far] = [distance / 8, distance + (this.#views.length + 1) * LAYER_SPACING];
    const [left, right, top, bottom] = [-x - SHIFT.x, x - SHIFT.x, y - SHIFT.y, -y - SHIFT.y].map(
      (edge) => edge * near,
    );
    this.#camera.position.set(SHIFT.x, SHIFT.y, 1).multiplyScalar(distance).add(middle);
    this.#camera.projectionMatrix.makePerspective(left, right, top, bottom, near, far);
    this.#sky.eye.copy(this.#camera.position);
    this.#sky.frustum.set(-SHIFT.x, -SHIFT.y, x, y);
  }

  #aimSun(middle: Vector3, { halfWidth, halfHeight }: Viewport): void {
    const { shadow, position, target } = this.#sun;
    const reach = Math.max(halfWidth, halfHeight) * 1.2 + 2 * LAYER_SPACING;
    // Moving by whole texels keeps the edges of shadows from crawling as the view pans.
    const texel = (2 * reach) / SHADOW_TEXELS;
    const across = new Vector3(0, 1, 0).cross(TOWARDS_SUN).normalize();
    target.position.copy(middle);
    for (const axis of [across, TOWARDS_SUN.clone().cross(across)]) {
      target.position.addScaledVector(axis, -(middle.dot(axis) % texel));
    }
    position.copy(target.position).addScaledVector(TOWARDS_SUN, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 1.5 * texel;
  }
}
