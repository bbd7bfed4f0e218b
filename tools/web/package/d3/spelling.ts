// A scene file spells its keys and its types in snake_case, and this entry spells them in camelCase.

import { toJson } from "../common/json.js";
import { TaluxError } from "../common/module.js";

type CamelKey<Key> = Key extends `${infer First}_${infer Rest}` ? `${First}${Capitalize<CamelKey<Rest>>}` : Key;

/** A part of a scene file, with its keys in camelCase. */
export type Camel<T> = { [Key in keyof T as CamelKey<Key>]: T[Key] };

const toSnake = (word: string) =>
  word.replace(/([a-z])([A-Z])/g, (_, end: string, start: string) => `${end}_${start.toLowerCase()}`);
const toCamel = (word: string) => word.replace(/_([a-z])/g, (_, start: string) => start.toUpperCase());

/** Hands `use` the text that a scene file would have for `value`. A refusal names the keys as the caller spells them. */
export function withJson<T>(value: object, use: (json: string) => T): T {
  const names: string[] = [];
  const translateEntry = ([key, field]: [string, unknown]) => {
    if (typeof field !== "string") return [toSnake(key), field];
    if (key !== "type") names.push(field);
    return [toSnake(key), key === "type" ? toSnake(field) : field];
  };
  const translate = (field: unknown): unknown => {
    const hasKeys = typeof field === "object" && field !== null && !Array.isArray(field);
    return hasKeys ? Object.fromEntries(Object.entries(field).map(translateEntry)) : field;
  };
  try {
    return use(toJson(value, translate));
  } catch (error) {
    if (!(error instanceof TaluxError)) throw error;
    const respell = (word: string) => (names.some((name) => name.includes(word)) ? word : toCamel(word));
    throw new TaluxError(error.message.replace(/\b[a-z]+(?:_[a-z]+)+\b/g, respell));
  }
}
