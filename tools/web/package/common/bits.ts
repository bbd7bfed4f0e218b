// Categories, masks and user data, which have 64 bits where JavaScript's operators have 32.

import { TaluxError } from "./error.js";

/**
 * Up to 64 bits. It is read back as a `bigint`.
 *
 * What the bitwise operators give means what it looks like: `1 << 31` is that one bit, and `~2` is all 64 but one.
 */
export type Bits = number | bigint;

/** @internal Whether a key's value is {@link Bits}. */
export const holdsBits = (key: string) => key === "category" || key === "mask" || key === "userData";

/** @internal */
export function toBits(key: string, value: unknown): bigint {
  if (typeof value === "bigint" && value >= -(2n ** 63n) && value < 2n ** 64n) return BigInt.asUintN(64, value);
  if (typeof value === "number" && Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 64) {
    return value < 0 && !isComplement(value) ? BigInt(value >>> 0) : BigInt.asUintN(64, BigInt(value));
  }
  throw new TaluxError(`${key} is ${String(value)}, but must be a whole number that fits in 64 bits`);
}

/** The sign cannot tell `~2` from `1 << 31`, since both are negative. But a complement has most of its bits set. */
function isComplement(value: number): boolean {
  return (value >>> 0).toString(2).replaceAll("0", "").length > 16;
}
