// Builds dist/: the WebAssembly modules and their wrappers.

import { execFile, execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const TARGET = "wasm32-unknown-unknown";
/** Each crate, and the file that it becomes. */
const MODULES = { "talux-wasm": "talux.wasm", "talux-wasm-3d": "talux-3d.wasm" };
const web = join(import.meta.dirname, "..");
const root = join(web, "../..");
const dist = join(web, "dist");
// A folder of its own, since the Rust that has this target may not be the one that builds the rest.
const targetDir = join(root, "target/web");

// The module's strings would otherwise carry the builder's home folder.
const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${cargoHome}=cargo`];
// One call compiles the engine once, with both dimensions. Each module then keeps only what its exports reach.
const crates = Object.keys(MODULES).flatMap((crate) => ["-p", crate]);
const build = ["build", "--locked", ...crates, "--profile", "wasm", "--target", TARGET];
try {
  execFileSync("cargo", [...build, "--target-dir", targetDir], {
    cwd: root,
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
    stdio: "inherit",
  });
} catch {
  console.error(`The modules did not build. They need Rust with its target: rustup target add ${TARGET}`);
  process.exit(1);
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
// Binaryen takes one core, so each module has a process of its own.
const shrinking = Object.entries(MODULES).map(([crate, name]) => {
  const built = join(targetDir, TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  return promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/shrink.ts", built, join(dist, name)], {
    cwd: web,
  });
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "package"], { cwd: web, stdio: "inherit" });
await Promise.all(shrinking);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, licence), join(dist, licence));
