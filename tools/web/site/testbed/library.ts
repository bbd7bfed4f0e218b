// The scenes that the testbed can run: the built-in ones, and every file that has been opened on this page.

import { type Talux, TaluxError, type World } from "talux";

import { isBinary } from "../faults";

/** These come first in the menu. The rest follow in the engine's order. */
// prettier-ignore
const FEATURED = [
  "stack", "car", "platformer", "machinery", "water", "jelly", "ragdolls", "boats", "bridge", "dominoes",
];
/** The address of the first file. Later ones add a number. */
const FILE = "file";

export interface Entry {
  /** What follows the `#` in the page's address. */
  address: string;
  title: string;
  description: string;
  make(): World;
}

export class Library {
  readonly #builtIn: Entry[];
  /** The newest is first. */
  readonly #files: Entry[] = [];

  constructor(private readonly talux: Talux) {
    const rank = (name: string) => (FEATURED.includes(name) ? FEATURED.indexOf(name) : FEATURED.length);
    this.#builtIn = talux.scenes
      .toSorted((a, b) => rank(a.name) - rank(b.name))
      .map(({ name, description }) => ({ address: name, title: name, description, make: () => talux.builtIn(name) }));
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
  add(bytes: Uint8Array, name: string): Entry {
    const files = this.#scenesIn(bytes);
    const added = files.map((file, index): Entry => {
      const number = this.#files.length + index + 1;
      return {
        address: number === 1 ? FILE : `${FILE}-${number}`,
        title: files.length > 1 ? `${name}, layer ${index + 1}` : name,
        description: files.length > 1 ? "From your sandbox map, whose other layers are in the menu" : "From your file",
        make: () => this.talux.open(file),
      };
    });
    this.#files.unshift(...added);
    return added[0];
  }

  #scenesIn(bytes: Uint8Array): (Uint8Array | string)[] {
    try {
      this.talux.open(bytes).free();
      return [bytes];
    } catch (error) {
      if (isBinary(bytes) || !(error instanceof TaluxError)) throw error;
      try {
        return this.talux.openMap(bytes).map((world) => {
          const scene = world.toScene();
          world.free();
          return scene;
        });
      } catch (mapError) {
        // A scene's fault is not worded as a map's, nor a map's as a scene's.
        throw /unknown key "layer/i.test(error.message) ? mapError : error;
      }
    }
  }
}
