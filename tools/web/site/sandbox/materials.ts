// What blocks are made of.

import type { BodyDef, Vec2 } from "talux";

export interface Physics {
  density: number;
  friction: number;
  restitution: number;
}

/** In the order in which the keys cycle through them. The custom one's are where its sliders start. */
export const MATERIALS = {
  stone: { density: 1, friction: 1, restitution: 0 },
  brick: { density: 5, friction: 1, restitution: 0 },
  glass: { density: 1, friction: 1, restitution: 0 },
  ice: { density: 1, friction: 0.1, restitution: 0 },
  slime: { density: 1, friction: 1, restitution: 0.9 },
  custom: { density: 2, friction: 0.3, restitution: 0.5 },
} as const satisfies Record<string, Physics>;

export type MaterialName = keyof typeof MATERIALS;
export const MATERIAL_NAMES = Object.keys(MATERIALS) as MaterialName[];

/** How a body is drawn. */
export type Look = MaterialName | "ground" | "wood" | "scenery";
const LOOKS: readonly Look[] = [...MATERIAL_NAMES, "ground", "wood", "scenery"];

/** Stone and glass differ only in how they look, so a body's name decides. Without one, its numbers do. */
export function lookOf(name: string | undefined, dynamic: boolean, physics: Physics): Look {
  const named = LOOKS.find((look) => look === name?.trim().toLowerCase());
  if (named) return named;
  if (!dynamic) return "wood";
  const keys = ["density", "friction", "restitution"] as const;
  const matches = (material: MaterialName) =>
    keys.every((key) => Math.fround(MATERIALS[material][key]) === physics[key]);
  return MATERIAL_NAMES.find(matches) ?? "custom";
}

/** A block of one metre, unless it is given another size. */
export function block(
  name: MaterialName,
  position: Vec2,
  [width, height]: Vec2 = [1, 1],
  physics: Physics = MATERIALS[name],
): BodyDef {
  return { name, position, shapes: [{ type: "box", halfExtents: [width / 2, height / 2], ...physics }] };
}
