import type { Vec2 } from "talux";

/** A part of a world's plane, in metres. */
export type Box = readonly [left: number, bottom: number, right: number, top: number];

/** Its longer side. */
export function sizeOf([left, bottom, right, top]: Box): number {
  return Math.max(right - left, top - bottom);
}

export function middleOf([left, bottom, right, top]: Box): Vec2 {
  return [(left + right) / 2, (bottom + top) / 2];
}

export function contains(outer: Box, inner: Box): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}

export function grown([left, bottom, right, top]: Box, by: number): Box {
  return [left - by, bottom - by, right + by, top + by];
}

/** The box around one or more others. */
export function union(boxes: readonly Box[]): Box {
  return boxes.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ]);
}
