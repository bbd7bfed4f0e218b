import { toJson } from "./json.js";
import { type Pace, readLabel } from "./label.js";
import { Handle, type Module } from "./module.js";
import type { PlaneOf } from "./records.js";
import { type Journal, Replay } from "./replay.js";
import type { Space } from "./space.js";
import { respelt } from "./spelling.js";
import type { TaggedScene, WorldOf } from "./world/index.js";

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
/** That of a scene which does not say. */
const USUAL_PACE: Pace = { dt: 1 / 60, substeps: 4 };

/** @internal A world that the module has made: from a scene, or from a file with a label. */
export type Made = { address: number } & (Pace | { attachment: Uint8Array });

/** The engine, in a memory of its own. It makes worlds. */
export abstract class TaluxOf<S extends Space, World extends WorldOf<S>> {
  /** The scenes that come with the engine. */
  readonly scenes: readonly BuiltInScene[];
  readonly #module: Module;
  readonly #World: new (handle: Handle, pace: Pace) => World;

  /** @internal */
  constructor(module: Module, World: new (handle: Handle, pace: Pace) => World) {
    this.#module = module;
    this.#World = World;
    this.scenes = this.call("built_in_scenes") as BuiltInScene[];
  }

  /** @internal */
  protected call(name: string, ...args: unknown[]): unknown {
    return this.#module.call(name, args);
  }

  /** @internal */
  protected adopt(made: Made): World {
    const pace = "attachment" in made ? (readLabel(made.attachment) ?? USUAL_PACE) : made;
    return new this.#World(new Handle(this.#module, "world", made.address), pace);
  }

  /** @internal */
  protected build(scene: TaggedScene): World {
    const json = toJson(scene, "the scene");
    try {
      const world = this.open(json);
      world.tagScene(scene);
      return world;
    } catch (error) {
      throw respelt(error, json);
    }
  }

  /** A world of one of {@link scenes}, at its usual size or scaled to about this many bodies. */
  builtIn(name: string, bodies?: number): World {
    return this.adopt(this.call("world_of_built_in", name, bodies) as Made);
  }

  /** A world from the contents of a scene file or a snapshot. */
  open(file: string | Uint8Array): World {
    return this.adopt(this.call(file[0] === BINARY_MARK ? "world_of_snapshot" : "world_of_scene", file) as Made);
  }

  /** Opens a journal, as `World.stopRecording` or `talux run --record` gives one, at its start. */
  replay(journal: Uint8Array): Replay<World> {
    const made = this.call("replay", journal) as Made & Journal & { replay: number };
    return new Replay<World>(new Handle(this.#module, "replay", made.replay), this.adopt(made), made);
  }

  /** The move nearest to `wish` that goes through none of the planes. It marks those that stop it as `blocking`. */
  solveMove(wish: S["vector"], planes: readonly PlaneOf<S["vector"]>[]): S["vector"] {
    const solved = this.call("solve_move", wish, planes) as { translation: S["vector"]; blocking: boolean[] };
    planes.forEach((plane, index) => (plane.blocking = solved.blocking[index]));
    return solved.translation;
  }

  /** The velocity nearest to this one that goes into no `blocking` plane. */
  clipVelocity(velocity: S["vector"], planes: readonly PlaneOf<S["vector"]>[]): S["vector"] {
    return this.call("clip_velocity", velocity, planes) as S["vector"];
  }
}
