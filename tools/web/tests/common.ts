import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function near(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function allNear(actual: ArrayLike<number> | undefined, expected: readonly number[], tolerance: number): void {
  assert.equal(actual?.length, expected.length);
  expected.forEach((part, index) => near(actual[index], part, tolerance));
}

/** Takes steps, and gives the events of them all. */
export function eventsOver<Event>(world: { step(): void; events(): Event[] }, steps: number): Event[] {
  return Array.from({ length: steps }, () => {
    world.step();
    return world.events();
  }).flat();
}

export function inScratchFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "talux-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs the native command line: the binary that `TALUX` names, or else one that cargo builds. */
export function native(...args: string[]): string {
  const [command, ...prefix] = process.env.TALUX ? [process.env.TALUX] : "cargo run -q -p talux-cli --".split(" ");
  return execFileSync(command, [...prefix, ...args], { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The hash that `talux run` gives for a built-in scene's name, or for a file's contents. */
export function nativeHash(scene: string | Uint8Array, steps: number): string {
  return inScratchFolder((folder) => {
    const argument = typeof scene === "string" ? scene : join(folder, "scene");
    if (typeof scene !== "string") writeFileSync(argument, scene);
    return (JSON.parse(native("run", argument, "--steps", String(steps), "--json")) as { hash: string }).hash;
  });
}
