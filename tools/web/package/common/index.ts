// What both entries of the package export.

export type { Bits } from "./bits.js";
export { Checkpoint, CheckpointRing } from "./checkpoint.js";
export { TaluxError } from "./error.js";
export { type BodyId, type CharacterId, type JointId, type ShapeId, slotOf } from "./ids.js";
export type { Source } from "./module.js";
export { BodyState, type Counters, type Identity, type Part, type QueryFilter } from "./records.js";
export { type Divergence, Replay } from "./replay.js";
export type { BodyType, CombineRule, Filter, Motor, Settings, Spring } from "./scene.js";
export type { BuiltInScene } from "./talux.js";
