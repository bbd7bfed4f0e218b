import { Checkpoint } from "../checkpoint.js";
import type { BodyId, ShapeId } from "../ids.js";
import { type Pace, readLabel, writeLabel } from "../label.js";
import { Handle } from "../module.js";
import type { Space } from "../space.js";
import { Queries } from "./queries.js";
import type { TaggedShape } from "./shapes.js";

type Tagged = readonly { userData?: unknown }[];

/** @internal The parts of a scene that may say what a scene file cannot. */
export interface TaggedScene {
  bodies: readonly { shapes?: readonly TaggedShape[] }[];
  joints?: Tagged;
  characters?: Tagged;
  water?: Tagged;
}

/** Bodies and all that acts on them. This last layer saves a world, and takes it back. */
export abstract class WorldOf<S extends Space> extends Queries<S> {
  /** @internal A new world lists its things in the order of its scene. */
  tagScene({ bodies, joints, characters, water }: TaggedScene): void {
    const made = this.bodies();
    bodies.forEach(({ shapes }, index) => this.tagShapes(made[index].id, shapes));
    const each = (defs: Tagged | undefined, list: string, tag: (it: Listed, userData: unknown) => unknown) => {
      if (!defs?.some(({ userData }) => userData !== undefined)) return;
      (this.call(list) as Listed[]).forEach((it, index) => tag(it, defs[index].userData ?? 0));
    };
    each(joints, "joints", ({ id }, userData) => this.call("set_joint", id, { userData }));
    each(water, "waters", ({ id }, userData) => this.call("set_water", id, { userData }));
    each(characters, "characters", ({ body, shape }, userData) => {
      this.call("set_body", body, { userData });
      this.call("set_shape", shape, { userData });
    });
  }

  /** A world with the same state and the same ids, which goes its own way from here. It is not recording. */
  clone(): this {
    const World = this.constructor as new (handle: Handle, pace: Pace) => this;
    const copy = new World(new Handle(this.handle.module, "world", this.call("clone_world") as number), this);
    copy.maxSteps = this.maxSteps;
    return copy;
  }

  /**
   * The text of a scene file: the world's scene, with the bodies that it has now, where they are now. All else is as it
   * was described when the scene or the body was made, and a file has no `hitEvents`, and `userData` only on bodies. For
   * the exact state, take a snapshot.
   */
  toScene(): string {
    return this.call("to_scene") as string;
  }

  /** All that affects the future, as a file that `Talux.open`, {@link load} and `talux run` go on from. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.call("snapshot", writeLabel(this, this.bodies())) as Uint8Array<ArrayBuffer>;
  }

  /** Replaces its state, and its time step, with those of a snapshot. */
  load(snapshot: Uint8Array): void {
    Object.assign(this, readLabel(this.call("load", snapshot) as Uint8Array));
  }

  /** Copies the present state: into an earlier checkpoint if one is given, which saves allocating. */
  checkpoint(into?: Checkpoint): Checkpoint {
    const { module } = this.handle;
    if (!into) return new Checkpoint(new Handle(module, "checkpoint", this.call("checkpoint") as number));
    module.call("checkpoint_into", [], this.handle, into.handle);
    return into;
  }

  /** Goes back to a checkpoint, which may be another world's. Ids that were given since then will be given again. */
  restore(checkpoint: Checkpoint): void {
    this.handle.module.call("restore", [], this.handle, checkpoint.handle);
  }

  /**
   * Starts a journal of the present state and of every later change and step, for `Talux.replay` and `talux replay`.
   *
   * @param hashInterval The steps from one check of the state to the next. By default it is 60.
   */
  startRecording(hashInterval?: number): void {
    this.call("start_recording", writeLabel(this, this.bodies()), hashInterval);
  }

  isRecording(): boolean {
    return this.call("is_recording") as boolean;
  }

  /** Takes out the journal's new bytes, up to the last step. The journal is all such pieces, joined. */
  drainRecording(): Uint8Array<ArrayBuffer> {
    return this.call("drain_recording") as Uint8Array<ArrayBuffer>;
  }

  /** Ends the journal, and gives those of its bytes that have not been drained. */
  stopRecording(): Uint8Array<ArrayBuffer> {
    return this.call("stop_recording") as Uint8Array<ArrayBuffer>;
  }
}

interface Listed {
  id: bigint;
  body?: BodyId;
  shape?: ShapeId;
}
