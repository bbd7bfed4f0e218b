import { type Argument, checkCount, Handle, type Module, type Reply } from "./module.js";
import type {
  AnyCharacter,
  BodyId,
  BoxHitOf,
  CharacterId,
  Counters,
  JointId,
  JointOf,
  RayHitOf,
  WorldEvent,
} from "./records.js";

/** The types in which the worlds of two and three dimensions differ. */
export interface Space {
  vector: readonly number[];
  bodyDef: object;
  jointDef: object;
  jointType: string;
  table: string;
}

/** In the order of their numbers in wasm/common/worlds.rs. */
const EVENTS = [
  "contactBegin",
  "contactEnd",
  "sensorBegin",
  "sensorEnd",
  "sleep",
  "wake",
  "jointBreak",
  "crush",
] as const;

/** @internal */
export function readCharacter(reply: Reply): AnyCharacter {
  const [id, body] = [reply.id() as CharacterId, reply.id() as BodyId];
  return { id, body, grounded: reply.flag(), atWall: reply.flag(), atCeiling: reply.flag() };
}

/** A copy of a world's memory, to go back to. It is much faster than a snapshot, and cannot leave the module. */
export class Checkpoint {
  /** @internal */
  readonly handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.handle = handle;
  }

  /** Gives its memory back. The garbage collector does not. */
  free(): void {
    this.handle.free();
  }
}

/** Bodies and all that acts on them. A call with bad input throws a `TaluxError` and changes nothing. */
export abstract class WorldOf<S extends Space> {
  /** The seconds that a step takes. */
  dt: number;
  /** How many equal parts a step has. */
  substeps: number;
  /** The static body at the origin that every world has, for joints to hold on to. */
  readonly ground: BodyId;
  readonly #module: Module;
  readonly #handle: Handle;

  /** @internal */
  constructor(module: Module, address: number, dt: number, substeps: number) {
    this.#module = module;
    this.#handle = new Handle(module, "world", address);
    this.dt = dt;
    this.substeps = substeps;
    this.ground = this.call("ground").id() as BodyId;
  }

  /** @internal */
  protected abstract readVector(reply: Reply): S["vector"];

  /** @internal Hands `use` the text that a scene file would have for a body or a joint. */
  protected abstract describe<T>(def: object, use: (json: string) => T): T;

  /** @internal */
  protected call(name: string, ...args: Argument[]): Reply {
    return this.#module.call(name, this.#handle.addressIn(this.#module), ...args);
  }

  /** @internal */
  protected readHit(reply: Reply): RayHitOf<S["vector"]> {
    const [body, point, normal] = [reply.id() as BodyId, this.readVector(reply), this.readVector(reply)];
    return { body, point, normal, fraction: reply.number() };
  }

  /** @internal */
  protected sweepBox(
    halfExtents: S["vector"],
    from: S["vector"],
    to: S["vector"],
    rotation: readonly number[],
  ): BoxHitOf<S["vector"]> | undefined {
    const by = to.map((part, axis) => part - from[axis]);
    return this.call("cast_box", halfExtents, from, rotation, by)
      .list((reply) => ({ ...this.readHit(reply), startedInside: reply.flag() }))
      .at(0);
  }

  #add(name: string, def: object, ...args: Argument[]): bigint {
    return this.describe(def, (json) => {
      this.#module.input(json);
      return this.call(name, ...args).id();
    });
  }

  /** Gives its memory back. The garbage collector does not. */
  free(): void {
    this.#handle.free();
  }

  /** Takes `count` steps of `dt` seconds. */
  step(count = 1): void {
    const substeps = checkCount("the number of substeps", this.substeps);
    for (let left = checkCount("the number of steps", count); left > 0; left--) this.call("step", this.dt, substeps);
  }

  /** How many steps it has taken. Going back to a checkpoint takes this back too. */
  steps(): number {
    return this.call("steps").number();
  }

  /** The hash of the whole state, as `talux run` prints it. The same calls give the same hash on every platform. */
  hash(): string {
    return this.call("hash").id().toString(16).padStart(16, "0");
  }

  /** Counts what it holds, by walking all of it. */
  counters(): Counters {
    const [bodies, awakeBodies, shapes, contacts, joints, islands, colors, bytes] = this.call("counters").numbers;
    return { bodies, awakeBodies, shapes, contacts, joints, islands, colors, bytes };
  }

  /** What the last step, and the changes just before it, brought about. */
  events(): WorldEvent[] {
    return this.call("events").list((reply): WorldEvent => {
      const [type, a, b] = [EVENTS[reply.number()], reply.id(), reply.id()];
      if (type === "jointBreak") return { type, joint: a as JointId };
      if (type === "crush") return { type, character: a as CharacterId, body: (b as BodyId) || undefined };
      if (type === "sleep" || type === "wake") return { type, body: a as BodyId };
      return { type, bodies: [(a as BodyId) || undefined, (b as BodyId) || undefined] };
    });
  }

  /** Copies out a whole table in one call. `columns` gives its layout. */
  read(table: S["table"]): Float64Array {
    return this.call(`read_${table}`).numbers;
  }

  setGravity(gravity: S["vector"]): void {
    this.call("set_gravity", gravity);
  }

  addBody(body: S["bodyDef"]): BodyId {
    return this.#add("add_body", body) as BodyId;
  }

  /** Removes a body with its shapes and joints, and wakes what it held up. */
  removeBody(id: BodyId): void {
    this.call("remove_body", id);
  }

  /** Every body but the ground: those of the scene in its order, and then those that were added. */
  bodies(): { id: BodyId; name: string | undefined }[] {
    return this.call("bodies").list((reply) => ({ id: reply.id() as BodyId, name: reply.text() || undefined }));
  }

  setVelocity(id: BodyId, velocity: S["vector"]): void {
    this.call("set_velocity", id, velocity);
  }

  /** Pushes its centre of mass throughout the next step. */
  applyForce(id: BodyId, force: S["vector"]): void {
    this.call("apply_force", id, force);
  }

  /** Strikes it at a point in the world, or else at its centre of mass. */
  applyImpulse(id: BodyId, impulse: S["vector"], point?: S["vector"]): void {
    if (point) this.call("apply_impulse_at", id, impulse, point);
    else this.call("apply_impulse", id, impulse);
  }

  /** The first solid shape on the way from one point to another. */
  castRay(from: S["vector"], to: S["vector"]): RayHitOf<S["vector"]> | undefined {
    return this.call("cast_ray", from, to)
      .list((reply) => this.readHit(reply))
      .at(0);
  }

  /** The body of each solid shape within `radius` of a point, with that shape's nearest point. The nearest is first. */
  bodiesAt(point: S["vector"], radius = 0): { body: BodyId; point: S["vector"] }[] {
    const distance = (to: S["vector"]) => to.reduce((sum, part, axis) => sum + (part - point[axis]) ** 2, 0);
    return this.call("bodies_at", radius, point)
      .list((reply) => ({ body: reply.id() as BodyId, point: this.readVector(reply) }))
      .sort((first, second) => distance(first.point) - distance(second.point));
  }

  /** Joins two bodies where they are now. */
  addJoint(a: BodyId, b: BodyId, joint: S["jointDef"]): JointId {
    return this.#add("add_joint", { ...joint, a: 0, b: 0 }, a, b) as JointId;
  }

  removeJoint(id: JointId): void {
    this.call("remove_joint", id);
  }

  joints(): JointOf<S["jointType"]>[] {
    return this.call("joints").list((reply) => ({
      id: reply.id() as JointId,
      type: reply.text(),
      bodies: [reply.id() as BodyId, reply.id() as BodyId],
    }));
  }

  /** Drives a joint at a speed, with at most this force, or torque if it turns. */
  setMotor(id: JointId, speed: number, maxForce: number): void {
    this.call("set_motor", id, speed, maxForce);
  }

  /** Moves the point to which a mouse or motor joint pulls. */
  setTarget(id: JointId, target: S["vector"]): void {
    this.call("set_target", id, target);
  }

  /** Sends a character up at this speed, even from the air. */
  jump(id: CharacterId, speed: number): void {
    this.call("jump", id, speed);
  }

  /** Makes this direction up to a character. It falls the opposite way. */
  setUp(id: CharacterId, up: S["vector"]): void {
    this.call("set_up", id, up);
  }

  /**
   * The text of a scene file: the world's scene, with the bodies that it has now, where they are now. Joints, the
   * bodies that they hold, characters and any particles are as the scene had them. For the exact state, take a
   * snapshot.
   */
  toScene(): string {
    return this.call("to_scene").text();
  }

  /** All that affects the future, as a file that `Talux.open` and `talux run` go on from. */
  snapshot(): Uint8Array<ArrayBuffer> {
    // The label that `talux run` attaches: how to step, and how to report the bodies.
    const bodies = this.bodies().map(({ id, name }) => `[${id},${JSON.stringify(name ?? null)}]`);
    this.#module.input(`{"dt":${this.dt},"substeps":${this.substeps},"bodies":[${bodies.join()}]}`);
    return this.call("snapshot").bytes();
  }

  /** Copies the present state: into an earlier checkpoint if one is given, which saves allocating. */
  checkpoint(into?: Checkpoint): Checkpoint {
    if (!into) return new Checkpoint(new Handle(this.#module, "checkpoint", this.call("checkpoint").number()));
    this.call("checkpoint_into", into.handle.addressIn(this.#module));
    return into;
  }

  /** Goes back to a checkpoint. Ids that were given since then are forgotten, and will be given again. */
  restore(checkpoint: Checkpoint): void {
    this.call("restore", checkpoint.handle.addressIn(this.#module));
  }
}
