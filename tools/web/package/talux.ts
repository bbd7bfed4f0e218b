import { toJson } from "./common/json.js";
import { instantiate, type Source } from "./common/module.js";
import { TaluxOf } from "./common/talux.js";
import type { Scene } from "./scene.js";
import { World } from "./world.js";

/** The engine, in a memory of its own. It makes 2D worlds. */
export class Talux extends TaluxOf<World> {
  /** A world of this scene, or an empty one. */
  createWorld(scene: Scene = { bodies: [] }): World {
    return this.open(toJson(scene));
  }

  /** A world for each layer of a sandbox map, from the front to the back. A scene file is a map of one layer. */
  openMap(file: string | Uint8Array): World[] {
    const reply = this.module.input(file).call("worlds_of_map");
    return reply.list(() => this.readWorld(reply));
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
