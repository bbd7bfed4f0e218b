// A generated picture for each look.

import type { Look } from "./materials";

/** Pixels along a side. */
const SIZE = 256;

type Pen = CanvasRenderingContext2D;
type Random = (low: number, high: number) => number;
export type Picture = Exclude<Look, "scenery"> | "grass";

function fill(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fillRect(0, 0, SIZE, pen.canvas.height);
}

function gradient(pen: Pen, [x, y]: [number, number], ...colors: string[]): CanvasGradient {
  const made = pen.createLinearGradient(0, 0, x, y);
  colors.forEach((color, index) => made.addColorStop(index / (colors.length - 1), color));
  return made;
}

/** An ellipse, drawn again across the left and right edges so that the picture tiles. */
function blot(pen: Pen, x: number, y: number, width: number, height: number, color: string): void {
  pen.fillStyle = color;
  for (const shift of [-SIZE, 0, SIZE]) {
    pen.beginPath();
    pen.ellipse(x + shift, y, width, height, 0, 0, 2 * Math.PI);
    pen.fill();
  }
}

function speckle(pen: Pen, random: Random, count: number, size: number, strength: number): void {
  for (let index = 0; index < count; index++) {
    const radius = random(0.3, 1) * size;
    const color = `hsl(0 0% ${index % 2 ? 100 : 0}% / ${random(0.3, 1) * strength})`;
    blot(pen, random(0, SIZE), random(0, pen.canvas.height), radius * random(1, 1.6), radius, color);
  }
}

function line(pen: Pen, width: number, color: string, ...points: number[]): void {
  Object.assign(pen, { lineWidth: width, strokeStyle: color, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  for (let index = 0; index < points.length; index += 2) pen.lineTo(points[index], points[index + 1]);
  pen.stroke();
}

function rounded(pen: Pen, color: string, x: number, y: number, width: number, height: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function frame(pen: Pen, width: number, color: string): void {
  Object.assign(pen, { lineWidth: 2 * width, strokeStyle: color });
  pen.strokeRect(0, 0, SIZE, SIZE);
}

const PAINTERS: Record<Picture, (pen: Pen, random: Random) => void> = {
  stone(pen, random) {
    fill(pen, "#c4c2be");
    speckle(pen, random, 60, 30, 0.025);
    speckle(pen, random, 380, 4, 0.12);
    line(pen, 3, "#55555c55", 168, 20, 158, 58, 176, 84, 170, 116);
    line(pen, 3, "#55555c44", 22, 178, 58, 186, 84, 214);
  },
  brick(pen, random) {
    fill(pen, "#dcb99c");
    for (let row = 0; row < 3; row++) {
      const colors = [0, 1].map(() => `hsl(${random(9, 18)} ${random(58, 66)}% ${random(48, 56)}%)`);
      for (let column = 0; column < 3; column++) {
        rounded(pen, colors[column % 2], 128 * column - 64 * (row % 2) + 3, (SIZE * row) / 3 + 3, 122, SIZE / 3 - 6, 6);
      }
    }
    speckle(pen, random, 500, 3.5, 0.08);
  },
  glass(pen) {
    fill(pen, gradient(pen, [SIZE, SIZE], "#9fe9e566", "#3fb8c855"));
    line(pen, 24, "#ffffff66", 56, 138, 138, 56);
    line(pen, 9, "#ffffff66", 76, 170, 170, 76);
    frame(pen, 14, "#e4fffcdd");
  },
  ice(pen, random) {
    fill(pen, gradient(pen, [SIZE, SIZE], "#d3efffd0", "#7cbcffb8", "#5d9df5c0"));
    for (let crack = 0; crack < 7; crack++) {
      const [cos, sin] = [Math.cos(crack * 0.9), Math.sin(crack * 0.9)];
      const points = [10, 50, 95, 150].flatMap((r) => [
        150 + r * cos + random(-12, 12),
        110 + r * sin + random(-12, 12),
      ]);
      line(pen, random(2, 5), "#ffffffa0", ...points);
    }
    for (const width of [30, 20, 10]) frame(pen, width, "#ffffff48");
  },
  slime(pen, random) {
    fill(pen, gradient(pen, [0, SIZE], "#b4f53c", "#4fd11f"));
    rounded(pen, "#1f9d2a70", 58, 62, 140, 140, 40);
    for (let bubble = 0; bubble < 14; bubble++) {
      const [x, y, radius] = [random(30, 226), random(30, 226), random(5, 15)];
      blot(pen, x, y, radius, radius, "#eaffb070");
      blot(pen, x - radius / 3, y - radius / 3, radius / 3, radius / 3, "#ffffffd0");
    }
    line(pen, 13, "#ffffffb0", 34, 78, 36, 48, 48, 36, 78, 34);
  },
  custom(pen) {
    fill(pen, gradient(pen, [SIZE, SIZE], "#b478ff", "#7444e6"));
    [90, 168, 120].forEach((knob, index) => {
      const y = 72 + 56 * index;
      line(pen, 11, "#2c146a80", 52, y, 204, y);
      blot(pen, knob, y, 18, 18, "#ffe9a8");
    });
  },
  wood(pen, random) {
    for (let plank = 0; plank < 4; plank++) {
      const top = 64 * plank;
      rounded(pen, `hsl(${random(29, 34)} 58% ${random(56, 64)}%)`, 0, top, SIZE, 64, 0);
      for (let grain = 0; grain < 16; grain++) {
        blot(pen, random(0, SIZE), top + random(6, 58), random(30, 90), random(0.5, 1.5), "#7a431a26");
      }
      const joint = 30 + ((plank * 150) % 210);
      line(pen, 3, "#6b3c1a88", 0, top + 1, SIZE, top + 1);
      line(pen, 2, "#6b3c1a70", joint, top, joint, top + 64);
    }
  },
  grass(pen, random) {
    fill(pen, "#86c45a");
    for (let tuft = 0; tuft < 500; tuft++) {
      const color = `hsl(${random(80, 110)} 52% ${random(44, 66)}% / 0.3)`;
      blot(pen, random(0, SIZE), random(0, SIZE), random(2, 7), random(3, 10), color);
    }
  },
  // The cut face of the ground: turf over soil that darkens with depth.
  ground(pen, random) {
    fill(pen, gradient(pen, [0, pen.canvas.height], "#8a5f43", "#5a3d31", "#3f2c29", "#2f2224"));
    // The last row goes on down for ever, so no pebble is near it.
    for (let pebble = 0; pebble < 70; pebble++) {
      const radius = random(2, 8);
      const color = pebble % 2 ? "#ffe0b812" : "#20100c1c";
      blot(pen, random(0, SIZE), random(36, pen.canvas.height - 60), radius * random(1.2, 2), radius, color);
    }
    for (const [drop, color] of [
      [6, "#3a241a50"],
      [0, "#68ab48"],
    ] as const) {
      rounded(pen, color, 0, 0, SIZE, 16 + drop, 0);
      for (let x = 0; x < SIZE; x += 32) blot(pen, x, 14 + drop, 19, 8 + ((x * 7) % 5) * 1.5, color);
    }
  },
};

const painted = new Map<Picture, HTMLCanvasElement>();

/** The same picture on every visit. The ground's is three squares tall. */
export function paint(picture: Picture): HTMLCanvasElement {
  const known = painted.get(picture);
  if (known) return known;
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  if (picture === "ground") canvas.height *= 3;
  // Drawn once and then read, so it is better off the GPU.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the browser gave no 2D canvas");
  // Park and Miller's generator.
  let state = 12345;
  PAINTERS[picture](pen, (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647);
  painted.set(picture, canvas);
  return canvas;
}
