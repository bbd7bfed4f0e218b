// A stack of independent worlds to drop blocks in.

import { type Talux, TaluxError, type Vec2 } from "talux";
import type { WebGLRenderer } from "three";

import { ease } from "../clock";
import { REACH } from "../hand";
import type { Input } from "../input";
import type { Mode } from "../mode";
import { download, notify } from "../page";
import { Viewport } from "../viewport";
import { Layer } from "./layer";
import { bareMap, bundledMap, keepMap, keptMap, mapFile } from "./maps";
import { block, MATERIAL_NAMES, type MaterialName } from "./materials";
import { Panel } from "./panel";
import { Stage } from "./stage";

const SECONDS_BETWEEN_KEEPS = 5;
/** How fast the camera glides to another layer, per second. */
const GLIDE_RATE = 9;

type Origin = "bundled" | "bare" | "own";

export class Sandbox implements Mode {
  readonly viewport = new Viewport(3, 70);
  // prettier-ignore
  readonly keys = {
    w: "up", a: "left", s: "down", d: "right",
    arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right",
    p: "next-material", o: "previous-material",
    "+": "next-layer", "=": "next-layer", "-": "previous-layer", _: "previous-layer",
    r: "wipe", y: "reload", u: "undo", h: "help", "?": "help",
  };

  /** From the front to the back. */
  layers: Layer[] = [];
  current = 0;
  material: MaterialName = "stone";

  readonly #panel = new Panel();
  readonly #stage: Stage;
  /** Where the camera is among the layers, on its way to the current one. */
  #focus = 0;
  /** Where the map came from. Any change makes it the visitor's own. */
  #origin: Origin = "bundled";
  #sinceKept = 0;
  #warnedOfStorage = false;
  /** The map before it was last replaced. */
  #replaced: string | undefined;

  constructor(
    private readonly talux: Talux,
    renderer: WebGLRenderer,
    private readonly input: Input,
  ) {
    this.#stage = new Stage(renderer);
    addEventListener("pagehide", () => this.#keep());
    document.addEventListener("visibilitychange", () => this.#keep());
  }

  enter(): void {
    document.title = "Talux sandbox";
    if (this.layers.length > 0) return;
    const kept = keptMap();
    try {
      this.#load(kept ?? bundledMap());
      if (kept !== undefined) this.#origin = "own";
    } catch (error) {
      if (!(error instanceof TaluxError)) throw error;
      notify(`Cannot open the map from your last visit: ${error.message}`, { error: true });
      this.#load(bundledMap());
    }
    this.#resetView();
  }

  advance(seconds: number, deadline: number): void {
    this.viewport.steer(this.input, seconds);
    this.input.settle();
    this.#focus += (this.current - this.#focus) * ease(seconds, GLIDE_RATE);
    this.layers.forEach((layer, index) =>
      layer.advance(seconds, deadline, index === this.current ? this.input.holding() : undefined),
    );
    this.#sinceKept += seconds;
    if (this.#sinceKept > SECONDS_BETWEEN_KEEPS) this.#keep();
  }

  draw(): void {
    const { pointer, gesture } = this.input;
    const cursor =
      pointer && (gesture ?? "tap") === "tap" ? { at: this.viewport.toWorld(pointer), look: this.material } : undefined;
    this.#stage.draw(this.layers, this.#focus, this.viewport, cursor);
  }

  open(bytes: Uint8Array, name: string): void {
    this.#replace(bytes, "own", `Opened ${name}.`);
  }

  grab(point: Vec2): boolean {
    const grabbed = this.layers[this.current].grab(point, REACH * this.viewport.metresPerPixel);
    if (grabbed) this.#origin = "own";
    return grabbed;
  }

  tap(point: Vec2, secondary: boolean): void {
    const layer = this.layers[this.current];
    if (!secondary) layer.add(block(this.material, point, [1, 1], this.#panel.physics(this.material)));
    else if (!layer.removeAt(point)) return;
    this.#origin = "own";
    this.#panel.hideHint();
  }

  act(action: string): void {
    const [verb, argument] = action.split(":");
    const cycle = (by: number) =>
      MATERIAL_NAMES.at((MATERIAL_NAMES.indexOf(this.material) + by) % MATERIAL_NAMES.length);
    switch (verb) {
      case "next-material":
      case "previous-material":
        this.material = cycle(verb === "next-material" ? 1 : -1) ?? this.material;
        break;
      case "material":
        this.material = argument as MaterialName;
        break;
      case "next-layer":
        this.current = Math.min(this.current + 1, this.layers.length - 1);
        break;
      case "previous-layer":
        this.current = Math.max(this.current - 1, 0);
        break;
      case "layer":
        this.current = Number(argument);
        break;
      case "wipe":
        this.#replace(bareMap(this.layers.length), "bare", "Wiped back to bare ground.");
        break;
      case "reload":
        this.#replace(bundledMap(), "bundled", "Reloaded the bundled map.");
        keepMap(undefined);
        this.#resetView();
        break;
      case "undo":
        if (this.#replaced !== undefined) this.#replace(this.#replaced, "own", "Brought back the map before.");
        break;
      case "save":
        download("map.json", this.#file());
        break;
      case "save-layer":
        download(`layer-${this.current + 1}.json`, this.layers[this.current].world.toScene());
        break;
    }
    this.#showState();
  }

  #file(): string {
    return mapFile(this.layers.map(({ world }) => world.toScene()));
  }

  #load(file: string | Uint8Array): void {
    const worlds = this.talux.openMap(file);
    for (const { world } of this.layers) world.free();
    this.layers = worlds.map((world) => new Layer(world));
    this.current = Math.min(this.current, this.layers.length - 1);
    this.#showState();
  }

  #replace(file: string | Uint8Array, origin: Origin, message: string): void {
    const before = this.#file();
    this.#load(file);
    // So a second wipe does not lose what the first took away.
    if (this.#origin === "own" || this.#replaced === undefined) this.#replaced = before;
    this.#origin = origin;
    notify(message, { undo: true });
  }

  #keep(): void {
    this.#sinceKept = 0;
    if (this.#origin === "bundled" || keepMap(this.#file()) || this.#warnedOfStorage) return;
    this.#warnedOfStorage = true;
    notify("This browser will not keep the map across a reload. Save it to a file.");
  }

  #resetView(): void {
    const { viewport } = this;
    // An upright screen shows the middle, since all of it would be tiny.
    const halfWidth = viewport.width > viewport.height ? 20.5 : 11;
    viewport.fit([-halfWidth, -5], [halfWidth, 17]);
    viewport.y = 0.52 * viewport.halfHeight;
  }

  #showState(): void {
    this.#panel.show(this.material, this.current, this.layers.length);
  }
}
