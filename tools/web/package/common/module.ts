// Calls into the WebAssembly module. wasm/common/call.rs is the other half of the convention.

/** Why a call was refused. A refused call changes nothing. */
export class TaluxError extends Error {
  override readonly name = "TaluxError";
}

type Export = (...args: (number | bigint)[]) => number;

/** A number or an id goes to an export as it is. An array is a vector, and goes through the module's memory. */
export type Argument = number | bigint | readonly number[];

/** The room that each vector has there, in numbers, and how many vectors there is room for. */
const [MAX_PARTS, MAX_VECTORS] = [4, 4];

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A copy of what a call gave back, to be read from front to back. */
export class Reply {
  readonly #ids: BigUint64Array;
  #word = 0;
  #byte = 0;

  constructor(
    readonly numbers: Float64Array<ArrayBuffer>,
    private readonly data: Uint8Array<ArrayBuffer>,
  ) {
    this.#ids = new BigUint64Array(numbers.buffer);
  }

  number(): number {
    return this.numbers[this.#word++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  id(): bigint {
    return this.#ids[this.#word++];
  }

  bytes(): Uint8Array<ArrayBuffer> {
    const start = this.#byte;
    this.#byte += this.number();
    return this.data.subarray(start, this.#byte);
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  /** Reads the rest as records of one kind. */
  list<T>(read: (reply: this) => T): T[] {
    const records: T[] = [];
    while (this.#word < this.numbers.length) records.push(read(this));
    return records;
  }
}

export class Module {
  readonly #exports: Record<string, Export>;
  readonly #memory: WebAssembly.Memory;
  readonly #vectors: number;

  constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports as Record<string, Export>;
    this.#memory = exports.memory as WebAssembly.Memory;
    // WebAssembly returns an address as a signed number.
    this.#vectors = this.#exports.vectors() >>> 0;
  }

  /** Sets the text or the file that the next call reads. */
  input(data: string | Uint8Array): this {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const address = this.#exports.input(bytes.length) >>> 0;
    if (address === 0) throw new TaluxError(`there is no memory for ${bytes.length} bytes of input`);
    new Uint8Array(this.#memory.buffer, address, bytes.length).set(bytes);
    return this;
  }

  call(name: string, ...args: Argument[]): Reply {
    const scalars = args.filter((each) => typeof each !== "object");
    if (scalars.length < args.length) this.#write(args.filter((each) => typeof each === "object"));
    const address = this.#exports[name](...scalars) >>> 0;
    // Only now, since a call that grows the memory detaches the buffer that it had.
    const { buffer } = this.#memory;
    const [failed, words, wordCount, bytes, byteCount] = new Uint32Array(buffer, address, 5);
    const data = new Uint8Array(buffer, bytes, byteCount).slice();
    if (failed) throw new TaluxError(decoder.decode(data));
    return new Reply(new Float64Array(buffer, words, wordCount).slice(), data);
  }

  free(kind: "world" | "checkpoint", address: number): void {
    this.#exports[`free_${kind}`](address);
  }

  /** A part that is missing becomes NaN, which the engine refuses. */
  #write(vectors: (readonly number[])[]): void {
    const room = new Float64Array(this.#memory.buffer, this.#vectors, MAX_PARTS * MAX_VECTORS);
    vectors.forEach((vector, index) => {
      for (let part = 0; part < MAX_PARTS; part++) room[MAX_PARTS * index + part] = vector[part];
    });
  }
}

/** Something that lives in a module's memory until it is freed. */
export class Handle {
  #address: number | undefined;

  constructor(
    private readonly module: Module,
    private readonly kind: "world" | "checkpoint",
    address: number,
  ) {
    this.#address = address;
  }

  addressIn(module: Module): number {
    if (this.#address === undefined) throw new TaluxError(`the ${this.kind} has been freed`);
    if (module !== this.module) throw new TaluxError(`the ${this.kind} belongs to another call of load()`);
    return this.#address;
  }

  free(): void {
    if (this.#address !== undefined) this.module.free(this.kind, this.#address);
    this.#address = undefined;
  }
}

/** WebAssembly would round and wrap any other number without a word. */
export function checkCount(what: string, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** 32) return value;
  throw new TaluxError(`${what} is ${value}, but must be a whole number from 0 to ${2 ** 32 - 1}`);
}

/** A module, or where it is. */
export type Source = URL | BufferSource | WebAssembly.Module;

export async function instantiate(source: Source): Promise<Module> {
  if (source instanceof URL) source = await download(source);
  const compiled = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  return new Module(await WebAssembly.instantiate(compiled));
}

async function download(url: URL): Promise<BufferSource> {
  // Not an import, which a bundler would try to follow.
  if (url.protocol === "file:" && "process" in globalThis) {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}
