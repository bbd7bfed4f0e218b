import type { BodyId, CharacterId, ShapeId } from "./common/ids.js";
import { toJson } from "./common/json.js";
import { WorldOf } from "./common/world/index.js";
import type * as read from "./records.js";
import type { Particle, ParticleId, Water, WaterId, WaterProperties } from "./records.js";
import type * as def from "./scene.js";
import type { ChainDef, ParticlesDef, ParticleSettings, Region, Vec2, WaterDef, Wind } from "./scene.js";
import type { Table } from "./tables.js";

/** The types of a 2D world. */
export interface Flat {
  vector: Vec2;
  spin: number;
  rotation: number;
  pose: def.Pose;
  walk: number;
  table: Table;
  touch: read.Touch;
  contactPoint: read.ContactPoint;
  outline: def.ConvexOutline;
  bodyDef: def.BodyDef;
  body: read.Body;
  bodyProperties: read.BodyProperties;
  massData: def.MassData;
  shapeDef: def.ConvexOutline & def.ShapeTraits;
  shape: read.Shape;
  shapeProperties: read.ShapeProperties;
  jointDef: def.JointDef;
  jointType: read.Joint["type"];
  jointState: read.JointState;
  jointProperties: read.JointProperties;
  character: read.Character;
}

/** Bodies in a plane, and all that acts on them. A call with bad input throws a `TaluxError` and changes nothing. */
export class World extends WorldOf<Flat> {
  /** Gives a body a chain, which is a shape for each of its segments. */
  addChain(body: BodyId, chain: ChainDef): ShapeId[] {
    return this.addShapes(body, { ...chain, type: "chain" });
  }

  /** Lets a character fall through the one-way shape that it stands on. */
  dropThrough(id: CharacterId): void {
    this.call("drop_through", id);
  }

  /** Adds the forces of a wind, throughout the next step. */
  applyWind(wind: Wind): void {
    this.call("apply_wind", wind, this.dt);
  }

  /** Adds a box of water, in which bodies float. */
  addWater(water: WaterDef): WaterId {
    return this.call("add_water", water) as WaterId;
  }

  removeWater(id: WaterId): void {
    this.call("remove_water", id);
  }

  hasWater(id: WaterId): boolean {
    return this.call("has_water", id) as boolean;
  }

  waters(): Water[] {
    return this.call("waters") as Water[];
  }

  water(id: WaterId): Water {
    return this.call("water", id) as Water;
  }

  /** Changes one property of a volume of water, as in `setWater(id, "surface", 3)`. */
  setWater<Key extends keyof WaterProperties>(id: WaterId, key: Key, value: WaterProperties[Key]): void {
    this.change("set_water", id, key, value);
  }

  /** How much of a body is in a volume of water. */
  submergedArea(id: WaterId, body: BodyId): number {
    return this.call("submerged_area", id, body) as number;
  }

  particleSettings(): ParticleSettings & { spacing: number } {
    return this.call("particle_settings") as ParticleSettings & { spacing: number };
  }

  /** Changes the settings that are given. A `soundSpeed` of `undefined` follows the spacing again. */
  setParticleSettings(changes: ParticleSettings): void {
    const soundSpeed = "soundSpeed" in changes ? (changes.soundSpeed ?? null) : undefined;
    this.call("set_particle_settings", { ...changes, soundSpeed });
  }

  /** Adds one particle, or fills an outline with liquid, powder or jelly. */
  addParticles({ fill, ...particles }: ParticlesDef): ParticleId[] {
    return this.call("add_particles", particles, fill && toJson(fill, "shapes")) as ParticleId[];
  }

  /** Says whether it was still there. Particles go by themselves, so no call refuses the id of one that has. */
  removeParticle(id: ParticleId): boolean {
    return this.call("remove_particle", id) as boolean;
  }

  /** Gives how many it removed. */
  removeParticlesIn(region: Region): number {
    return this.call("remove_particles_in", region) as number;
  }

  /** All particles, or those in a box. To draw them, `read` the table. */
  particles(region?: Region): ParticleId[] {
    return this.call("particles", region) as ParticleId[];
  }

  particle(id: ParticleId): Particle | undefined {
    return this.call("particle", id) as Particle | undefined;
  }

  /** Says whether it was still there. */
  setParticle(id: ParticleId, key: "position" | "velocity", value: Vec2): boolean {
    return this.change("set_particle", id, key, value) as boolean;
  }
}
