// Keys, buttons, mouse and touch, turned into the actions of a mode.

import type { Vec2 } from "talux";

import type { Mode } from "./mode";
import { element, toggleDrawer } from "./page";

/** A pointer that strays further than this many pixels is dragging, not tapping. */
const TAP_SLOP = 6;
/** The scale changes by a factor of e for this many pixels of scrolling. */
const WHEEL_PIXELS = 700;
const PIXELS_PER_LINE = 32;
/** These are done again while their key is held. */
const REPEATING = ["undo", "redo", "step", "step-back"];

/** A key as `Mode.keys` names it. A Mac's command key counts as control. */
function keyOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // A keyboard without Latin letters goes by where the key is.
  const name = (/^\p{ASCII}+$/u.test(key) ? key : code.replace("Key", "")).toLowerCase();
  return ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}${name}` : name;
}

export class Input {
  /** Where the mouse is over the canvas, or the finger that is on it. */
  pointer: Vec2 | undefined;
  /** What the pointers that are down are doing. */
  gesture: "tap" | "pan" | "hold" | undefined;

  /** The action of each key or pointer that is down. */
  readonly #held = new Map<string | number, string>();
  /** So that a press shorter than a step is not lost. */
  readonly #pressed = new Set<string>();
  readonly #touches = new Map<number, Vec2>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly mode: () => Mode,
  ) {
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.releaseAll());
    this.#listenToButtons();
    this.#listenToCanvas(canvas);
  }

  /** Whether the action is held, or has been pressed since {@link settle}. */
  isActive(action: string): boolean {
    return this.#pressed.has(action) || [...this.#held.values()].includes(action);
  }

  /** The pixel that the pointer is at, if it has hold of something. */
  holding(): Vec2 | undefined {
    return this.gesture === "hold" ? this.pointer : undefined;
  }

  axis(negative: string, positive: string): number {
    return Number(this.isActive(positive)) - Number(this.isActive(negative));
  }

  /** Forgets the presses that have been acted on. */
  settle(): void {
    this.#pressed.clear();
  }

  releaseAll(): void {
    this.#held.clear();
    this.#pressed.clear();
    this.#touches.clear();
    this.gesture = undefined;
  }

  #press(action: string): void {
    const help = element("#help", HTMLDialogElement);
    this.#pressed.add(action);
    if (action === "open") element("#file").click();
    else if (action.startsWith("drawer:")) toggleDrawer(action.split(":")[1]);
    else if (action !== "help") this.mode().act(action);
    else if (help.open) help.close();
    else help.showModal();
  }

  #keyDown(event: KeyboardEvent): void {
    if (event.altKey) return;
    const { keys } = this.mode();
    const key = keyOf(event);
    if (!Object.hasOwn(keys, key)) return;
    const operatesFocus =
      (key.startsWith("arrow") && event.target instanceof HTMLInputElement) ||
      (key === " " && event.target instanceof HTMLButtonElement);
    if (operatesFocus || (element("#help", HTMLDialogElement).open && keys[key] !== "help")) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.includes(keys[key])) return;
    this.#held.set(event.code, keys[key]);
    this.#press(keys[key]);
  }

  #listenToButtons(): void {
    const buttonOf = ({ target }: Event) =>
      target instanceof Element ? target.closest<HTMLElement>("[data-action]") : null;
    addEventListener("pointerdown", (event) => {
      const { action, hold } = buttonOf(event)?.dataset ?? {};
      if (action === undefined || hold === undefined) return;
      this.#held.set(event.pointerId, action);
      this.#press(action);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => this.#held.delete(event.pointerId));
    }
    addEventListener("click", (event) => {
      const button = buttonOf(event);
      const byKeyboard = event.detail === 0;
      // Otherwise the space bar would press it again.
      if (!byKeyboard) button?.blur();
      if (button?.dataset.action && (byKeyboard || !("hold" in button.dataset))) this.#press(button.dataset.action);
    });
  }

  #listenToCanvas(canvas: HTMLCanvasElement): void {
    const pixelOf = (event: MouseEvent): Vec2 => [event.offsetX, event.offsetY];
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerleave", () => (this.pointer = undefined));
    canvas.addEventListener("pointerdown", (event) => {
      const mode = this.mode();
      canvas.setPointerCapture(event.pointerId);
      this.#touches.set(event.pointerId, (this.pointer = pixelOf(event)));
      if (this.#touches.size > 1 || event.button === 1 || (event.button === 2 && !mode.tap)) this.gesture = "pan";
      // Where a tap means something, only a drag takes hold.
      else this.gesture = !mode.tap && mode.grab(this.pointer) ? "hold" : "tap";
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event, pixelOf(event)));
    for (const type of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, (event) => {
        const mode = this.mode();
        if (!this.#touches.delete(event.pointerId)) return;
        const tapped = type === "pointerup" && this.gesture === "tap";
        if (tapped) mode.tap?.(pixelOf(event), event.button === 2);
        if (this.#touches.size === 0) this.gesture = undefined;
      });
    }
    const wheel = (event: WheelEvent) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
      // A pinch on a touchpad comes as small steps with the control key.
      this.mode().viewport.zoom(Math.exp((pixels * (event.ctrlKey ? 5 : 1)) / WHEEL_PIXELS), pixelOf(event));
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  #move({ pointerId: id, buttons, shiftKey }: PointerEvent, to: Vec2): void {
    this.pointer = to;
    const from = this.#touches.get(id);
    if (!from) return;
    const distance = (a: Vec2, b: Vec2) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const { viewport } = this.mode();
    if (this.gesture === "tap" && distance(from, to) > TAP_SLOP) {
      this.gesture = this.mode().grab(from) ? "hold" : "pan";
    }
    if (this.gesture !== "pan") return;

    const other = [...this.#touches].find(([otherId]) => otherId !== id)?.[1];
    const share = 1 / this.#touches.size;
    viewport.drag((to[0] - from[0]) * share, (to[1] - from[1]) * share, other !== undefined || buttons > 1 || shiftKey);
    if (other) {
      const middle: Vec2 = [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2];
      viewport.zoom(Math.max(distance(from, other), 1) / Math.max(distance(to, other), 1), middle);
    }
    this.#touches.set(id, to);
  }
}
