// Serves the built site on this machine, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";

import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";
import { preview, type PreviewServer } from "vite";

import type { Hook } from "../site/main";

declare global {
  /** In the page. */
  const talux: Hook;
}

/** Software rendering on a busy machine is slow, and nothing here waits for time to pass. */
const TIMEOUT = 300_000;

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  assert.ok(found, "Chromium is not on the PATH. Install it, or set CHROMIUM to its executable.");
  return found;
}

/** One page for all the tests of a file. A test fails if the page logs an error or a warning during it. */
export class Site {
  page!: Page;
  url!: string;
  /** The address of everything that the page has asked for. */
  readonly requests: string[] = [];
  #server?: PreviewServer;
  #browser?: Browser;
  #context!: BrowserContext;
  readonly #complaints: string[] = [];

  constructor(hash: string) {
    before(async () => {
      const configFile = join(import.meta.dirname, "../vite.config.ts");
      this.#server = await preview({ configFile, preview: { host: "127.0.0.1", port: 0 } });
      this.url = this.#server.resolvedUrls?.local[0] ?? "";
      const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
      this.#browser = await chromium.launch({ executablePath: findChromium(), args, timeout: TIMEOUT });
      // The smallest size that has the whole layout, at half the pixels each way.
      const viewport = { width: 900, height: 500 };
      this.#context = await this.#browser.newContext({ viewport, deviceScaleFactor: 0.5, hasTouch: true });
      this.#context.setDefaultTimeout(TIMEOUT);
      this.#context.on("request", (request) => this.requests.push(request.url()));
      this.#context.on("weberror", (error) => this.#complaints.push(String(error.error().stack)));
      this.#context.on("console", (message) => {
        // The software renderer remarks on its own speed when pixels are read back.
        const complains = ["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall");
        if (complains) this.#complaints.push(message.text());
      });
      this.page = await this.#context.newPage();
      await this.page.goto(`${this.url}?manual#${hash}`);
      await this.started();
    });
    afterEach(() => assert.deepEqual(this.#complaints.splice(0), []));
    after(async () => {
      await this.#browser?.close();
      await this.#server?.close();
    });
  }

  async started(): Promise<void> {
    await this.page.locator("#splash").waitFor({ state: "hidden" });
  }

  /** Moves the mouse to a pixel of the canvas. */
  async pointAt([x, y]: readonly [number, number]): Promise<void> {
    const box = await this.page.locator("canvas").boundingBox();
    assert.ok(box);
    await this.page.mouse.move(box.x + x, box.y + y);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  /** Returns once the page has acted on any change to its layout. */
  async laidOut(): Promise<void> {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Opens a scene of the testbed. */
  async choose(name: string): Promise<void> {
    await this.page.evaluate((name) => (location.hash = name), name);
    await this.showing(name);
  }

  async showing(title: string): Promise<void> {
    await this.page.getByRole("heading", { name: title, exact: true }).waitFor();
  }

  async advance(frames: number, seconds = 1 / 60): Promise<void> {
    await this.page.evaluate(([frames, seconds]) => talux.advance(frames, seconds), [frames, seconds]);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async hold(key: string, frames: number): Promise<void> {
    await this.page.keyboard.down(key);
    await this.advance(frames);
    await this.page.keyboard.up(key);
  }

  /** Taps the visible button of an action with a finger. */
  async tap(action: string): Promise<void> {
    await this.page.locator(`[data-action="${action}"]:visible`).last().tap();
  }

  text(selector: string): Promise<string> {
    return this.page.locator(selector).innerText();
  }

  /** Drops a file on the page, and returns once the page has read it. */
  async drop(name: string, contents: string | Buffer): Promise<void> {
    const bytes = [...Buffer.from(contents)];
    await this.page.evaluate(
      async ({ name, bytes }) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.querySelector("#notice p")?.replaceChildren();
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        while (!document.body.innerText.includes(name)) await new Promise((resolve) => setTimeout(resolve, 10));
      },
      { name, bytes },
    );
  }

  async download(action: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(action)]);
    return readFileSync(await download.path());
  }

  /** Draws a frame, and returns a small copy of it: red, green, blue and alpha for each pixel. */
  pixels(): Promise<number[]> {
    return this.page.evaluate(() => {
      talux.draw();
      const pen = new OffscreenCanvas(150, 84).getContext("2d");
      const canvas = document.querySelector("canvas");
      if (!pen || !canvas) throw new Error("no canvas");
      // Otherwise a thin line may fall between the pixels that are sampled.
      pen.imageSmoothingQuality = "high";
      pen.drawImage(canvas, 0, 0, 150, 84);
      return [...pen.getImageData(0, 0, 150, 84).data];
    });
  }
}

/** How many channels of two pictures clearly differ. */
export function difference(a: number[], b: number[]): number {
  return a.filter((value, index) => Math.abs(value - b[index]) > 12).length;
}
