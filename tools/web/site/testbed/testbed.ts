// The built-in scenes, and any that is dropped in, to watch, poke and rewind.

import { slotOf, type Talux, TaluxError, type Vec2, type World } from "talux";
import type { WebGLRenderer } from "three";

import { ease } from "../clock";
import { findGrab, type Grab, REACH } from "../hand";
import type { Input } from "../input";
import type { Mode } from "../mode";
import { download, notify } from "../page";
import { Viewport } from "../viewport";
import type { Controls } from "./controls";
import { frame } from "./framing";
import { Panel } from "./panel";
import { type Overlay, Picture } from "./picture";
import { Run } from "./run";

/** What `#testbed` opens. */
const FIRST_SCENE = "stack";
/** The address of a scene that came from a file. */
const FILE = "file";
/** How fast the view catches up with a car or a character, per second. */
const FOLLOW_RATE = 4;
/** Half the height of the view that follows one, in metres. */
const FOLLOW_ZOOM = { car: 6, character: 11 };

export class Testbed implements Mode {
  readonly viewport = new Viewport(0.5, 20_000);
  // prettier-ignore
  readonly keys = {
    w: "up", a: "left", s: "down", d: "right",
    arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right",
    " ": "pause", ".": "step", ",": "step-back", r: "rewind", y: "restart", f: "frame",
    "[": "previous-scene", "]": "next-scene", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
    1: "overlay:contacts", 2: "overlay:bounds", 3: "overlay:colors", 4: "overlay:sleep", h: "help", "?": "help",
  };

  run: Run;
  paused = false;
  readonly overlays = new Set<Overlay>();

  readonly #panel: Panel;
  readonly #picture: Picture;
  #name = "";
  /** Makes the present scene's world again. */
  #make = () => this.talux.createWorld();
  /** What the pointer has taken hold of, until the next step joins them. */
  #grab: Grab | undefined;
  /** The view follows a car or a character until it is dragged away. */
  #following = false;

  constructor(
    private readonly talux: Talux,
    renderer: WebGLRenderer,
    private readonly input: Input,
  ) {
    this.#panel = new Panel(talux.scenes);
    this.#picture = new Picture(renderer, this.viewport);
    this.run = new Run(this.#make());
  }

  enter(name: string): void {
    const wanted = name === "testbed" ? this.#name || FIRST_SCENE : name.toLowerCase();
    if (wanted !== this.#name) {
      try {
        this.#start(wanted, () => this.talux.builtIn(wanted));
      } catch (error) {
        if (!(error instanceof TaluxError)) throw error;
        const cause = wanted === FILE ? "a file does not outlast the page; drop it in again" : error.message;
        notify(`Cannot open this address: ${cause}`, { error: true });
        this.enter("testbed");
        return;
      }
    }
    this.#panel.showScene(this.#name, this.run.steerable?.kind);
    if (name !== this.#name) location.replace(`${location.href.split("#")[0]}#${this.#name}`);
  }

  open(bytes: Uint8Array, name: string): void {
    this.#start(FILE, () => this.talux.open(bytes));
    this.#panel.nameFile(name);
    this.#panel.showScene(FILE, this.run.steerable?.kind);
    location.hash = FILE;
  }

  advance(seconds: number, deadline: number): void {
    const { run, input } = this;
    const rewinding = input.isActive("rewind");
    if (!run.steerable) this.viewport.steer(input, seconds);
    else this.#follow(slotOf(run.steerable.body), seconds);
    if (rewinding || !this.paused) {
      run.clock.advance(seconds, run.world.dt, deadline, () => this.#step(rewinding));
    } else {
      // All but due for the next step, so that the picture is of the last one, and goes on from there.
      run.clock.fraction = 0.999;
      input.settle();
    }
    this.#panel.update(run, seconds, rewinding);
  }

  draw(): void {
    this.#picture.draw(this.run, this.overlays);
  }

  grab(point: Vec2): boolean {
    this.#grab = findGrab(this.run.world, point, REACH * this.viewport.metresPerPixel);
    return this.#grab !== undefined;
  }

  act(action: string): void {
    const [verb, argument] = action.split(":");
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
        this.#start(this.#name, this.#make);
        break;
      case "frame":
        this.#following = false;
        frame(this.run.world, this.viewport);
        break;
      case "next-scene":
      case "previous-scene":
        location.hash = this.#panel.neighbour(this.#name, verb === "next-scene" ? 1 : -1);
        break;
      case "overlay":
        if (!this.overlays.delete(argument as Overlay)) this.overlays.add(argument as Overlay);
        break;
      case "snapshot":
        download(`${this.#name}-${this.run.world.steps()}.talux`, this.run.world.snapshot());
        break;
      case "left":
      case "right":
      case "up":
      case "down":
        this.run.steered = this.#following = this.run.steerable !== undefined;
        break;
    }
    this.#panel.showSwitches(this.paused, this.overlays);
  }

  #start(name: string, make: () => World): void {
    const run = new Run(make());
    this.run.timeline.free();
    this.run = run;
    // A restart stays paused, to step through the start.
    this.paused &&= make === this.#make;
    this.#panel.showSwitches(this.paused, this.overlays);
    this.#name = name;
    this.#make = make;
    this.#grab = undefined;
    frame(run.world, this.viewport);
    this.#following = run.steerable !== undefined;
    if (!run.steerable) return;
    this.viewport.halfHeight =
      FOLLOW_ZOOM[run.steerable.kind] * Math.max(1, this.viewport.height / this.viewport.width);
    this.#follow(slotOf(run.steerable.body), Infinity);
  }

  #step(backwards: boolean): void {
    const { run, input } = this;
    if (backwards) {
      run.timeline.back();
      // The hand of an earlier drag may be back in the world, and this pointer is not its.
      if (input.gesture === "hold") input.gesture = undefined;
    } else {
      this.#panel.recordStep(run.timeline.forward(this.#controls()));
    }
    this.#grab = undefined;
    input.settle();
    run.read();
  }

  #controls(): Controls {
    const { input } = this;
    const pointer = input.holding();
    const steering = { move: input.axis("left", "right"), up: input.isActive("up"), down: input.isActive("down") };
    return { grab: pointer && this.#grab, pointer, steering: this.run.steered ? steering : undefined };
  }

  #follow(slot: number, seconds: number): void {
    const { viewport, input, run } = this;
    viewport.steerZoom(input, seconds);
    if (input.gesture === "pan") this.#following = false;
    // A view that chased a dragged body would carry the pointer off with it.
    if (!this.#following || input.gesture === "hold") return;
    const pose = new Float64Array(4);
    run.poses.pose(slot, run.clock.fraction, pose);
    viewport.x += (pose[0] - viewport.x) * ease(seconds, FOLLOW_RATE);
    viewport.y += (pose[1] + viewport.halfHeight / 4 - viewport.y) * ease(seconds, FOLLOW_RATE / 2);
  }
}
