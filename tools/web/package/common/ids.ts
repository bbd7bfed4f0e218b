/** Ids never come to mean another thing once theirs is removed, and mean something only in their own world. */
export type Id<Kind extends string> = bigint & { readonly __id: Kind };

export type BodyId = Id<"body">;
export type ShapeId = Id<"shape">;
export type JointId = Id<"joint">;
export type CharacterId = Id<"character">;

/** The ids of a bulk call. A `BigUint64Array` of them crosses to the engine fastest. */
export type Ids<Each extends bigint> = readonly Each[] | BigUint64Array;

/**
 * A small number that nothing else of its kind has while this lives: an index for arrays of your own, and a body's row in
 * the table of poses.
 */
export function slotOf(id: Id<string>): number {
  return Number(BigInt.asUintN(32, id));
}
