// Scenes, bodies, shapes and joints go to the module as the text that a scene file would have for them.

import { holdsBits, toBits } from "./bits.js";
import { TaluxError } from "./error.js";
import { toSnake } from "./spelling.js";
import { checkDepth, isTypedArray } from "./wire.js";

/** The keys whose values are names, and so are spelt as keys are. */
const NAMES = new Set(["type", "frictionCombine", "restitutionCombine"]);
/** The keys of a 3D shape under which a typed array is a flat list of triples. */
const TRIPLES = new Set(["vertices", "triangles", "points"]);
/** The lists of a scene whose items may have tags, which no file holds. They are set once the item has been made. */
const TAGGED = new Set(["shapes", "joints", "characters", "water"]);

/** @param key The key under which a scene has such a value. */
export function toJson(value: unknown, key: string, depth = 0): string {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new TaluxError(`${key} is ${value}, but must be finite`);
  if (typeof value === "string") return JSON.stringify(NAMES.has(key) ? toSnake(value) : value);
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (typeof value !== "object" || value === null) return "null";
  checkDepth(depth);
  const items = isTypedArray(value) ? unpacked(value, key) : value;
  if (Array.isArray(items)) return `[${Array.from(items, (item) => toJson(item, key, depth + 1)).join()}]`;

  const entries: string[] = [];
  for (const [name, field] of Object.entries(items) as [string, unknown][]) {
    if (field === undefined) continue;
    const text = holdsBits(name) ? String(toBits(name, field)) : toJson(field, name, depth + 1);
    if (name === "hitEvents" && typeof field !== "boolean") throw new TaluxError("hitEvents must be true or false");
    const isTag = name === "userData" ? TAGGED.has(key) : name === "hitEvents" && key === "shapes";
    if (!isTag) entries.push(`${JSON.stringify(toSnake(name))}:${text}`);
  }
  return `{${entries.join()}}`;
}

function unpacked(numbers: ArrayLike<number>, key: string): unknown[] {
  const flat = Array.from(numbers);
  if (!TRIPLES.has(key)) return flat;
  return Array.from({ length: Math.ceil(flat.length / 3) }, (_, index) => flat.slice(3 * index, 3 * index + 3));
}
