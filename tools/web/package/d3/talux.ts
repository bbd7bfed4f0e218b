import { instantiate, type Source } from "../common/module.js";
import { TaluxOf } from "../common/talux.js";
import type { Scene } from "./scene.js";
import { type Solid, World } from "./world.js";

/** The engine, in a memory of its own. It makes 3D worlds. */
export class Talux extends TaluxOf<Solid, World> {
  /** A world of this scene, or an empty one. */
  createWorld(scene: Scene = { bodies: [] }): World {
    const described: Scene = { dimensions: 3, ...scene };
    return this.build(described);
  }
}

/**
 * Starts the engine.
 *
 * @param source The module, or where it is. By default that is the package's `talux-3d.wasm`.
 */
export async function load(source?: Source): Promise<Talux> {
  return new Talux(await instantiate(source ?? new URL("../talux-3d.wasm", import.meta.url)), World);
}
