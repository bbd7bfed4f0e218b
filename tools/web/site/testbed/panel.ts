// The testbed's menu, switches and figures.

import { button, create, element, markChosen, showStatus } from "../page";
import { legendOf, type Overlay } from "./legend";
import type { Entry } from "./library";
import type { Run } from "./run";
import type { Stage } from "./stage";

/** The hash walks the whole world, and figures that change every frame cannot be read. */
const SECONDS_BETWEEN_UPDATES = 0.25;
/** A scene that is slower than this share of real time says so. */
const BEHIND = 0.95;

const percent = (share: number) => `${Math.max(Math.round(100 * share), 1)}%`;

export class Panel {
  #stepTimes: number[] = [];
  #sinceUpdate = 0;
  #shown: { run: Run; steps: number } | undefined;

  showScene(scene: Entry, menu: readonly Entry[], { run, tips, overlays }: Stage): void {
    const steerable = run.steerable?.kind;
    document.title = `${scene.title} · Talux testbed`;
    element("#scene-name").textContent = scene.title;
    element("#scene-description").textContent = scene.description;
    element("#tip").textContent = tips[steerable ?? "none"];
    document.body.classList.toggle("steerable", steerable !== undefined);
    document.body.classList.toggle("jumping", steerable === "character" && scene.dimensions === 3);
    button("overlay:colors").disabled = !overlays.includes("colors");
    this.#showMenu(scene, menu);
  }

  showLoading(scene: Entry, menu: readonly Entry[]): void {
    element("#scene-name").textContent = "Loading the 3D engine…";
    element("#scene-description").textContent = element("#tip").textContent = "";
    this.#showMenu(scene, menu);
  }

  #showMenu(scene: Entry, menu: readonly Entry[]): void {
    const list = element("#scene-list");
    const link = ({ address, title, description }: Entry) =>
      create("a", { href: `#${address}`, title: description }, title);
    // The menu changes only at its top, and a link that stays keeps the keyboard's focus.
    if (list.querySelector("a")?.hash !== `#${menu[0].address}`) list.replaceChildren(...menu.map(link));
    for (const each of list.querySelectorAll("a")) each.ariaCurrent = each.hash === `#${scene.address}` ? "page" : null;
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  showSwitches(paused: boolean, overlays: ReadonlySet<Overlay>): void {
    button("pause").classList.toggle("paused", paused);
    element("[data-action=pause] use", SVGUseElement).href.baseVal = paused ? "#icon-play" : "#icon-pause";
    element("[data-action=pause] span").textContent = paused ? "Play" : "Pause";
    markChosen("overlay", (name) => overlays.has(name as Overlay));
    element("#legend").replaceChildren(...legendOf(overlays));
    // A single step shows at once.
    this.#sinceUpdate = Infinity;
  }

  /** `speed` is a share of real time, and is absent while the scene does not play. */
  showSpeed(speed: number | undefined): void {
    const text = speed === undefined ? "–" : percent(speed);
    if (element("#speed").textContent !== text) element("#speed").textContent = text;
    showStatus(speed !== undefined && speed < BEHIND ? `Slow motion: ${text} of real time` : "");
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
