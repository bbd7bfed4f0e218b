import type { Vec2 } from "talux";

import { MAX_CATCH_UP } from "./clock";
import type { Input } from "./input";

/** Half-heights of the view per second, so that panning is faster when zoomed out. */
const PAN_SPEED = 1.6;
/** Held zoom buttons change the scale by a factor of e to this power in a second. */
const ZOOM_RATE = 1.5;

/** The part of a world's plane that the canvas shows. Pixels are CSS pixels from the canvas's top left. */
export class Viewport {
  x = 0;
  y = 0;
  /** In metres. */
  halfHeight = 10;
  width = 1;
  height = 1;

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

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
  }

  toWorld([x, y]: Vec2): Vec2 {
    return [this.x + (x - this.width / 2) * this.metresPerPixel, this.y - (y - this.height / 2) * this.metresPerPixel];
  }

  toPixels([x, y]: Vec2): Vec2 {
    return [this.width / 2 + (x - this.x) / this.metresPerPixel, this.height / 2 - (y - this.y) / this.metresPerPixel];
  }

  /** Shows all of a box, clear of this many pixels along each edge of the canvas. */
  fit([left, bottom]: Vec2, [right, top]: Vec2, clear = { left: 0, right: 0, top: 0, bottom: 0 }): void {
    const width = Math.max(this.width - clear.left - clear.right, 1);
    const height = Math.max(this.height - clear.top - clear.bottom, 1);
    this.halfHeight = this.#clamp((Math.max((right - left) / width, (top - bottom) / height) * this.height) / 2);
    this.x = (left + right) / 2;
    this.y = (bottom + top) / 2;
    this.drag((clear.left - clear.right) / 2, (clear.top - clear.bottom) / 2);
  }

  /** Drags the world along by this many pixels. */
  drag(dx: number, dy: number): void {
    this.x -= dx * this.metresPerPixel;
    this.y += dy * this.metresPerPixel;
  }

  /** Shows `factor` times as much, and keeps what is under `pixel` there. */
  zoom(factor: number, pixel: Vec2 = [this.width / 2, this.height / 2]): void {
    const before = this.toWorld(pixel);
    this.halfHeight = this.#clamp(this.halfHeight * factor);
    const after = this.toWorld(pixel);
    this.x += before[0] - after[0];
    this.y += before[1] - after[1];
  }

  /** Pans and zooms by the keys and buttons that are held. */
  steer(input: Input, seconds: number): void {
    const time = Math.min(seconds, MAX_CATCH_UP);
    this.x += input.axis("left", "right") * PAN_SPEED * this.halfHeight * time;
    this.y += input.axis("down", "up") * PAN_SPEED * this.halfHeight * time;
    this.steerZoom(input, seconds);
  }

  steerZoom(input: Input, seconds: number): void {
    this.zoom(Math.exp(input.axis("zoom-in", "zoom-out") * ZOOM_RATE * Math.min(seconds, MAX_CATCH_UP)));
  }

  #clamp(halfHeight: number): number {
    return Math.min(Math.max(halfHeight, this.nearest), this.farthest);
  }
}
