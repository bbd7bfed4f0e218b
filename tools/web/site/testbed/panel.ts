// The testbed's menu, switches and figures.

import type { BuiltInScene } from "talux";

import { create, element } from "../page";
import type { Steerable } from "./controls";
import type { Overlay } from "./picture";
import type { Run } from "./run";

/** These come first in the menu. The rest follow in the engine's order. */
const FEATURED = [
  "stack",
  "car",
  "platformer",
  "machinery",
  "water",
  "jelly",
  "ragdolls",
  "boats",
  "bridge",
  "dominoes",
];
/** The hash walks the whole world, and figures that change every frame cannot be read. */
const SECONDS_BETWEEN_UPDATES = 0.25;

const TIPS = {
  car: "A and D drive. S brakes.",
  character: "A and D walk. W jumps. S drops through a ledge.",
  none: "Drag a body. Hold R to turn back time.",
};

export class Panel {
  readonly #scenes: BuiltInScene[];
  #file = "";
  #stepTimes: number[] = [];
  #sinceUpdate = 0;
  #shown: { run: Run; steps: number } | undefined;

  constructor(scenes: readonly BuiltInScene[]) {
    const rank = ({ name }: BuiltInScene) => (FEATURED.includes(name) ? FEATURED.indexOf(name) : FEATURED.length);
    this.#scenes = scenes.toSorted((a, b) => rank(a) - rank(b));
    const link = ({ name, description }: BuiltInScene) => create("a", { href: `#${name}`, title: description }, name);
    element("#scenes").append(...this.#scenes.map(link));
  }

  neighbour(name: string, by: number): string {
    const count = this.#scenes.length;
    return this.#scenes[(this.#scenes.findIndex((scene) => scene.name === name) + by + count) % count].name;
  }

  nameFile(name: string): void {
    this.#file = name;
  }

  showScene(name: string, steerable: Steerable | undefined): void {
    const scene = this.#scenes.find((scene) => scene.name === name);
    document.title = `${scene?.name ?? this.#file} · Talux testbed`;
    element("#scene-name").textContent = scene?.name ?? this.#file;
    element("#scene-description").textContent = scene?.description ?? "From your file";
    element("#tip").textContent = TIPS[steerable ?? "none"];
    for (const link of element("#scenes").querySelectorAll("a"))
      link.ariaCurrent = link.textContent === name ? "page" : null;
  }

  showSwitches(paused: boolean, overlays: ReadonlySet<Overlay>): void {
    element("[data-action=pause]").ariaPressed = String(paused);
    for (const button of element("#overlays").querySelectorAll("button")) {
      button.ariaPressed = String(overlays.has(button.dataset.action?.split(":")[1] as Overlay));
    }
    // A single step shows at once.
    this.#sinceUpdate = Infinity;
  }

  recordStep(milliseconds: number): void {
    this.#stepTimes.push(milliseconds);
  }

  update(run: Run, seconds: number, rewinding: boolean): void {
    document.body.classList.toggle("rewinding", rewinding);
    this.#sinceUpdate += seconds;
    const { world } = run;
    const steps = world.steps();
    if (this.#shown?.run === run && (this.#shown.steps === steps || this.#sinceUpdate < SECONDS_BETWEEN_UPDATES))
      return;
    this.#shown = { run, steps };
    this.#sinceUpdate = 0;

    const { bodies, awakeBodies, contacts } = world.counters();
    const number = (value: number) => value.toLocaleString("en");
    const times = this.#stepTimes.splice(0);
    if (times.length > 0)
      element("#step-time").textContent = `${(times.reduce((a, b) => a + b) / times.length).toFixed(2)} ms`;
    element("#awake").textContent = `${number(awakeBodies)} of ${number(bodies)}`;
    element("#contacts").textContent = number(contacts);
    element("#steps").textContent = number(steps);
    element("#hash").textContent = world.hash();
  }
}
