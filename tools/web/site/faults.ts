// Says what is wrong with a file that the engine has refused, and what to do about it.

import { TaluxError } from "talux";

/** How a snapshot or a journal starts, after a byte that is not text. */
const SIGNATURE = "TALUX";
/** So many bytes at each end of a file tell how it starts and ends. */
const SAMPLE = 4096;
const EXPECTED = "Choose a map or a scene file, such as one that Save wrote.";
const REPAIR = "Correct it in a text editor, and open it again.";

/** A scene's fault, as the engine words it: `line N: PATH (body "NAME"): cause`, less the parts that it does not know. */
const FAULT = /^(?:line (?<line>\d+): )?(?:(?<path>[\w.[\]]+(?: \(body ".*?"(?:\.\.\.)?\))?): )?(?<cause>[^]*)$/;
const SYNTAX = /^not valid JSON: (?<kind>.*?) \(column (?<column>\d+)(?:, at (?<text>.*))?\)$/;

/** A part of the site that is fetched only when it is needed has not come. */
export class LoadError extends TaluxError {}

/** Whether this is one of the engine's binary files. */
export function isBinary(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(1, 1 + SIGNATURE.length)) === SIGNATURE && bytes[0] > 127;
}

/** Whether the 2D engine has refused a scene file or a snapshot for having three dimensions. */
export function isFor3d(error: unknown): boolean {
  return error instanceof TaluxError && /^(dimensions: this is|the file holds) a 3D /.test(error.message);
}

/** Whether it starts as a map or a scene file does, with a brace or a comment, in any encoding. */
function looksLikeJson(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, SAMPLE));
  return /^[\s\0\xef\xbb\xbf\xfe\xff]*[{/]/.test(start);
}

function sentence(text: string): string {
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** The named groups of a match, of which some may have matched nothing. */
function partsOf(text: string, pattern: RegExp): Partial<Record<string, string>> {
  return pattern.exec(text)?.groups ?? {};
}

function explainSyntax(line: string, cause: string, bytes: Uint8Array): string {
  const { kind = "", column = "1", text } = partsOf(cause, SYNTAX);
  const isOpen = kind.startsWith("unterminated") && !kind.includes("string");
  if (isOpen || !/\}[\s\0]*$/.test(String.fromCharCode(...bytes.subarray(-SAMPLE)))) {
    return `It ends before what is on line ${line} is closed. It may have been cut short, so copy or save it again.`;
  }
  const place = `line ${line}, column ${column}${text ? `, at ${text}` : ""}`;
  return `There is a typing mistake on ${place}. Look for a missing comma, colon, quote or bracket. ${REPAIR}`;
}

/** Whole sentences for the visitor. Anything but a refusal is thrown again. */
export function explain(error: unknown, file: Uint8Array | string): string {
  if (!(error instanceof TaluxError)) throw error;
  if (error instanceof LoadError) return sentence(error.message);
  if (isFor3d(error)) return "It has three dimensions. Open it in the testbed.";
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  if (isBinary(bytes)) return `${sentence(error.message)} Save a new snapshot, or choose another file.`;
  const { line, path, cause = "" } = partsOf(error.message, FAULT);
  if (cause.startsWith("empty")) return `It is empty. ${EXPECTED}`;
  if (!looksLikeJson(bytes)) return `It does not start with a brace, as a map or a scene file does. ${EXPECTED}`;
  if (cause.startsWith("not UTF")) return `Line ${line ?? 1} has a letter that cannot be read. Save the file as UTF-8.`;
  if (SYNTAX.test(cause)) return explainSyntax(line ?? "1", cause, bytes);
  if (path?.endsWith("version")) return `Its version is wrong: ${cause}. If a newer Talux saved it, open it there.`;
  const place = [line && `on line ${line}`, path && `at ${path}`].filter(Boolean).join(", ");
  return `${place ? `There is a mistake ${place}. ` : ""}${sentence(cause)} ${REPAIR}`;
}
