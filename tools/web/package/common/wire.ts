// Values as the bytes that cross to the module and back. wasm/common/call.rs is the other half of the convention.

import { holdsBits, toBits } from "./bits.js";
import { TaluxError } from "./error.js";
import { checkCamel } from "./spelling.js";

const [NOTHING, FALSE, TRUE, NUMBER, BITS, TEXT, BYTES, NUMBERS, IDS, LIST, RECORD, END, KEYS] = Array(13).keys();

/** The bytes of a tag and a length. */
const HEAD = 5;
/** No argument nests nearly as deep, so an object that does holds itself. */
const MAX_DEPTH = 16;
/** ASCII text up to this length is quicker to copy by hand than to hand to the platform. */
const SHORT_TEXT = 32;
/** The bytes that the encoder starts with, and the most that it keeps once a call is over. */
const ROOM = { first: 1 << 10, kept: 1 << 24 };

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder("utf-8", { ignoreBOM: true }) };

export const decodeText = (bytes: Uint8Array) => utf8.decoder.decode(bytes);

export function isTypedArray(value: object): value is ArrayLike<number> {
  return ArrayBuffer.isView(value) && "length" in value;
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new TaluxError(`an argument nests more than ${MAX_DEPTH} deep, or holds itself`);
}

export class Encoder {
  #bytes = new Uint8Array(ROOM.first);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  /** The result holds until the next call. */
  encode(values: readonly unknown[]): Uint8Array {
    this.#length = 0;
    for (const value of values) this.#value(value, 0);
    const bytes = this.#bytes.subarray(0, this.#length);
    if (this.#length > ROOM.kept) this.#replace(new Uint8Array(ROOM.first));
    return bytes;
  }

  #replace(bytes: Uint8Array<ArrayBuffer>): void {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
  }

  /** Adds a value of this many bytes, and gives where they go. */
  #open(tag: number, length: number): number {
    const start = this.#length + HEAD;
    this.#length = start + length;
    if (this.#length > this.#bytes.length) {
      const larger = new Uint8Array(Math.max(this.#length, 2 * this.#bytes.length));
      larger.set(this.#bytes);
      this.#replace(larger);
    }
    this.#bytes[start - HEAD] = tag;
    this.#view.setUint32(start - HEAD + 1, length, true);
    return start;
  }

  #value(value: unknown, depth: number): void {
    if (typeof value === "number") this.#numbers(NUMBER, [value]);
    else if (typeof value === "bigint") this.#ids(BITS, [value]);
    else if (typeof value === "string") this.#text(value);
    else if (typeof value === "boolean") this.#open(value ? TRUE : FALSE, 0);
    else if (value === undefined || value === null) this.#open(NOTHING, 0);
    else if (typeof value !== "object") throw new TaluxError(`an argument holds a ${typeof value}`);
    else if (Array.isArray(value)) this.#array(value, depth);
    else if (value instanceof Uint8Array) this.#raw(BYTES, value);
    else if (value instanceof BigUint64Array) this.#raw(IDS, value);
    else if (value instanceof Float64Array) this.#raw(NUMBERS, value);
    else if (isTypedArray(value)) this.#array(Array.from(value), depth);
    else this.#record(value as Record<string, unknown>, depth);
  }

  #array(items: unknown[], depth: number): void {
    if (items.every((item) => typeof item === "number")) this.#numbers(NUMBERS, items);
    else if (items.every((item) => typeof item === "bigint")) this.#ids(IDS, items);
    else this.#list(items, depth);
  }

  #list(items: unknown[], depth: number): void {
    checkDepth(depth);
    const start = this.#open(LIST, 0);
    for (const item of items) this.#value(item, depth + 1);
    this.#close(start);
  }

  #record(record: Record<string, unknown>, depth: number): void {
    checkDepth(depth);
    const start = this.#open(RECORD, 0);
    for (const key of Object.keys(record)) {
      const field = record[key];
      if (field === undefined) continue;
      checkCamel(key);
      this.#text(key);
      this.#value(holdsBits(key) ? toBits(key, field) : field, depth + 1);
    }
    this.#close(start);
  }

  #close(start: number): void {
    this.#view.setUint32(start - HEAD + 1, this.#length - start, true);
  }

  #numbers(tag: number, numbers: readonly number[]): void {
    const start = this.#open(tag, 8 * numbers.length);
    for (let index = 0; index < numbers.length; index++) this.#view.setFloat64(start + 8 * index, numbers[index], true);
  }

  #ids(tag: number, ids: readonly bigint[]): void {
    const start = this.#open(tag, 8 * ids.length);
    for (let index = 0; index < ids.length; index++) this.#view.setBigUint64(start + 8 * index, ids[index], true);
  }

  #text(text: string): void {
    if (text.length > SHORT_TEXT || /[^ -~]/.test(text)) {
      this.#raw(TEXT, utf8.encoder.encode(text));
      return;
    }
    const start = this.#open(TEXT, text.length);
    for (let index = 0; index < text.length; index++) this.#bytes[start + index] = text.charCodeAt(index);
  }

  #raw(tag: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const start = this.#open(tag, byteLength);
    this.#bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start);
  }
}

export class Decoder {
  readonly #memory: { readonly buffer: ArrayBuffer };
  /** The keys of records, by the address and the length of their text, which is constant. */
  readonly #keys = new Map<number, { length: number; names: string[] }>();
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  #at = 0;

  constructor(memory: { readonly buffer: ArrayBuffer }) {
    this.#memory = memory;
  }

  /** The module's memory as it is now. Growing it empties the views of it. */
  memory(): Uint8Array {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.#memory.buffer);
      this.#view = new DataView(this.#memory.buffer);
    }
    return this.#bytes;
  }

  /** Copies out the value at this address, or throws the refusal that is there. */
  decode(address: number): unknown {
    this.memory();
    this.#at = address;
    return this.#value();
  }

  #value(): unknown {
    switch (this.#bytes[this.#at++]) {
      case NOTHING:
        return undefined;
      case FALSE:
        return false;
      case TRUE:
        return true;
      case NUMBER:
        return this.#view.getFloat64(this.#skip(8), true);
      case BITS:
        return this.#view.getBigUint64(this.#skip(8), true);
      case TEXT:
        return this.#text();
      case BYTES:
        return this.#sized().slice();
      case NUMBERS:
        return new Float64Array(this.#sized().slice().buffer);
      case LIST:
        return this.#list();
      case RECORD:
        return this.#record();
      default:
        throw new TaluxError(this.#text());
    }
  }

  /** Passes over some bytes, and gives where they start. */
  #skip(length: number): number {
    this.#at += length;
    return this.#at - length;
  }

  #count(): number {
    return this.#view.getUint32(this.#skip(4), true);
  }

  #sized(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(this.#skip(this.#count()), this.#at);
  }

  #text(): string {
    const start = this.#skip(this.#count());
    let text = "";
    for (let at = start; at < this.#at; at++) {
      if (text.length > SHORT_TEXT || this.#bytes[at] > 0x7f) return decodeText(this.#bytes.subarray(start, this.#at));
      text += String.fromCharCode(this.#bytes[at]);
    }
    return text;
  }

  #list(): unknown[] {
    const items = [];
    while (this.#bytes[this.#at] !== END) items.push(this.#value());
    this.#at++;
    return items;
  }

  #record(): object {
    const record: Record<string, unknown> = {};
    while (this.#bytes[this.#at++] === KEYS) {
      for (const key of this.#names(this.#count(), this.#count())) record[key] = this.#value();
    }
    return record;
  }

  #names(address: number, length: number): string[] {
    let keys = this.#keys.get(address);
    if (keys?.length !== length) {
      keys = { length, names: decodeText(this.#bytes.subarray(address, address + length)).split(" ") };
      this.#keys.set(address, keys);
    }
    return keys.names;
  }
}
