// The examples of the manual.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const web = join(import.meta.dirname, "..");
const page = (name: string) => readFileSync(join(web, "../../docs", name), "utf8");

/** Runs the examples of a page as one program, and gives what it prints. */
function run(name: string, before = "", after = ""): string {
  const examples = page(name).match(/(?<=```js\n)[^]*?(?=```)/g) ?? [];
  const input = [before, ...examples, after].join("\n");
  return execFileSync(process.execPath, ["--input-type=module"], { cwd: web, input, encoding: "utf8" });
}

test("the 2D examples land a ball and find it", () => {
  // It falls 3.5 m, and so lands at √70 m/s.
  assert.match(run("web.md"), /a thud at 8\.[2-5]\d* m\/s\n.* true\n0\.(5|49)/);
});

test("the 3D examples place an object", () => {
  const before = 'import { Object3D } from "three"; const object = new Object3D();';
  assert.match(run("3d-web.md", before, "console.log(object.position.y.toFixed(1));"), /\n0\.5\n$/);
});
