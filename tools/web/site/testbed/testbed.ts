// The built-in scenes, and any that is dropped in, to watch, poke and rewind.

import { type Talux, TaluxError, type Vec2 } from "talux";
import type { WebGLRenderer } from "three";

import { LoadError } from "../faults";
import type { Input } from "../input";
import type { Mode, View } from "../mode";
import { clearNotice, download, element, notify } from "../page";
import type { Overlay } from "./legend";
import { type Entry, Library } from "./library";
import { Panel } from "./panel";
import { Plane } from "./plane/plane";
import type { Run } from "./run";
import type { Space } from "./space/space";
import type { Stage } from "./stage";

/** What `#testbed` opens. */
const FIRST_SCENE = "stack";

export class Testbed implements Mode {
  readonly viewport: View = {
    resize: (...size) => {
      this.#size = size;
      for (const stage of [this.plane, this.space]) stage?.viewport.resize(...size);
    },
    drag: (...motion) => this.#stage.viewport.drag(...motion),
    zoom: (...change) => this.#stage.viewport.zoom(...change),
  };
  readonly frame = element("#frame");
  // prettier-ignore
  readonly keys = {
    w: "up", a: "left", s: "down", d: "right", e: "jump",
    arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right",
    " ": "pause", ".": "step", ",": "step-back", r: "rewind", y: "restart", f: "frame",
    "[": "previous-scene", "]": "next-scene", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
    1: "overlay:contacts", 2: "overlay:bounds", 3: "overlay:colors", 4: "overlay:sleep", h: "help", "?": "help",
  };

  readonly plane: Plane;
  /** It is fetched, with the engine for it, when the first 3D scene is opened. */
  space: Space | undefined;
  paused = false;
  readonly overlays = new Set<Overlay>();

  readonly #panel = new Panel();
  readonly #library: Library;
  #stage: Stage;
  #scene: Entry | undefined;
  #loading: Promise<Space> | undefined;
  #size: Parameters<View["resize"]> | undefined;

  constructor(
    talux: Talux,
    private readonly renderer: WebGLRenderer,
    private readonly input: Input,
  ) {
    this.#library = new Library(talux, async () => (await this.#loadSpace()).talux);
    this.#stage = this.plane = new Plane(talux, renderer, input);
  }

  get run(): Run {
    return this.#stage.run;
  }

  enter(name: string): void {
    let scene = this.#scene ?? this.#library.find(FIRST_SCENE);
    try {
      if (name !== "testbed") scene = this.#library.find(name);
    } catch (error) {
      this.#refuse(error);
      return;
    }
    const stage = scene.dimensions === 2 ? this.plane : this.space;
    if (!stage) return void this.#enterOnceLoaded(name, scene);
    if (scene !== this.#scene) this.#start(scene, stage);
    this.#panel.showScene(scene, this.#library.menu(), stage);
    this.#panel.showSpeed(undefined);
    if (name !== scene.address) location.replace(`${location.href.split("#")[0]}#${scene.address}`);
  }

  async open(bytes: Uint8Array, name: string): Promise<void> {
    const { address } = await this.#library.add(bytes, name);
    location.hash = address;
    this.enter(address);
  }

  advance(seconds: number, deadline: number): void {
    const { run, input } = this;
    const rewinding = input.isActive("rewind");
    if (rewinding || !this.paused) {
      const lost = run.clock.advance(seconds, run.world.dt, deadline, () => this.#step(rewinding));
      if (!rewinding) run.pace.record(seconds, lost);
    } else {
      // All but due for the next step, so that the picture is of the last one, and goes on from there.
      run.clock.fraction = 0.999;
    }
    this.#stage.moveView(seconds);
    if (this.paused && !rewinding) input.settle();
    this.#panel.showSpeed(rewinding || this.paused ? undefined : run.pace.speed);
    this.#panel.update(run, seconds, rewinding);
  }

  draw(): void {
    this.#stage.draw(this.overlays);
  }

  grab(pixel: Vec2): boolean {
    return this.#stage.grab(pixel);
  }

  act(action: string): void {
    const [verb, argument] = action.split(":");
    const scene = this.#scene;
    if (!scene) return;
    switch (verb) {
      case "pause":
        this.paused = !this.paused;
        break;
      case "step":
      case "step-back":
        this.paused = true;
        this.#step(verb === "step-back");
        break;
      case "restart":
        this.#start(scene, this.#stage);
        break;
      case "frame":
        this.#stage.frame();
        break;
      case "next-scene":
      case "previous-scene":
        location.hash = this.#library.neighbour(scene, verb === "next-scene" ? 1 : -1).address;
        break;
      case "overlay":
        if (!this.#stage.overlays.includes(argument as Overlay)) break;
        if (!this.overlays.delete(argument as Overlay)) this.overlays.add(argument as Overlay);
        break;
      case "snapshot":
        clearNotice();
        download(`${scene.address}-${this.run.world.steps()}.talux`, this.run.snapshot());
        break;
      case "jump":
        this.run.steered ||= scene.dimensions === 3 && this.run.steerable?.kind === "character";
        break;
      case "left":
      case "right":
      case "up":
      case "down":
        this.run.steered = this.#stage.following = this.run.steerable !== undefined;
        break;
    }
    this.#panel.showSwitches(this.paused, this.overlays);
  }

  /** Goes back to the scene that was open, and says why. */
  #refuse(error: unknown): void {
    if (!(error instanceof TaluxError)) throw error;
    this.enter("testbed");
    notify(`Cannot open this address: ${error.message}`, { error: true });
  }

  #loadSpace(): Promise<Space> {
    const load = async () => {
      const { Space } = await import("./space/space");
      this.space = await Space.load(this.renderer, this.input);
      if (this.#size) this.space.viewport.resize(...this.#size);
      return this.space;
    };
    return (this.#loading ??= load().catch((cause: unknown) => {
      this.#loading = undefined;
      throw new LoadError("the 3D engine could not be fetched. Check the connection, and reload the page.", { cause });
    }));
  }

  async #enterOnceLoaded(name: string, scene: Entry): Promise<void> {
    this.#panel.showLoading(scene, this.#library.menu());
    const isStillWanted = () => location.hash === `#${name}`;
    try {
      await this.#loadSpace();
      if (isStillWanted()) this.enter(name);
    } catch (error) {
      if (isStillWanted()) this.#refuse(error);
    }
  }

  /** A page that is paused stays so, to step through the start. */
  #start(scene: Entry, stage: Stage): void {
    stage.start(scene);
    if (stage !== this.#stage) this.#stage.start(undefined);
    [this.#scene, this.#stage] = [scene, stage];
    for (const overlay of this.overlays) if (!stage.overlays.includes(overlay)) this.overlays.delete(overlay);
    clearNotice();
    this.#panel.showSwitches(this.paused, this.overlays);
  }

  #step(backwards: boolean): void {
    const { run, input } = this;
    const controls = this.#stage.takeControls();
    if (backwards) {
      run.timeline.back();
      // The hand of an earlier drag may be back in the world, and this pointer is not its.
      if (input.gesture === "hold") input.gesture = undefined;
    } else {
      this.#panel.recordStep(run.forward(controls));
    }
    input.settle();
    run.read();
  }
}
