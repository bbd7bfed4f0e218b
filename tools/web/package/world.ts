import { checkCount, Handle, type Module, type Reply, toJson } from "./module.js";
import type {
  Body,
  BodyId,
  BoxHit,
  Character,
  CharacterId,
  Counters,
  Joint,
  JointId,
  RayHit,
  WorldEvent,
} from "./records.js";
import type { BodyDef, JointDef, Vec2 } from "./scene.js";
import type { Table } from "./tables.js";

/** In the order of their numbers in wasm/src/worlds.rs. */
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

function readHit(reply: Reply): RayHit {
  return { body: reply.id() as BodyId, point: reply.pair(), normal: reply.pair(), fraction: reply.number() };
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
export class World {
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
    this.ground = this.#call("ground").id() as BodyId;
  }

  #call(name: string, ...args: (number | bigint)[]): Reply {
    return this.#module.call(name, this.#handle.addressIn(this.#module), ...args);
  }

  /** Gives its memory back. The garbage collector does not. */
  free(): void {
    this.#handle.free();
  }

  /** Takes `count` steps of `dt` seconds. */
  step(count = 1): void {
    const substeps = checkCount("the number of substeps", this.substeps);
    for (let left = checkCount("the number of steps", count); left > 0; left--) this.#call("step", this.dt, substeps);
  }

  /** How many steps it has taken. Going back to a checkpoint takes this back too. */
  steps(): number {
    return this.#call("steps").number();
  }

  /** The hash of the whole state, as `talux run` prints it. The same calls give the same hash on every platform. */
  hash(): string {
    return this.#call("hash").id().toString(16).padStart(16, "0");
  }

  /** Counts what it holds, by walking all of it. */
  counters(): Counters {
    const [bodies, awakeBodies, shapes, contacts, joints, islands, colors, bytes] = this.#call("counters").numbers;
    return { bodies, awakeBodies, shapes, contacts, joints, islands, colors, bytes };
  }

  /** What the last step, and the changes just before it, brought about. */
  events(): WorldEvent[] {
    return this.#call("events").list((reply): WorldEvent => {
      const [type, a, b] = [EVENTS[reply.number()], reply.id(), reply.id()];
      if (type === "jointBreak") return { type, joint: a as JointId };
      if (type === "crush") return { type, character: a as CharacterId, body: (b as BodyId) || undefined };
      if (type === "sleep" || type === "wake") return { type, body: a as BodyId };
      return { type, bodies: [(a as BodyId) || undefined, (b as BodyId) || undefined] };
    });
  }

  /** Copies out a whole table in one call. `columns` gives its layout. */
  read(table: Table): Float64Array {
    return this.#call(`read_${table}`).numbers;
  }

  setGravity(gravity: Vec2): void {
    this.#call("set_gravity", ...gravity);
  }

  addBody(body: BodyDef): BodyId {
    this.#module.input(toJson(body));
    return this.#call("add_body").id() as BodyId;
  }

  /** Removes a body with its shapes and joints, and wakes what it held up. */
  removeBody(id: BodyId): void {
    this.#call("remove_body", id);
  }

  /** Every body but the ground: those of the scene in its order, and then those that were added. */
  bodies(): { id: BodyId; name: string | undefined }[] {
    return this.#call("bodies").list((reply) => ({ id: reply.id() as BodyId, name: reply.text() || undefined }));
  }

  body(id: BodyId): Body {
    const [x, y, angle, vx, vy, angularVelocity, mass, awake] = this.#call("body", id).numbers;
    return { position: [x, y], angle, velocity: [vx, vy], angularVelocity, mass, awake: awake !== 0 };
  }

  setPose(id: BodyId, position: Vec2, angle: number): void {
    this.#call("set_pose", id, ...position, angle);
  }

  setVelocity(id: BodyId, velocity: Vec2): void {
    this.#call("set_velocity", id, ...velocity);
  }

  setAngularVelocity(id: BodyId, speed: number): void {
    this.#call("set_angular_velocity", id, speed);
  }

  /** Pushes its centre of mass throughout the next step. */
  applyForce(id: BodyId, force: Vec2): void {
    this.#call("apply_force", id, ...force);
  }

  /** Twists it throughout the next step. */
  applyTorque(id: BodyId, torque: number): void {
    this.#call("apply_torque", id, torque);
  }

  /** Strikes it at a point in the world, or else at its centre of mass. */
  applyImpulse(id: BodyId, impulse: Vec2, point?: Vec2): void {
    if (point) this.#call("apply_impulse_at", id, ...impulse, ...point);
    else this.#call("apply_impulse", id, ...impulse);
  }

  /** The first solid shape on the way from one point to another. */
  castRay(from: Vec2, to: Vec2): RayHit | undefined {
    return this.#call("cast_ray", ...from, ...to)
      .list(readHit)
      .at(0);
  }

  /** The first shape that a box with the default filter would collide with, as it moves without turning. */
  castBox(halfExtents: Vec2, from: Vec2, to: Vec2, angle = 0): BoxHit | undefined {
    return this.#call("cast_box", ...halfExtents, ...from, angle, to[0] - from[0], to[1] - from[1])
      .list((reply) => ({ ...readHit(reply), startedInside: reply.flag() }))
      .at(0);
  }

  /** The body of each solid shape within `radius` of a point, with that shape's nearest point. The nearest is first. */
  bodiesAt(point: Vec2, radius = 0): { body: BodyId; point: Vec2 }[] {
    const distance = ([x, y]: Vec2) => (x - point[0]) ** 2 + (y - point[1]) ** 2;
    return this.#call("bodies_at", ...point, radius)
      .list((reply) => ({ body: reply.id() as BodyId, point: reply.pair() }))
      .sort((first, second) => distance(first.point) - distance(second.point));
  }

  /** Joins two bodies where they are now. */
  addJoint(a: BodyId, b: BodyId, joint: JointDef): JointId {
    this.#module.input(toJson({ ...joint, a: 0, b: 0 }));
    return this.#call("add_joint", a, b).id() as JointId;
  }

  removeJoint(id: JointId): void {
    this.#call("remove_joint", id);
  }

  joints(): Joint[] {
    return this.#call("joints").list((reply) => ({
      id: reply.id() as JointId,
      type: reply.text() as Joint["type"],
      bodies: [reply.id() as BodyId, reply.id() as BodyId],
    }));
  }

  /** Drives a joint at a speed, with at most this force, or torque if it turns. */
  setMotor(id: JointId, speed: number, maxForce: number): void {
    this.#call("set_motor", id, speed, maxForce);
  }

  /** Moves the point to which a mouse or motor joint pulls. */
  setTarget(id: JointId, target: Vec2): void {
    this.#call("set_target", id, ...target);
  }

  characters(): Character[] {
    return this.#call("characters").list((reply) => ({
      id: reply.id() as CharacterId,
      body: reply.id() as BodyId,
      walkSpeed: reply.number(),
      grounded: reply.flag(),
      atWall: reply.flag(),
      atCeiling: reply.flag(),
    }));
  }

  /** Makes a character walk to the right at this speed, until it is told otherwise. */
  walk(id: CharacterId, speed: number): void {
    this.#call("walk", id, speed);
  }

  /** Sends a character up at this speed, even from the air. */
  jump(id: CharacterId, speed: number): void {
    this.#call("jump", id, speed);
  }

  /** Makes this direction up to a character. It falls the opposite way. */
  setUp(id: CharacterId, up: Vec2): void {
    this.#call("set_up", id, ...up);
  }

  /** Lets a character fall through the one-way shape that it stands on. */
  dropThrough(id: CharacterId): void {
    this.#call("drop_through", id);
  }

  /**
   * The text of a scene file: the world's scene, with the bodies that it has now, where they are now. Joints, the bodies
   * that they hold, characters and particles are as the scene had them. For the exact state, take a snapshot.
   */
  toScene(): string {
    return this.#call("to_scene").text();
  }

  /** All that affects the future, as a file that `Talux.open` and `talux run` go on from. */
  snapshot(): Uint8Array<ArrayBuffer> {
    // The label that `talux run` attaches: how to step, and how to report the bodies.
    const bodies = this.bodies().map(({ id, name }) => `[${id},${JSON.stringify(name ?? null)}]`);
    this.#module.input(`{"dt":${this.dt},"substeps":${this.substeps},"bodies":[${bodies.join()}]}`);
    return this.#call("snapshot").bytes();
  }

  /** Copies the present state: into an earlier checkpoint if one is given, which saves allocating. */
  checkpoint(into?: Checkpoint): Checkpoint {
    if (!into) return new Checkpoint(new Handle(this.#module, "checkpoint", this.#call("checkpoint").number()));
    this.#call("checkpoint_into", into.handle.addressIn(this.#module));
    return into;
  }

  /** Goes back to a checkpoint. Ids that were given since then are forgotten, and will be given again. */
  restore(checkpoint: Checkpoint): void {
    this.#call("restore", checkpoint.handle.addressIn(this.#module));
  }
}
