// The built-in scenes, and any that is dropped in, to watch, poke and rewind.

import { slotOf, type Talux, TaluxError, type Vec2 } from "talux";
import type { WebGLRenderer } from "three";

import { grown, sizeOf } from "../box";
import { ease } from "../clock";
import { frameOf } from "../framing";
import { findGrab, type Grab, REACH } from "../hand";
import type { Input } from "../input";
import type { Mode } from "../mode";
import { clearNotice, download, element, notify } from "../page";
import { Viewport } from "../viewport";
import type { Controls } from "./controls";
import { type Entry, Library } from "./library";
import { Panel } from "./panel";
import { type Overlay, Picture } from "./picture";
import { Run } from "./run";

/** What `#testbed` opens. */
const FIRST_SCENE = "stack";
/** A larger scene, in metres, opens on its car or its character, if it has one. */
const MAX_UNFOLLOWED = 60;
/** How fast the view catches up with a car or a character, per second. */
const FOLLOW_RATE = 4;
/** How far the view that follows one reaches to each side, in metres. */
const FOLLOW_REACH = { car: 5, character: 8 };

export class Testbed implements Mode {
  readonly viewport = new Viewport(0.5, 20_000);
  readonly frame = element("#frame");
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

  readonly #panel = new Panel();
  readonly #library: Library;
  readonly #picture: Picture;
  #scene: Entry | undefined;
  /** What the pointer has taken hold of, until the next step joins them. */
  #grab: Grab | undefined;
  /** The view follows a car or a character until it is dragged away. */
  #following = false;

  constructor(
    talux: Talux,
    renderer: WebGLRenderer,
    private readonly input: Input,
  ) {
    this.#library = new Library(talux);
    this.#picture = new Picture(renderer, this.viewport);
    this.run = new Run(talux.createWorld());
  }

  enter(name: string): void {
    let scene = this.#scene ?? this.#library.find(FIRST_SCENE);
    let fault: string | undefined;
    try {
      if (name !== "testbed") scene = this.#library.find(name);
    } catch (error) {
      if (!(error instanceof TaluxError)) throw error;
      fault = error.message;
    }
    if (scene !== this.#scene) this.#start(scene);
    this.#panel.showScene(scene, this.#library.menu(), this.run.steerable?.kind);
    this.#panel.showSpeed(undefined);
    if (fault) notify(`Cannot open this address: ${fault}`, { error: true });
    if (name !== scene.address) location.replace(`${location.href.split("#")[0]}#${scene.address}`);
  }

  open(bytes: Uint8Array, name: string): void {
    const { address } = this.#library.add(bytes, name);
    location.hash = address;
    this.enter(address);
  }

  advance(seconds: number, deadline: number): void {
    const { run, input } = this;
    const rewinding = input.isActive("rewind");
    if (!run.steerable) this.viewport.steer(input, seconds);
    else this.#follow(slotOf(run.steerable.body), seconds);
    if (rewinding || !this.paused) {
      const lost = run.clock.advance(seconds, run.world.dt, deadline, () => this.#step(rewinding));
      if (!rewinding) run.pace.record(seconds, lost);
    } else {
      // All but due for the next step, so that the picture is of the last one, and goes on from there.
      run.clock.fraction = 0.999;
      input.settle();
    }
    this.#panel.showSpeed(rewinding || this.paused ? undefined : run.pace.speed);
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
        this.#start(scene);
        break;
      case "frame":
        this.#following = false;
        this.viewport.fit(frameOf(this.run.world));
        break;
      case "next-scene":
      case "previous-scene":
        location.hash = this.#library.neighbour(scene, verb === "next-scene" ? 1 : -1).address;
        break;
      case "overlay":
        if (!this.overlays.delete(argument as Overlay)) this.overlays.add(argument as Overlay);
        break;
      case "snapshot":
        clearNotice();
        download(`${scene.address}-${this.run.world.steps()}.talux`, this.run.timeline.snapshot(this.run.steered));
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

  /** A page that is paused stays so, to step through the start. */
  #start(scene: Entry): void {
    const run = new Run(scene.make());
    this.run.timeline.free();
    this.run = run;
    this.#scene = scene;
    this.#grab = undefined;
    clearNotice();
    this.#panel.showSwitches(this.paused, this.overlays);
    const whole = frameOf(run.world);
    const followed = sizeOf(whole) > MAX_UNFOLLOWED ? run.steerable : undefined;
    this.#following = followed !== undefined;
    this.viewport.fit(followed ? grown([0, 0, 0, 0], FOLLOW_REACH[followed.kind]) : whole);
    if (followed) this.#follow(slotOf(followed.body), Infinity);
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
    const [x, y] = viewport.focus;
    viewport.focus = [
      x + (pose[0] - x) * ease(seconds, FOLLOW_RATE),
      y + (pose[1] + viewport.halfHeight / 8 - y) * ease(seconds, FOLLOW_RATE / 2),
    ];
  }
}
