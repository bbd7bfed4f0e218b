import { TaluxError } from "./module.js";

/**
 * The JSON of a scene, a body or a joint, with all 64 bits of its filters and user data.
 *
 * @param translate Gives what the file has in place of a field.
 */
export function toJson(value: object, translate = (field: unknown) => field): string {
  const text = JSON.stringify(value, (key, field: unknown) => {
    if (typeof field === "number" && !Number.isFinite(field)) {
      throw new TaluxError(`${/^\d+$/.test(key) ? "a coordinate" : key} is ${field}, but must be finite`);
    }
    return typeof field === "bigint" ? field.toString() : translate(field);
  });
  return text.replace(/("(?:category|mask|user_data)":)"(\d+)"/g, "$1$2");
}
