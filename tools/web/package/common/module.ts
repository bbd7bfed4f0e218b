// Loading the WebAssembly module, and calling into it.

import { TaluxError } from "./error.js";
import { Decoder, Encoder } from "./wire.js";

type Export = (...addresses: number[]) => number;
type Kind = "world" | "checkpoint" | "replay";

const encoder = new Encoder();

/** @internal */
export class Module {
  readonly #exports: Record<string, Export>;
  readonly #decoder: Decoder;

  constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports as Record<string, Export>;
    this.#decoder = new Decoder(exports.memory as WebAssembly.Memory);
  }

  /** Calls an export with its arguments, and the things in the module's memory that it works on. */
  call(name: string, args: readonly unknown[], first?: Handle, second?: Handle): unknown {
    const [a, b] = [first?.addressIn(this) ?? 0, second?.addressIn(this) ?? 0];
    if (args.length > 0) {
      const bytes = encoder.encode(args);
      // WebAssembly returns an address as a signed number.
      const address = this.#exports.input(bytes.length) >>> 0;
      if (address === 0) throw new TaluxError(`there is no memory for ${bytes.length} bytes of input`);
      this.#decoder.memory().set(bytes, address);
    }
    return this.#decoder.decode(this.#exports[name](a, b) >>> 0);
  }

  free(kind: Kind, address: number): void {
    this.#exports[`free_${kind}`](address);
  }
}

/** @internal Something that lives in a module's memory until it is freed. */
export class Handle {
  #address: number | undefined;

  constructor(
    readonly module: Module,
    private readonly kind: Kind,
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

/**
 * The `URL` of a module, its bytes, or a compiled `WebAssembly.Module`. Only the DOM library names two of those types, and
 * the package's declarations do without it.
 */
export type Source = object;

/** @internal */
export async function instantiate(source: Source): Promise<Module> {
  if (source instanceof URL) source = await download(source);
  const compiled = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source as BufferSource);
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
