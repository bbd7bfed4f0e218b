// Making a module smaller. Nothing here goes by a function's name, which each release of Rust may mangle differently.

import binaryen from "binaryen";

import { bySimilarity } from "./ordering";
import { functionBodies } from "./sections";

/** A function with one caller is inlined only up to this many nodes. Long functions compress worse. */
const MAX_INLINED = 60;
/** The bytes of Rust's `Location`: the address and the length of a file's name, a line and a column. */
const LOCATION = 16;

/** What Binaryen has, and its declarations leave out or get wrong. */
const { Function, getSideEffects } = binaryen as unknown as Pick<binaryen.Module, "Function"> & {
  getSideEffects: (expression: binaryen.ExpressionRef, module: binaryen.Module) => number;
};
type Module = binaryen.Module & { getDataSegmentInfo(segment: number): { offset: number; data: ArrayBuffer } };

function read(bytes: Uint8Array): Module {
  const module = binaryen.readBinary(bytes) as Module;
  // What Rust has used, and so no more than browsers with SIMD run.
  module.setFeatures(module.getFeatures() | binaryen.Features.SIMD128);
  return module;
}

/**
 * The module imports nothing, so a panic has nowhere to print. A function that cannot return is on the way into one, and
 * traps all the same without making its message.
 */
function trapPanics(module: binaryen.Module): void {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = module.getFunctionByIndex(index);
    const { body } = binaryen.getFunctionInfo(each);
    const endsInTrap = binaryen.getExpressionType(body) === binaryen.unreachable;
    if (endsInTrap && !(getSideEffects(body, module) & binaryen.SideEffects.Branches)) {
      Function.setBody(each, module.unreachable());
    }
  }
}

/** A copy with zeros for the file, line and column of every panic, which nothing reads once panics only trap. */
function withoutLocations(bytes: Uint8Array): Uint8Array {
  const [module, copy] = [read(bytes), Buffer.from(bytes)];
  // The constants come first.
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  const constants = Buffer.from(data);
  const start = copy.indexOf(constants);
  for (let at = 0; at + LOCATION <= constants.length; at += 4) {
    const [file, length] = [constants.readUInt32LE(at) - offset, constants.readUInt32LE(at + 4)];
    const isInside = file >= 0 && file + length <= constants.length;
    if (isInside && /^[\w./+-]+\.rs$/.test(constants.toString("latin1", file, file + length))) {
      copy.fill(0, start + at, start + at + LOCATION).fill(0, start + file, start + file + length);
    }
  }
  module.dispose();
  return copy;
}

/** Puts like functions side by side. Binaryen writes them in the order in which they were added. */
function reorder(module: binaryen.Module): void {
  const bodies = functionBodies(module.emitBinary());
  const functions = bySimilarity(bodies).map((index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index)));
  for (const { name, params, results, vars, body } of functions) {
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, body);
  }
}

export function shrink(bytes: Uint8Array): Uint8Array {
  const module = read(withoutLocations(bytes));
  trapPanics(module);

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The far end of the stack is there, and nothing else.
  binaryen.setLowMemoryUnused(true);
  binaryen.setOneCallerInlineMaxSize(MAX_INLINED);
  // It saves bytes that gzip would have saved, and calls through pointers to do so.
  binaryen.addPassToSkip("merge-similar-functions");
  module.runPasses(["inlining"]);
  module.optimize();
  // A second round finds another 2 KB.
  module.optimize();
  module.runPasses(["strip-producers", "strip-target-features"]);
  reorder(module);
  if (!module.validate()) throw new Error("Binaryen has made an invalid module");
  // Values then stay on the stack where they can, and need no local.
  binaryen.setGenerateStackIR(true);
  binaryen.setOptimizeStackIR(true);
  return module.emitBinary();
}
