// A stack of independent worlds to drop blocks in.

import type { Talux, Vec2 } from "talux";
import type { WebGLRenderer } from "three";

import { type Box, contains, grown } from "../box";
import { ease } from "../clock";
import { isBinary } from "../faults";
import { frameOf } from "../framing";
import { findGrab, REACH } from "../hand";
import type { Input } from "../input";
import type { Mode } from "../mode";
import { clearNotice, closeDrawer, download, element, notify } from "../page";
import { Viewport } from "../viewport";
import { Editor } from "./editor";
import type { Direction } from "./history";
import type { Layer } from "./layer";
import { block, MATERIAL_NAMES, type MaterialName } from "./materials";
import { Panel } from "./panel";
import { type Spot, spotToDrop, spotToSetDown } from "./placing";
import { keepSettings, keptSettings, type Tool } from "./settings";
import { Stage } from "./stage";
import { KEYS } from "./storage";

const SECONDS_BETWEEN_KEEPS = 5;
/** How fast the camera glides to another layer, per second. */
const GLIDE_RATE = 9;
/** What a wide screen shows at first, and an upright one, on which all of that would be tiny. */
const HOME: Record<"wide" | "upright", Box> = { wide: [-20.5, -5.5, 20.5, 16.5], upright: [-19, -4, 6, 16] };
/** The ground is this share of the screen from its bottom, and at least this many pixels above the buttons. */
const GROUND = { share: 0.25, pixels: 24 };
/** A layer whose blocks are all elsewhere is shown with this many metres around it. */
const MARGIN = 6;

export class Sandbox implements Mode {
  readonly viewport = new Viewport(3, 70);
  readonly frame = element("canvas");
  // prettier-ignore
  readonly keys = {
    w: "up", a: "left", s: "down", d: "right",
    arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right",
    1: "tool:drop", 2: "tool:set-down", 3: "tool:remove", p: "next-material", o: "previous-material",
    "+": "next-layer", "=": "next-layer", "-": "previous-layer", _: "previous-layer", n: "add-layer",
    u: "undo", "ctrl+z": "undo", "ctrl+shift+z": "redo", "ctrl+y": "redo",
    r: "wipe", y: "reload", f: "reset-view", h: "help", "?": "help",
  };

  readonly #editor: Editor;
  readonly #panel: Panel;
  readonly #stage: Stage;
  #tool: Tool;
  #material: MaterialName;
  #isShown = false;
  #isCarrying = false;
  /** Where the camera is among the layers, on its way to the current one. */
  #focus = 0;
  #sinceKept = 0;

  constructor(
    talux: Talux,
    renderer: WebGLRenderer,
    private readonly input: Input,
  ) {
    const { tool, material, custom } = keptSettings();
    [this.#tool, this.#material] = [tool, material];
    this.#editor = new Editor(talux);
    this.#panel = new Panel(custom, () => this.#changed());
    this.#stage = new Stage(renderer);
    addEventListener("pagehide", () => this.#editor.keep());
    addEventListener("storage", ({ key }) => {
      if (key === KEYS.history && !document.hidden) this.#sync();
    });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#editor.keep() : this.#sync()));
  }

  /** From the front to the back. */
  get layers(): readonly Layer[] {
    return this.#editor.layers;
  }

  enter(): void {
    document.title = "Talux sandbox";
    this.#isShown = true;
    const isFirst = this.layers.length === 0;
    this.#editor.sync();
    if (isFirst) {
      this.#editor.current = keptSettings().layer;
      this.#focus = this.#editor.current;
      this.#resetView();
    }
    this.#showState();
  }

  leave(): void {
    this.#isShown = false;
  }

  advance(seconds: number, deadline: number): void {
    const { current } = this.#editor;
    const pixel = this.input.holding();
    const pointer = pixel && this.viewport.toWorld(pixel);
    this.viewport.steer(this.input, seconds);
    this.input.settle();
    this.#focus += (current - this.#focus) * ease(seconds, GLIDE_RATE);
    this.layers.forEach((layer, index) => layer.advance(seconds, deadline, index === current ? pointer : undefined));

    // Other tabs have seen only the start of the drag.
    if (this.#isCarrying && !pointer && !this.#editor.history.isStale()) this.#editor.store();
    this.#isCarrying &&= pointer !== undefined;
    this.#sinceKept += seconds;
    if (this.#sinceKept < SECONDS_BETWEEN_KEEPS) return;
    this.#sinceKept = 0;
    this.#editor.keep();
    this.#showState();
  }

  draw(): void {
    const { pointer, gesture } = this.input;
    const spot = pointer && (gesture ?? "tap") === "tap" ? this.#spot(this.viewport.toWorld(pointer)) : undefined;
    this.#stage.draw(this.layers, this.#focus, this.viewport, spot && { ...spot, look: this.#material });
  }

  open(bytes: Uint8Array, name: string): void {
    if (isBinary(bytes)) {
      notify(`Cannot open ${name}. It is not a map. If it is a snapshot, open it in the testbed.`, { error: true });
      return;
    }
    this.#sync();
    this.#editor.replace(`opening ${name}`, bytes);
    notify(`Opened ${name}.`);
    this.#resetView();
    this.#changed();
  }

  grab(pixel: Vec2): boolean {
    const point = this.viewport.toWorld(pixel);
    this.#sync();
    const { layer } = this.#editor;
    const found = findGrab(layer.world, point, REACH * this.viewport.metresPerPixel);
    if (!found) return false;
    this.#edit("moving a block", () => layer.grab(found));
    return (this.#isCarrying = true);
  }

  tap(pixel: Vec2, secondary: boolean): void {
    const point = this.viewport.toWorld(pixel);
    this.#sync();
    const { layer } = this.#editor;
    if (!secondary) this.#panel.usedTools.add(this.#tool);
    if (secondary || this.#tool === "remove") {
      const found = findGrab(layer.world, point, REACH * this.viewport.metresPerPixel);
      if (found) this.#edit("removing a block", () => layer.remove(found.body));
      return;
    }
    const spot = this.#spot(point);
    const body = block(this.#material, point, [1, 1], this.#panel.physics(this.#material));
    if (spot) this.#edit("adding a block", () => layer.add({ ...body, position: spot.position, angle: spot.angle }));
    else notify("There is no room for a block there.");
  }

  act(action: string): void {
    const [verb, argument] = action.split(":");
    const editor = this.#editor;
    this.#sync();
    switch (verb) {
      case "tool":
        this.#tool = argument as Tool;
        break;
      case "material":
        this.#material = argument as MaterialName;
        break;
      case "next-material":
      case "previous-material": {
        const index = MATERIAL_NAMES.indexOf(this.#material) + (verb === "next-material" ? 1 : -1);
        this.#material = MATERIAL_NAMES.at(index % MATERIAL_NAMES.length) ?? this.#material;
        break;
      }
      case "next-layer":
      case "previous-layer":
        editor.current += verb === "next-layer" ? 1 : -1;
        break;
      case "add-layer":
        notify(editor.addLayer() ? `Added layer ${editor.current + 1}.` : "A map can have no more layers.");
        break;
      case "delete-layer":
        notify(editor.deleteLayer() ? "Deleted the layer. Undo brings it back." : "A map needs one layer.");
        break;
      case "wipe":
        notify(editor.wipe() ? "Wiped back to bare ground. Undo brings it back." : "There is nothing to wipe.");
        break;
      case "reload":
        notify(`Reloaded the bundled map.${editor.reload() ? " Undo brings yours back." : ""}`);
        this.#resetView();
        break;
      case "undo":
      case "redo":
        this.#travel(verb);
        break;
      case "reset-view":
        this.#resetView();
        break;
      case "save":
        clearNotice();
        download("map.json", editor.file());
        break;
      case "save-layer":
        clearNotice();
        download(`layer-${editor.current + 1}.json`, editor.layer.world.toScene());
        break;
    }
    this.#changed();
  }

  /** Where a click at this point would put a block. */
  #spot(point: Vec2): Spot | undefined {
    if (this.#tool === "remove") return undefined;
    return (this.#tool === "drop" ? spotToDrop : spotToSetDown)(this.#editor.layer.world, point);
  }

  #edit(name: string, change: () => void): void {
    this.#editor.edit(name, change);
    clearNotice();
    this.#showState();
  }

  #travel(direction: Direction): void {
    const edit = this.#editor.history.next(direction);
    if (edit === undefined) notify(`There is nothing to ${direction}.`);
    else if (this.#editor.travel(direction)) notify(`${direction === "undo" ? "Undid" : "Redid"} ${edit}.`);
  }

  #sync(): void {
    if (!this.#isShown || !this.#editor.history.isStale()) return;
    notify("This is the newer map from another tab.");
    this.#editor.sync();
    this.#showState();
  }

  #resetView(): void {
    closeDrawer();
    const { viewport } = this;
    const home = viewport.width > viewport.height ? HOME.wide : HOME.upright;
    const blocks = this.#editor.layer.blockPositions();
    if (blocks.length > 0 && !blocks.some((position) => contains(home, [...position, ...position]))) {
      viewport.fit(grown(frameOf(this.#editor.layer.world), MARGIN));
      return;
    }
    viewport.fit(home);
    const buttons = element("#dock").getBoundingClientRect().top;
    const ground = Math.min((1 - GROUND.share) * viewport.height, buttons - GROUND.pixels);
    viewport.drag(0, ground - viewport.toPixels([0, 0])[1]);
  }

  /** Call it after the visitor may have changed a setting. */
  #changed(): void {
    const custom = this.#panel.physics("custom");
    keepSettings({ tool: this.#tool, material: this.#material, custom, layer: this.#editor.current });
    this.#showState();
  }

  #showState(): void {
    this.#panel.showChoices(this.#tool, this.#material);
    this.#panel.showMap(this.#editor);
  }
}
