export * from "../common/index.js";
export type * from "./records.js";
export type * from "./scene.js";
export * from "./tables.js";
export * from "./talux.js";
export { World } from "./world.js";
