import { checkCount, type Module, type Reply } from "./module.js";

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
export abstract class TaluxOf<World> {
  /** The scenes that come with the engine. */
  readonly scenes: readonly BuiltInScene[];
  /** @internal */
  protected readonly module: Module;
  readonly #World: new (module: Module, address: number, dt: number, substeps: number) => World;

  /** @internal */
  constructor(module: Module, World: new (module: Module, address: number, dt: number, substeps: number) => World) {
    this.module = module;
    this.#World = World;
    this.scenes = module.call("built_in_scenes").list((reply) => ({
      name: reply.text(),
      description: reply.text(),
      warmup: reply.number(),
      steps: reply.number(),
    }));
  }

  /** @internal */
  protected readWorld(reply: Reply): World {
    return new this.#World(this.module, reply.number(), reply.number(), reply.number());
  }

  /** A world of one of {@link scenes}, at its usual size or scaled to about this many bodies. */
  builtIn(name: string, bodies?: number): World {
    const size = bodies === undefined ? [0, 0] : [1, checkCount("the body count", bodies)];
    return this.readWorld(this.module.input(name).call("world_of_built_in", ...size));
  }

  /** A world from the contents of a scene file or a snapshot. */
  open(file: string | Uint8Array): World {
    this.module.input(file);
    if (file[0] !== BINARY_MARK) return this.readWorld(this.module.call("world_of_scene"));
    const reply = this.module.call("world_of_snapshot");
    return new this.#World(this.module, reply.number(), ...timeStep(reply.text()));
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
