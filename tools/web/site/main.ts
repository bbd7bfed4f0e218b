// Starts the engine, shows the mode that the address names, and runs the frames.

import { load, TaluxError } from "talux";
import { WebGLRenderer } from "three";

import { explain } from "./faults";
import { Input } from "./input";
import type { Mode } from "./mode";
import { clearNotice, element, notify, onFile } from "./page";
import { Sandbox } from "./sandbox/sandbox";
import { Testbed } from "./testbed/testbed";

/** A slow scene stops stepping for the frame after this many milliseconds, so that the page stays responsive. */
const STEP_BUDGET = 20;
/** Sharper than this costs more than it shows. */
const MAX_PIXEL_RATIO = 2;

/** With `?manual` in the address, no time passes but through this, as `window.talux`. */
export interface Hook {
  sandbox: Sandbox;
  testbed: Testbed;
  /** Lets `frames` frames of `seconds` each pass, without drawing. */
  advance(frames: number, seconds?: number): void;
  draw(): void;
}

async function start(): Promise<void> {
  const canvas = element("canvas", HTMLCanvasElement);
  const talux = await load();
  const renderer = new WebGLRenderer({ canvas, antialias: true, powerPreference: "high-performance" });
  const input = new Input(canvas, () => mode);
  const sandbox = new Sandbox(talux, renderer, input);
  const testbed = new Testbed(talux, renderer, input);
  let mode: Mode = sandbox;

  const resize = () => {
    const [whole, { x, y, width, height }] = [canvas, mode.frame].map((part) => part.getBoundingClientRect());
    if (whole.width === 0 || whole.height === 0) return;
    renderer.setDrawingBufferSize(whole.width, whole.height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    mode.viewport.resize(whole.width, whole.height, new DOMRect(x - whole.x, y - whole.y, width, height));
  };
  const route = () => {
    const name = location.hash.slice(1);
    const next = name === "" || name === "sandbox" ? sandbox : testbed;
    if (next !== mode) {
      clearNotice();
      mode.leave?.();
    }
    mode = next;
    document.body.dataset.mode = mode === sandbox ? "sandbox" : "testbed";
    input.releaseAll();
    resize();
    mode.enter(name);
    // Its panels may have changed the frame.
    resize();
  };
  route();
  addEventListener("hashchange", route);
  onFile(async (bytes, name) => {
    try {
      await mode.open(bytes, name);
    } catch (error) {
      notify(`Cannot open ${name}. ${explain(error, bytes)}`, { error: true });
    }
  });

  const manual = new URLSearchParams(location.search).has("manual");
  const observer = new ResizeObserver(() => {
    resize();
    // Resizing has cleared the canvas.
    if (!manual) mode.draw();
  });
  for (const part of [canvas, testbed.frame]) observer.observe(part);

  if (manual) {
    const advance = (frames: number, seconds = 1 / 60) => {
      for (let frame = 0; frame < frames; frame++) mode.advance(seconds, Infinity);
    };
    Object.assign(window, { talux: { sandbox, testbed, advance, draw: () => mode.draw() } satisfies Hook });
  } else {
    let last: number | undefined;
    // The time that a tab was hidden is not time that it has fallen behind.
    document.addEventListener("visibilitychange", () => (last = undefined));
    renderer.setAnimationLoop((now) => {
      const seconds = (now - (last ?? now)) / 1000;
      try {
        mode.advance(seconds, performance.now() + STEP_BUDGET);
      } catch (error) {
        if (!(error instanceof TaluxError)) throw error;
        notify(`Cannot step: ${error.message}.`, { error: true });
      }
      last = now;
      mode.draw();
    });
  }
  element("#splash").hidden = true;
}

start().catch((error: unknown) => {
  element("#splash p").textContent = `Talux needs WebGL 2 and WebAssembly SIMD, and could not start. ${String(error)}`;
});
