// What the visitor has chosen, which is kept across a reload.

import * as v from "valibot";

import { MATERIAL_NAMES, MATERIALS } from "./materials";
import { decode, KEYS, read, write } from "./storage";

const Stored = v.object({
  tool: v.picklist(["drop", "set-down", "remove"]),
  material: v.picklist(MATERIAL_NAMES),
  custom: v.object({ density: v.number(), friction: v.number(), restitution: v.number() }),
  layer: v.pipe(v.number(), v.integer()),
});

export type Settings = v.InferOutput<typeof Stored>;
/** What a click or a tap does. */
export type Tool = Settings["tool"];

export function keptSettings(): Settings {
  return decode(Stored, read(KEYS.settings)) ?? { tool: "drop", material: "stone", custom: MATERIALS.custom, layer: 0 };
}

export function keepSettings(settings: Settings): void {
  write(KEYS.settings, JSON.stringify(settings));
}
