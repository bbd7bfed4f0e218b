// A scene file and the engine's messages spell names in snake_case, and the package spells them in camelCase.

import { TaluxError } from "./error.js";

/** It starts the one message that has to quote snake_case. */
const UNKNOWN = "unknown name";

const toCamel = (word: string) => word.replace(/_([a-z])/g, (_, start: string) => start.toUpperCase());

export function checkCamel(word: string): void {
  if (/[a-z]_[a-z]/.test(word)) throw new TaluxError(`${UNKNOWN} "${word}"; did you mean "${toCamel(word)}"?`);
}

const snakes = new Map<string, string>();

export function toSnake(word: string): string {
  let snake = snakes.get(word);
  if (snake === undefined) {
    checkCamel(word);
    snake = word.replace(/(?<=[a-z])[A-Z]/g, (start) => `_${start.toLowerCase()}`);
    snakes.set(word, snake);
  }
  return snake;
}

/** A refusal as the caller would spell it. The names of the bodies in `json` stay, and its one line goes unmentioned. */
export function respelt(error: unknown, json: string): unknown {
  if (!(error instanceof TaluxError) || error.message.startsWith(UNKNOWN)) return error;
  const names = json.match(/(?<="(?:name|a|b)":)"(?:[^"\\]|\\.)*"/g)?.join() ?? "";
  const message = error.message.replace(/^line 1: /, "");
  return new TaluxError(
    message.replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (word) => (names.includes(word) ? word : toCamel(word))),
  );
}
