// Builds dist/: the WebAssembly module and its wrapper.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

import { shrink } from "./shrink";

const TARGET = "wasm32-unknown-unknown";
const web = join(import.meta.dirname, "..");
const root = join(web, "../..");
const dist = join(web, "dist");
// A folder of its own, since the Rust that has this target may not be the one that builds the rest.
const targetDir = join(root, "target/web");

// The module's strings would otherwise carry the builder's home folder.
const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${cargoHome}=cargo`];
const build = ["build", "--locked", "-p", "talux-wasm", "--profile", "wasm", "--target", TARGET];
try {
  execFileSync("cargo", [...build, "--target-dir", targetDir], {
    cwd: root,
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
    stdio: "inherit",
  });
} catch {
  console.error(`The module did not build. It needs Rust with its target: rustup target add ${TARGET}`);
  process.exit(1);
}

rmSync(dist, { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "package"], { cwd: web, stdio: "inherit" });
writeFileSync(join(dist, "talux.wasm"), shrink(readFileSync(join(targetDir, TARGET, "wasm/talux_wasm.wasm"))));
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(root, licence), join(dist, licence));
