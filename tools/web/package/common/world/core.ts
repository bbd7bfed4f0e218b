// A world's methods are built up in layers, a file for each noun. This is the first, and index.ts the last.

import type { Pace } from "../label.js";
import type { Handle } from "../module.js";
import type { Counters, EventOf, Part, WorldSettingsOf } from "../records.js";
import type { ExplosionOf } from "../scene.js";
import type { Space } from "../space.js";
import { respelt } from "../spelling.js";

/** Stepping a world, and what belongs to it as a whole. */
export abstract class Core<S extends Space> {
  /** The seconds that a step takes. */
  dt: number;
  /** How many equal parts a step has. */
  substeps: number;
  /** The most steps that one {@link advance} takes. Time past that is dropped, so that a slow frame slows no other. */
  maxSteps = 8;
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(handle: Handle, { dt, substeps }: Pace) {
    this.handle = handle;
    this.dt = dt;
    this.substeps = substeps;
  }

  /** @internal */
  protected call(name: string, ...args: unknown[]): unknown {
    try {
      return this.handle.module.call(name, args, this.handle);
    } catch (error) {
      throw respelt(error, args.filter((each) => typeof each === "string").join());
    }
  }

  /** @internal Changes one property of something. The wire drops `undefined`, and keeps `null`. */
  protected change(name: string, id: bigint, key: PropertyKey, value: unknown): unknown {
    return this.call(name, id, { [key]: value ?? null });
  }

  /** Gives its memory back. The garbage collector does not. */
  free(): void {
    this.handle.free();
  }

  /** Takes `count` steps of `dt` seconds. */
  step(count = 1): void {
    this.call("step", this.dt, this.substeps, count);
  }

  /**
   * Adds the seconds that a frame took, takes the steps of `dt` that are then due, and gives how many. Draw the bodies at
   * their `interpolatedPose`.
   *
   * A frame may take no step or several, so apply forces in `beforeStep`, and read events in `afterStep`.
   */
  advance(
    seconds: number,
    { beforeStep, afterStep }: { beforeStep?: () => void; afterStep?: () => void } = {},
  ): number {
    const due = this.call("add_time", seconds, this.dt, this.substeps, this.maxSteps) as number;
    for (let step = 0; step < due; step++) {
      beforeStep?.();
      this.call("step_if_due");
      afterStep?.();
    }
    return due;
  }

  /** The share of a step, from 0 to 1, that {@link advance} has been given and has not stepped. */
  fraction(): number {
    return this.call("fraction") as number;
  }

  /** A step of no time, for a paused game: it updates contacts and events, and moves nothing. */
  updateContacts(): void {
    this.call("update_contacts");
  }

  /** A step in which forces act and nothing moves. A few let a new scene start with its contacts bearing their loads. */
  stabilize(): void {
    this.call("stabilize", this.dt, this.substeps);
  }

  /** How many steps it has taken. Going back to a checkpoint takes this back too. */
  steps(): number {
    return this.call("steps") as number;
  }

  /** The hash of the whole state, as `talux run` prints it, or of one part. The same calls give the same hash everywhere. */
  hash(part?: Part): string {
    return (this.call("hash", part) as bigint).toString(16).padStart(16, "0");
  }

  /** Counts what it holds, by walking all of it. */
  counters(): Counters {
    return this.call("counters") as Counters;
  }

  /** What the last step, and the changes just before it, brought about. */
  events(): EventOf<S["vector"], S["spin"]>[] {
    return this.call("events") as EventOf<S["vector"], S["spin"]>[];
  }

  /** Copies out a whole table in one call. `columns` gives its layout. */
  read(table: S["table"]): Float64Array {
    return this.call("read", table) as Float64Array;
  }

  settings(): WorldSettingsOf<S["vector"]> {
    return this.call("settings") as WorldSettingsOf<S["vector"]>;
  }

  /** Changes the settings that are given. The unit of length cannot change. */
  setSettings(changes: Partial<WorldSettingsOf<S["vector"]>>): void {
    this.call("set_settings", changes);
  }

  setGravity(gravity: S["vector"]): void {
    this.call("set_gravity", gravity);
  }

  /** Gives the dynamic bodies near a blast its impulse, and wakes them. */
  explode(explosion: ExplosionOf<S["vector"]>): void {
    this.call("explode", explosion);
  }

  /** Removes everything but the ground. The settings stay. */
  clear(): void {
    this.call("clear");
  }
}
