// The last pass over a module, which takes a quarter off its size. Its arguments are the files to read and to write.

import { readFileSync, writeFileSync } from "node:fs";

import binaryen from "binaryen";

/** The mangled names of the standard library's ways into a panic. None of them returns. */
const PANICS =
  /^_ZN(4core|3std|5alloc)(9panicking|.*(_failed|_fail|capacity_overflow|handle_error|handle_alloc_error)17h)/;

function shrink(bytes: Uint8Array): Uint8Array {
  // Binaryen's types have `Function` on a module, but it is beside them.
  const { Features, Function } = binaryen as typeof binaryen & Pick<binaryen.Module, "Function">;
  const module = binaryen.readBinary(bytes);
  // What Rust has used, and so no more than browsers with SIMD run.
  module.setFeatures(module.getFeatures() | Features.SIMD128);

  // The module imports nothing, so a panic has nowhere to print. It traps all the same, without making its message.
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(each).name)) Function.setBody(each, module.unreachable());
  }

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The far end of the stack is there, and nothing else.
  binaryen.setLowMemoryUnused(true);
  module.runPasses(["inlining"]);
  module.optimize();
  if (!module.validate()) throw new Error("Binaryen has made an invalid module");
  return module.emitBinary();
}

const [from, to] = process.argv.slice(2);
writeFileSync(to, shrink(readFileSync(from)));
