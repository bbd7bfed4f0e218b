import type { Vec2 } from "talux";

import type { Viewport } from "./viewport";

/** The sandbox or the testbed. */
export interface Mode {
  readonly viewport: Viewport;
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
  open(bytes: Uint8Array, name: string): void;

  /** A key or a button has gone down. For actions that last while it is held, ask `Input.isActive`. */
  act(action: string): void;
  /** A drag starts at this point. Returns whether it took hold of something; if not, it pans. */
  grab(point: Vec2): boolean;
  /** The pointer has gone down and up without a drag. */
  tap?(point: Vec2, secondary: boolean): void;
}
