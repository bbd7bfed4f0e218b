// The bundled map, and bare ground.

import type { BodyDef, ShapeDef, Vec2 } from "talux";

import { block, type MaterialName } from "./materials";

/** A map file, from the scene file of each layer. */
export function mapFile(layers: readonly string[]): string {
  const indented = layers.map((scene) => scene.trim().replace(/^/gm, "    "));
  return `{\n  "version": 1,\n  "layers": [\n${indented.join(",\n")}\n  ]\n}\n`;
}

const GROUND: BodyDef = {
  name: "ground",
  type: "static",
  position: [0, -100],
  shapes: [{ type: "box", halfExtents: [250, 100], friction: 1 }],
};

function onGround(...layers: BodyDef[][]): string {
  const scenes = layers.map((bodies) => JSON.stringify({ version: 1, bodies: [GROUND, ...bodies] }));
  // A file has its keys in snake_case. No name here has a capital.
  return mapFile(scenes).replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

export function bareMap(layers: number): string {
  return onGround(...Array.from({ length: layers }, () => []));
}

const LETTERS: Partial<Record<string, MaterialName>> = { s: "stone", b: "brick", g: "glass", i: "ice", l: "slime" };

/** Blocks from a picture, in which a block is two characters wide and each `=` after its letter adds half of one. */
function build(left: number, ...rows: string[]): BodyDef[] {
  return rows.reverse().flatMap((row, level) =>
    [...row.matchAll(/([a-z])=+/g)].map(({ 0: { length }, 1: letter, index }) => {
      const position: Vec2 = [left + (index + length / 2) / 2, level + 0.5];
      return block(LETTERS[letter] ?? "stone", position, [length / 2, 1]);
    }),
  );
}

/** A slope of one in two: too steep for ice, and not for stone. */
function ramp(foot: number): BodyDef[] {
  const angle = -Math.atan(1 / 2);
  const resting = (name: MaterialName, along: number): BodyDef => {
    const position: Vec2 = [foot - along - Math.sin(angle) / 2, along / 2 + Math.cos(angle) / 2];
    return { ...block(name, position), angle };
  };
  const points: Vec2[] = [
    [-10, 0],
    [0, 0],
    [-10, 5],
  ];
  const slope: BodyDef = {
    name: "ramp",
    type: "static",
    position: [foot, 0],
    shapes: [{ type: "polygon", points, friction: 1 }],
  };
  return [slope, resting("stone", 9), resting("ice", 7.5)];
}

/** A drum that turns for ever on a stand, and tumbles the blocks inside. */
function drum([x, y]: Vec2, radius: number): BodyDef[] {
  const SIDES = 8;
  const corner = (index: number, distance: number): Vec2 => {
    const angle = (2 * Math.PI * index) / SIDES;
    // Rounded, since browsers differ in the last bits of a sine.
    return [Number((distance * Math.cos(angle)).toFixed(3)), Number((distance * Math.sin(angle)).toFixed(3))];
  };
  const wall = (side: number): ShapeDef => ({
    type: "polygon",
    points: [side, side + 1].flatMap((index) => [corner(index, radius), corner(index, radius + 0.4)]),
    friction: 1,
  });
  const paddle = (side: number): ShapeDef => ({
    type: "capsule",
    a: corner(side, radius + 0.1),
    b: corner(side, radius - 1.3),
    radius: 0.13,
  });
  const beam = (a: Vec2, b: Vec2, radius: number): ShapeDef => ({ type: "capsule", a, b, radius, mask: 0 });
  const sides = [...Array(SIDES).keys()];
  const spokes = sides.slice(0, SIDES / 2).map((side) => beam(corner(side, -radius), corner(side, radius), 0.08));
  const turning = { type: "kinematic", position: [x, y], angularVelocity: -0.6 } as const;
  const cargo = (["slime", "brick", "ice", "custom", "glass", "stone"] as const).map((name, index) =>
    block(name, [x + 1.3 * (index % 3) - 1.3, y + 1.3 * Math.floor(index / 3) - 1]),
  );
  return [
    {
      name: "scenery",
      type: "static",
      position: [x, y],
      shapes: [-3, 3].map((foot) => beam([0, 0], [foot, -y], 0.25)),
    },
    { name: "scenery", ...turning, shapes: [...spokes, { type: "circle", radius: 0.55, mask: 0 }] },
    { name: "drum", ...turning, shapes: [...sides.map(wall), ...[0, 2, 4, 6].map(paddle)] },
    ...cargo,
  ];
}

// prettier-ignore
export function bundledMap(): string {
  const front = [
    ...ramp(-8),
    block("slime", [-3, 10]),
    block("slime", [-1, 6.5]),
    ...build(1,
      "   b=   ",
      "b=======",
      "g=    g=",
      "g=    g=",
    ),
    ...build(7.5,
      "   i=   ",
      "  i=i=  ",
      " i=i=i= ",
    ),
    ...[...Array(12).keys()].map((index) => block(index % 2 ? "glass" : "brick", [24 + 2 * index, 1.5], [0.4, 3])),
  ];
  const middle = build(3.5,
    "                    s=  s=  s=",
    "                    s=========",
    "s=  s=  s=           b=g===b= ",
    "s=========           b=g===b= ",
    " b=g===b=            b===b=== ",
    " b=g===b=  s=  s=  s=b=b===b= ",
    " b===b===s===========b===b=== ",
    " b=b===b=s=        s=b=g===b= ",
    " b===b===s=        s=b=g===b= ",
    " s===s===s=        s=s===s=== ",
  );
  const back = [
    ...drum([-9, 8], 4),
    ...build(-38,
      "     g=     ",
      "    s=s=    ",
      "   s=s=s=   ",
      "  s=s=s=s=  ",
      " s=s=s=s=s= ",
      "s=s=s=s=s=s=",
    ),
  ];
  return onGround(front, middle, back);
}
