// What both entries of the package export.

export { TaluxError } from "./module.js";
export {
  type BodyId,
  BodyState,
  type CharacterId,
  type Counters,
  type JointId,
  slotOf,
  type WorldEvent,
} from "./records.js";
export type { BuiltInScene } from "./talux.js";
export { Checkpoint } from "./world.js";
