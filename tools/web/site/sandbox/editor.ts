// The map that is being worked on: its layers, and the edits that go into its history.

import type { Talux, World } from "talux";

import { explain } from "../faults";
import { download, notify } from "../page";
import { type Direction, History } from "./history";
import { Layer } from "./layer";
import { bareMap, bundledMap, mapFile } from "./maps";

/** As many as a map file may have. */
export const MAX_LAYERS = 16;

const fileOf = (worlds: readonly World[]) => mapFile(worlds.map((world) => world.toScene()));

export class Editor {
  /** From the front to the back. There are none until the first {@link sync}. */
  layers: Layer[] = [];
  readonly history = new History();

  #current = 0;
  /** Whether this is the bundled map, with no edit. */
  #untouched = true;
  /** A stored map that would not open. The bundled one stands in for it, but it keeps its place in the history. */
  #unreadable: string | undefined;

  constructor(private readonly talux: Talux) {}

  /** The index of the layer that is worked in. */
  get current(): number {
    return this.#current;
  }

  set current(index: number) {
    this.#current = Math.max(Math.min(index, this.layers.length - 1), 0);
  }

  get layer(): Layer {
    return this.layers[this.#current];
  }

  file(): string {
    return fileOf(this.layers.map(({ world }) => world));
  }

  /** Loads the stored map, if there is none yet or another tab has edited it. Call it before any edit. */
  sync(): void {
    if (this.layers.length > 0 && !this.history.isStale()) return;
    const unkept = this.history.isKept ? undefined : this.#present();
    this.#restore(this.history.load());
    if (unkept !== undefined) this.history.record({ edit: "the other tab's map", layer: this.current, map: unkept });
  }

  /** Makes a change that can be undone. If it throws, it must have changed nothing. */
  edit(name: string, change: () => void): void {
    const step = { edit: name, layer: this.current, map: this.#present() };
    change();
    this.history.record(step);
    this.#untouched = false;
    this.#unreadable = undefined;
    this.store();
  }

  /** Puts another map in place of this one, or throws a `TaluxError`. Returns whether it is any different. */
  replace(name: string, file: string | Uint8Array): boolean {
    const worlds = this.talux.openMap(file);
    const differs = fileOf(worlds) !== this.#present();
    if (differs) this.edit(name, () => this.#show(worlds));
    else this.#show(worlds);
    return differs;
  }

  wipe(): boolean {
    return this.replace("the wipe", bareMap(this.layers.length));
  }

  /** Goes back to the bundled map. Returns whether that took another away. */
  reload(): boolean {
    if (this.#untouched) {
      this.#restore(undefined);
      return false;
    }
    const differs = this.replace("the reload", bundledMap());
    this.#untouched = true;
    this.store();
    return differs;
  }

  /** Adds bare ground behind the current layer and goes there, if there is room for it. */
  addLayer(): boolean {
    if (this.layers.length === MAX_LAYERS) return false;
    this.edit("adding a layer", () => {
      const [world] = this.talux.openMap(bareMap(1));
      this.layers = this.layers.toSpliced(this.current + 1, 0, new Layer(world));
      this.current++;
    });
    return true;
  }

  /** Deletes the current layer, unless it is the only one. */
  deleteLayer(): boolean {
    if (this.layers.length === 1) return false;
    this.edit("deleting a layer", () => {
      this.layer.world.free();
      this.layers = this.layers.toSpliced(this.current, 1);
      this.current--;
    });
    return true;
  }

  /** Undoes or redoes an edit. Returns whether there was one, and its map has opened. */
  travel(direction: Direction): boolean {
    const step = this.history.travel(direction, this.#present());
    if (!step) return false;
    this.#restore(step.map);
    this.current = step.layer;
    this.store();
    return this.#unreadable === undefined;
  }

  /** Stores the map, and has other tabs take it up. */
  store(): void {
    this.history.store(this.#toStore());
  }

  /** Stores where the blocks have got to. */
  keep(): void {
    this.history.keep(() => this.#toStore());
  }

  #present(): string {
    return this.#unreadable ?? this.file();
  }

  #toStore(): string | undefined {
    return this.#untouched ? undefined : this.#present();
  }

  #restore(stored: string | undefined): void {
    this.#untouched = stored === undefined;
    this.#unreadable = undefined;
    const file = stored ?? bundledMap();
    try {
      this.#show(this.talux.openMap(file));
    } catch (error) {
      const offer = { label: "Save it", accept: () => download("map.json", file) };
      notify(`Cannot open the map that this browser kept. ${explain(error, file)}`, { error: true, offer });
      this.#unreadable = file;
      this.#show(this.talux.openMap(bundledMap()));
    }
  }

  #show(worlds: readonly World[]): void {
    for (const { world } of this.layers) world.free();
    this.layers = worlds.map((world) => new Layer(world));
    this.current = this.#current;
  }
}
