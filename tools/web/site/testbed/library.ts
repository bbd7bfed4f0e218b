// The scenes that the testbed can run: the built-in ones, and every file that has been opened on this page.

import { type BuiltInScene, type Talux, TaluxError } from "talux";

import { isBinary, isFor3d } from "../faults";

/** The built-in 3D scenes. The site's build writes them in, so that the menu does not need their module. */
declare const SCENES_3D: readonly BuiltInScene[];

/** These come first in the menu. The rest follow in the engine's order. */
// prettier-ignore
const FEATURED = [
  "stack", "car", "platformer", "machinery", "water", "jelly", "ragdolls", "boats", "bridge", "dominoes",
  ...SCENES_3D.map(({ name }) => name),
];
/** The address of the first file. Later ones add a number. */
const FILE = "file";

/** The engine of either dimensions. */
export interface Maker<World> {
  builtIn(name: string): World;
  open(file: string | Uint8Array): World;
}

export interface Entry {
  /** What follows the `#` in the page's address. */
  address: string;
  title: string;
  description: string;
  dimensions: 2 | 3;
  make<World>(talux: Maker<World>): World;
}

export class Library {
  readonly #builtIn: Entry[];
  /** The newest is first. */
  readonly #files: Entry[] = [];

  constructor(
    private readonly talux: Talux,
    private readonly load3d: () => Promise<Maker<{ free(): void }>>,
  ) {
    const rank = (name: string) => (FEATURED.includes(name) ? FEATURED.indexOf(name) : FEATURED.length);
    const entries = (scenes: readonly BuiltInScene[], dimensions: 2 | 3) =>
      scenes.map(({ name, description }): Entry => {
        return { address: name, title: name, description, dimensions, make: (engine) => engine.builtIn(name) };
      });
    this.#builtIn = [...entries(talux.scenes, 2), ...entries(SCENES_3D, 3)].sort(
      (a, b) => rank(a.title) - rank(b.title),
    );
  }

  /** Of files with one name it has the newest, though the others keep their addresses. */
  menu(): Entry[] {
    const isNewest = (entry: Entry) => this.#files.find(({ title }) => title === entry.title) === entry;
    return [...this.#files.filter(isNewest), ...this.#builtIn];
  }

  /** The scene at an address, or a `TaluxError`. */
  find(address: string): Entry {
    const found = [...this.#files, ...this.#builtIn].find((entry) => entry.address === address.toLowerCase());
    if (found) return found;
    if (address.startsWith(FILE)) throw new TaluxError("a file does not outlast the page, so open it again");
    // The engine's refusal names the nearest scene.
    this.talux.builtIn(address).free();
    throw new TaluxError("it names no scene");
  }

  /** The scene that is this many places further down the menu. */
  neighbour({ title }: Entry, by: number): Entry {
    const menu = this.menu();
    return menu[(menu.findIndex((entry) => entry.title === title) + by + menu.length) % menu.length];
  }

  /** Adds a scene file, a snapshot, or each layer of a sandbox map, and returns the first. */
  async add(bytes: Uint8Array, name: string): Promise<Entry> {
    const { files, dimensions } = await this.#scenesIn(bytes);
    const added = files.map((file, index): Entry => {
      const number = this.#files.length + index + 1;
      return {
        address: number === 1 ? FILE : `${FILE}-${number}`,
        title: files.length > 1 ? `${name}, layer ${index + 1}` : name,
        description: files.length > 1 ? "From your sandbox map, whose other layers are in the menu" : "From your file",
        dimensions,
        make: (engine) => engine.open(file),
      };
    });
    this.#files.unshift(...added);
    return added[0];
  }

  async #scenesIn(bytes: Uint8Array): Promise<{ files: (Uint8Array | string)[]; dimensions: 2 | 3 }> {
    try {
      this.talux.open(bytes).free();
      return { files: [bytes], dimensions: 2 };
    } catch (error) {
      if (isFor3d(error)) {
        (await this.load3d()).open(bytes).free();
        return { files: [bytes], dimensions: 3 };
      }
      if (isBinary(bytes) || !(error instanceof TaluxError)) throw error;
      try {
        const files = this.talux.openMap(bytes).map((world) => {
          const scene = world.toScene();
          world.free();
          return scene;
        });
        return { files, dimensions: 2 };
      } catch (mapError) {
        // A scene's fault is not worded as a map's, nor a map's as a scene's.
        throw /unknown key "layer/i.test(error.message) ? mapError : error;
      }
    }
  }
}
