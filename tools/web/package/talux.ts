import { instantiate, type Source } from "./common/module.js";
import { type Made, TaluxOf } from "./common/talux.js";
import type { Scene } from "./scene.js";
import { type Flat, World } from "./world.js";

/** The engine, in a memory of its own. It makes 2D worlds. */
export class Talux extends TaluxOf<Flat, World> {
  /** A world of this scene, or an empty one. */
  createWorld(scene: Scene = { bodies: [] }): World {
    return this.build(scene);
  }

  /** A world for each layer of a sandbox map, from the front to the back. A scene file is a map of one layer. */
  openMap(file: string | Uint8Array): World[] {
    return (this.call("worlds_of_map", file) as Made[]).map((made) => this.adopt(made));
  }
}

/**
 * Starts the engine.
 *
 * @param source The module, or where it is. By default that is `talux.wasm` beside this file.
 */
export async function load(source?: Source): Promise<Talux> {
  return new Talux(await instantiate(source ?? new URL("talux.wasm", import.meta.url)), World);
}
