// Every edit of the map, to undo and redo. It is kept in the browser, and all tabs share it.
//
// The present map is stored as a map file, and the steps to either side of it are stored beside that. Every edit
// rewrites the steps with a new stamp, by which the other tabs know that their map is out of date.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";

import { decode, KEYS, read, write } from "./storage";

const MAX_STEPS = 500;
/** Browsers give a site about five million characters, and each edit writes all of these. */
const MAX_STORED_CHARACTERS = 1_500_000;
/** The share of the steps that is tried next, when they do not fit. */
const TRIM = 0.8;

const Steps = v.array(v.object({ edit: v.string(), layer: v.pipe(v.number(), v.integer()), map: v.string() }));
const Stored = v.object({ undo: Steps, redo: Steps });

/** What an edit is called, the layer that it was made in, and the map on its far side. */
export type Step = v.InferOutput<typeof Steps>[number];
export type Direction = "undo" | "redo";

function pack(map: string): string {
  return btoa(strFromU8(deflateSync(strToU8(map), { level: 3 }), true));
}

/** A damaged text comes back as it is, to be refused like any other bad map. */
function unpack(packed: string): string {
  try {
    return strFromU8(inflateSync(strToU8(atob(packed), true)));
  } catch {
    return packed;
  }
}

export class History {
  /** Whether the browser has taken the last edit. */
  isKept = true;
  /** The nearest step is last, and the maps are packed. */
  #steps: Record<Direction, Step[]> = { undo: [], redo: [] };
  /** The stored steps, as this tab last read or wrote them. */
  #seen: string | undefined;
  /** Only the tab that made the last edit stores how the map has moved since. */
  #isAuthor = false;

  /** Whether another tab has made an edit that this one has not loaded. */
  isStale(): boolean {
    return (read(KEYS.history) ?? this.#seen) !== this.#seen;
  }

  /** Takes over what is stored, and returns the present map. The bundled map is not stored. */
  load(): string | undefined {
    this.#seen = read(KEYS.history);
    this.#steps = decode(Stored, this.#seen) ?? { undo: [], redo: [] };
    this.#isAuthor = false;
    this.isKept = true;
    return read(KEYS.map);
  }

  /** The name of the edit that would be undone or redone. */
  next(direction: Direction): string | undefined {
    return this.#steps[direction].at(-1)?.edit;
  }

  /** Adds an edit, with the map as it was before. */
  record(step: Step): void {
    this.#steps = { undo: [...this.#steps.undo, { ...step, map: pack(step.map) }].slice(-MAX_STEPS), redo: [] };
  }

  /** Trades the present map for the one that is a step away. */
  travel(direction: Direction, present: string): Step | undefined {
    const step = this.#steps[direction].pop();
    if (!step) return undefined;
    this.#steps[direction === "undo" ? "redo" : "undo"].push({ ...step, map: pack(present) });
    return { ...step, map: unpack(step.map) };
  }

  /** Stores the present map and the nearest steps. If not even one step fits beside it, what was stored stays. */
  store(map: string | undefined): void {
    const [oldMap, oldSteps] = [read(KEYS.map), read(KEYS.history)];
    this.#isAuthor = true;
    // The steps go last, since they tell other tabs to read the map.
    write(KEYS.history, undefined);
    this.isKept = write(KEYS.map, map) && this.#storeSteps();
    if (this.isKept) return;
    write(KEYS.map, oldMap);
    write(KEYS.history, oldSteps);
  }

  /** Stores where the blocks have got to since the last edit, unless another tab has a better claim. */
  keep(present: () => string | undefined): void {
    if (!this.#isAuthor || this.isStale()) return;
    const map = present();
    if (!this.isKept || !write(KEYS.map, map)) this.store(map);
  }

  #storeSteps(): boolean {
    const longest = Math.max(this.#steps.undo.length, this.#steps.redo.length, 1);
    for (let count = longest; count > 0; count = Math.floor(count * TRIM)) {
      const [undo, redo] = [this.#steps.undo.slice(-count), this.#steps.redo.slice(-count)];
      const size = [...undo, ...redo].reduce((sum, { map }) => sum + map.length, 0);
      if (size > MAX_STORED_CHARACTERS && count > 1) continue;
      const text = JSON.stringify({ stamp: Math.random(), undo, redo });
      if (!write(KEYS.history, text)) continue;
      this.#seen = text;
      return true;
    }
    return false;
  }
}
