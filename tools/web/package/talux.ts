import { checkCount, Module, type Reply, toJson } from "./module.js";
import type { Scene } from "./scene.js";
import { World } from "./world.js";

export interface BuiltInScene {
  name: string;
  description: string;
  /** The steps that a benchmark takes before it starts the clock. */
  warmup: number;
  /** The steps that a benchmark times. */
  steps: number;
}

/** The first byte of the engine's own files. No text starts with it. */
const BINARY_MARK = 0x89;

/** The engine, in a memory of its own. It makes worlds. */
export class Talux {
  /** The scenes that come with the engine. */
  readonly scenes: readonly BuiltInScene[];
  readonly #module: Module;

  /** @internal */
  constructor(module: Module) {
    this.#module = module;
    this.scenes = module.call("built_in_scenes").list((reply) => ({
      name: reply.text(),
      description: reply.text(),
      warmup: reply.number(),
      steps: reply.number(),
    }));
  }

  #world(reply: Reply): World {
    return new World(this.#module, reply.number(), reply.number(), reply.number());
  }

  /** A world of this scene, or an empty one. */
  createWorld(scene: Scene = { bodies: [] }): World {
    return this.open(toJson(scene));
  }

  /** A world of one of {@link scenes}, at its usual size or scaled to about this many bodies. */
  builtIn(name: string, bodies?: number): World {
    const size = bodies === undefined ? [0, 0] : [1, checkCount("the body count", bodies)];
    return this.#world(this.#module.input(name).call("world_of_built_in", ...size));
  }

  /** A world from the contents of a scene file or a snapshot. */
  open(file: string | Uint8Array): World {
    this.#module.input(file);
    if (file[0] !== BINARY_MARK) return this.#world(this.#module.call("world_of_scene"));
    const reply = this.#module.call("world_of_snapshot");
    return new World(this.#module, reply.number(), ...timeStep(reply.text()));
  }

  /** A world for each layer of a sandbox map, from the front to the back. A scene file is a map of one layer. */
  openMap(file: string | Uint8Array): World[] {
    const reply = this.#module.input(file).call("worlds_of_map");
    return reply.list(() => this.#world(reply));
  }
}

/** How a snapshot's label says to step. One that another program saved has a scene's defaults. */
function timeStep(attachment: string): [dt: number, substeps: number] {
  try {
    const { dt, substeps } = JSON.parse(attachment) as Partial<Record<string, unknown>>;
    if (typeof dt === "number" && dt > 0 && typeof substeps === "number") return [dt, substeps];
  } catch {
    // The attachment is any bytes that the snapshot's author liked.
  }
  return [1 / 60, 4];
}

/**
 * Starts the engine.
 *
 * @param source The module, or where it is. By default that is `talux.wasm` beside this file.
 */
export async function load(source?: URL | BufferSource | WebAssembly.Module): Promise<Talux> {
  source ??= new URL("talux.wasm", import.meta.url);
  if (source instanceof URL) source = await download(source);
  const compiled = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  return new Talux(new Module(await WebAssembly.instantiate(compiled)));
}

async function download(url: URL): Promise<BufferSource> {
  // Not an import, which a bundler would try to follow.
  if (url.protocol === "file:" && "process" in globalThis) {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}
