import type { BodyDefOf, ShapeTraits } from "./scene.js";

/** The types in which the worlds of two and three dimensions differ. */
export interface Space {
  vector: readonly number[];
  /** An angular velocity, a torque, or the impulse of friction. */
  spin: unknown;
  rotation: unknown;
  pose: { position: readonly number[] };
  walk: unknown;
  table: string;
  touch: object;
  contactPoint: object;
  outline: object;
  bodyDef: BodyDefOf<unknown, unknown> & { shapes?: readonly ShapeTraits[] };
  body: object;
  bodyProperties: object;
  massData: object;
  shapeDef: ShapeTraits;
  shape: object;
  shapeProperties: object;
  jointDef: { type: string };
  jointType: string;
  jointState: object;
  jointProperties: object;
  character: object;
}
