import type { Vec2 } from "talux";
import type { Vec3 } from "talux/3d";
import { MathUtils, PerspectiveCamera, type Sphere, Vector3 } from "three";

import { MAX_CATCH_UP } from "../../clock";
import type { Input } from "../../input";
import type { View } from "../../mode";
import { PAN_SPEED } from "../../viewport";

/** From the canvas's top to its bottom, in degrees. */
const FIELD_OF_VIEW = 40;
const RADIANS_PER_PIXEL = 0.006;
/** Just short of looking straight down or up, where the heading would have no meaning. */
const MAX_PITCH = 1.55;
/** The least and the greatest radius of what is framed, in metres. */
const REACH = { least: 0.2, greatest: 20_000 };
/** Where the camera's sight begins and ends, as shares of its distance from the focus. */
const SIGHT = { near: 0.02, far: 16 };
const UP = new Vector3(0, 1, 0);

/**
 * A camera that circles a point and looks at it.
 *
 * The camera is placed relative to that point, and so is all that is drawn, since the GPU has only 32 bits.
 */
export class Orbit implements View {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  /** The point of the world that is in the middle of the frame. */
  readonly focus = new Vector3();
  /** The radius of the ball about the focus that stays in the frame whatever its shape. */
  reach = 10;
  /** The angle about y from the view that looks along −z. */
  heading = 0;
  /** How far above the horizon the camera stands, as an angle. */
  pitch = 0;
  #size: Vec2 = [1, 1];
  #frame = new DOMRect(0, 0, 1, 1);

  constructor(private readonly onPan: () => void) {}

  /** From the camera to the focus. */
  get distance(): number {
    const pixels = Math.max(Math.min(this.#frame.width, this.#frame.height), 1) / 2;
    return this.reach / Math.sin(Math.atan(pixels * this.#slopePerPixel));
  }

  get #slopePerPixel(): number {
    return (2 * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2))) / this.#size[1];
  }

  resize(width: number, height: number, frame: DOMRect): void {
    [this.#size, this.#frame] = [[width, height], frame];
  }

  fit({ center, radius }: Sphere): void {
    this.focus.copy(center);
    this.reach = MathUtils.clamp(radius, REACH.least, REACH.greatest);
  }

  /** Circles the focus, or carries the world along if the drag is `secondary`. */
  drag(dx: number, dy: number, secondary: boolean): void {
    if (secondary) {
      const by = new Vector3(-dx, dy, 0).applyQuaternion(this.aim().quaternion);
      this.focus.addScaledVector(by, this.distance * this.#slopePerPixel);
      this.onPan();
    } else {
      this.heading -= dx * RADIANS_PER_PIXEL;
      this.pitch = MathUtils.clamp(this.pitch + dy * RADIANS_PER_PIXEL, -MAX_PITCH, MAX_PITCH);
    }
  }

  zoom(factor: number): void {
    this.reach = MathUtils.clamp(this.reach * factor, REACH.least, REACH.greatest);
  }

  /** Moves over the ground by the keys and buttons that are held. */
  steer(input: Input, seconds: number): void {
    const by = new Vector3(input.axis("left", "right"), 0, input.axis("up", "down")).applyAxisAngle(UP, this.heading);
    this.focus.addScaledVector(by, PAN_SPEED * this.reach * Math.min(seconds, MAX_CATCH_UP));
  }

  /** The camera, brought up to date. */
  aim(): PerspectiveCamera {
    const { camera, distance } = this;
    const [[width, height], frame] = [this.#size, this.#frame];
    camera.position.setFromSphericalCoords(distance, Math.PI / 2 - this.pitch, this.heading);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    [camera.near, camera.far] = [SIGHT.near * distance, SIGHT.far * distance];
    const [x, y] = [(width - frame.width) / 2 - frame.x, (height - frame.height) / 2 - frame.y];
    camera.setViewOffset(width, height, x, y, width, height);
    return camera;
  }

  /** How far ahead of the camera a point is. */
  depthOf(point: Vec3): number {
    return -new Vector3(...point).sub(this.focus).applyMatrix4(this.aim().matrixWorldInverse).z;
  }

  /** The point under a pixel that is this far ahead of the camera. */
  toWorld([x, y]: Vec2, depth: number): Vec3 {
    const [frame, scale] = [this.#frame, depth * this.#slopePerPixel];
    const seen = new Vector3((x - frame.x - frame.width / 2) * scale, (frame.y + frame.height / 2 - y) * scale, -depth);
    return seen.applyMatrix4(this.aim().matrixWorld).add(this.focus).toArray();
  }

  toPixels(point: Vec3): Vec2 {
    const { x, y } = new Vector3(...point).sub(this.focus).project(this.aim());
    return [((1 + x) * this.#size[0]) / 2, ((1 - y) * this.#size[1]) / 2];
  }
}
