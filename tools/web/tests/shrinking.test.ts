// The last pass over a module.

import assert from "node:assert/strict";
import { test } from "node:test";

import binaryen from "binaryen";

import { shrink } from "../scripts/shrinking";

/** A division that panics, by a function of this name, with a message and a location as Rust has them. */
function divider(panic: string): Uint8Array {
  const module = binaryen.parseText(`(module
    (memory (export "memory") 1)
    (data (i32.const 2048) "src/a.rs" "\\00\\08\\00\\00" "\\08\\00\\00\\00" "\\07\\00\\00\\00" "\\09\\00\\00\\00" "kept")
    (func $${panic} (param i32) (i32.store (i32.const 4096) (local.get 0)) (unreachable))
    (func $check (param i32) (if (local.get 0) (then (return))) (call $${panic} (i32.const 2056)) (unreachable))
    (func (export "divide") (param i32 i32) (result i32)
      (call $check (local.get 1))
      (i32.div_u (local.get 0) (local.get 1))))`);
  binaryen.setDebugInfo(true);
  const bytes = module.emitBinary();
  binaryen.setDebugInfo(false);
  return bytes;
}

test("a panic only traps and its location is dropped, however Rust mangles its name", async () => {
  const names = ["_ZN4core9panicking9panic_fmt17hb8badb9a939ccf7aE", "_RNvNtCs5QKde7ScR4H_4core9panicking9panic_fmt"];
  for (const name of names) {
    const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(shrink(divider(name)).slice()));
    const divide = exports.divide as (a: number, b: number) => number;
    assert.equal(divide(6, 3), 2);
    assert.throws(() => divide(6, 0), WebAssembly.RuntimeError);
    const memory = Buffer.from((exports.memory as WebAssembly.Memory).buffer);
    assert.equal(memory.toString("latin1").replaceAll("\0", ""), "kept");
  }
});
