import type { Vec2 } from "talux";

import { type Box, middleOf } from "./box";
import { MAX_CATCH_UP } from "./clock";
import type { Input } from "./input";
import type { View } from "./mode";

/** Half-heights of the view per second, so that panning is faster when zoomed out. */
export const PAN_SPEED = 1.6;
/** Held zoom buttons change the scale by a factor of e to this power in a second. */
const ZOOM_RATE = 1.5;

/** The factor by which the keys and buttons that are held zoom a view in this time. */
export function heldZoom(input: Input, seconds: number): number {
  return Math.exp(input.axis("zoom-in", "zoom-out") * ZOOM_RATE * Math.min(seconds, MAX_CATCH_UP));
}

/** The part of a world's plane that the canvas shows. Pixels are CSS pixels from the canvas's top left. */
export class Viewport implements View {
  x = 0;
  y = 0;
  /** In metres. */
  halfHeight = 10;
  width = 1;
  height = 1;
  /** The part of the canvas that no panel covers. */
  #frame = new DOMRect(0, 0, 1, 1);
  /** The width and height, in metres, that stay in the frame whatever its shape. */
  #span: Vec2 = [20, 20];

  constructor(
    private readonly nearest: number,
    private readonly farthest: number,
  ) {}

  get halfWidth(): number {
    return (this.halfHeight * this.width) / this.height;
  }

  get metresPerPixel(): number {
    return (2 * this.halfHeight) / this.height;
  }

  /** The point of the world that is in the middle of the frame. */
  get focus(): Vec2 {
    const { x, y, width, height } = this.#frame;
    return this.toWorld([x + width / 2, y + height / 2]);
  }

  set focus([x, y]: Vec2) {
    const now = this.focus;
    this.x += x - now[0];
    this.y += y - now[1];
  }

  /** Keeps what was framed in the new frame, which is in the canvas's pixels. */
  resize(width: number, height: number, frame: DOMRect): void {
    const { focus } = this;
    [this.width, this.height, this.#frame] = [width, height, frame];
    this.#show(this.#span, focus);
  }

  toWorld([x, y]: Vec2): Vec2 {
    return [this.x + (x - this.width / 2) * this.metresPerPixel, this.y - (y - this.height / 2) * this.metresPerPixel];
  }

  toPixels([x, y]: Vec2): Vec2 {
    return [this.width / 2 + (x - this.x) / this.metresPerPixel, this.height / 2 - (y - this.y) / this.metresPerPixel];
  }

  /** Shows all of a box in the frame. */
  fit(box: Box): void {
    this.#show([box[2] - box[0], box[3] - box[1]], middleOf(box));
  }

  /** Drags the world along by this many pixels. */
  drag(dx: number, dy: number): void {
    this.x -= dx * this.metresPerPixel;
    this.y += dy * this.metresPerPixel;
  }

  /** Shows `factor` times as much, and keeps what is under `pixel` there. */
  zoom(factor: number, pixel: Vec2 = [this.width / 2, this.height / 2]): void {
    const before = this.toWorld(pixel);
    const scale = this.#clamp(this.halfHeight * factor) / this.halfHeight;
    this.halfHeight *= scale;
    this.#span = [this.#span[0] * scale, this.#span[1] * scale];
    const after = this.toWorld(pixel);
    this.x += before[0] - after[0];
    this.y += before[1] - after[1];
  }

  /** Pans and zooms by the keys and buttons that are held. */
  steer(input: Input, seconds: number): void {
    const time = Math.min(seconds, MAX_CATCH_UP);
    this.x += input.axis("left", "right") * PAN_SPEED * this.halfHeight * time;
    this.y += input.axis("down", "up") * PAN_SPEED * this.halfHeight * time;
    this.zoom(heldZoom(input, seconds));
  }

  #show(span: Vec2, focus: Vec2): void {
    const { width, height } = this.#frame;
    const metresPerPixel = Math.max(span[0] / Math.max(width, 1), span[1] / Math.max(height, 1));
    this.halfHeight = this.#clamp((metresPerPixel * this.height) / 2);
    this.#span = span;
    this.focus = focus;
  }

  #clamp(halfHeight: number): number {
    return Math.min(Math.max(halfHeight, this.nearest), this.farthest);
  }
}
