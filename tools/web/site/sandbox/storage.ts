// The browser's storage, which a sandboxed frame is denied, and which may be full.

import { type GenericSchema, safeParse } from "valibot";

export const KEYS = { map: "talux.map", history: "talux.history", settings: "talux.settings" } as const;

export function read(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a text, or forgets the one that was stored. Returns whether the browser let it. */
export function write(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** What a stored text holds, if it is JSON of the right form. */
export function decode<T>(schema: GenericSchema<unknown, T>, text: string | undefined): T | undefined {
  try {
    const result = safeParse(schema, JSON.parse(text ?? ""));
    return result.success ? result.output : undefined;
  } catch {
    return undefined;
  }
}
