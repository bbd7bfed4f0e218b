import type { Vec2 } from "talux";

/** How a world is seen. Pixels are CSS pixels from the canvas's top left. */
export interface View {
  /** Keeps what was framed in the new frame, which is the part of the canvas that no panel covers. */
  resize(width: number, height: number, frame: DOMRect): void;
  /** The pointer has moved by this many pixels. A `secondary` drag is one with two fingers or another button. */
  drag(dx: number, dy: number, secondary: boolean): void;
  /** Shows `factor` times as much. */
  zoom(factor: number, pixel: Vec2): void;
}

/** The sandbox or the testbed. */
export interface Mode {
  readonly viewport: View;
  /** The part of the page in which the world is framed. */
  readonly frame: Element;
  /** The action of each key, such as `a` or `ctrl+shift+z`. A button names the same actions in its `data-action`. */
  readonly keys: Readonly<Record<string, string>>;

  /** Takes over the page. `name` is what follows the `#` in the address. */
  enter(name: string): void;
  /** The other mode is about to take over. */
  leave?(): void;
  /** Lets time pass, and stops stepping when `performance.now()` reaches the deadline. */
  advance(seconds: number, deadline: number): void;
  draw(): void;
  /** Opens a file, or throws a `TaluxError` and changes nothing. */
  open(bytes: Uint8Array, name: string): void | Promise<void>;

  /** A key or a button has gone down. For actions that last while it is held, ask `Input.isActive`. */
  act(action: string): void;
  /** A drag starts at this pixel. Returns whether it took hold of something; if not, it moves the view. */
  grab(pixel: Vec2): boolean;
  /** The pointer has gone down and up without a drag. */
  tap?(pixel: Vec2, secondary: boolean): void;
}
