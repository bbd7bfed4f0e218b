// What the tests of the sandbox read from its page, and do to it.

import { join } from "node:path";

import type { Page } from "playwright-core";
import type { Vec2 } from "talux";

export const VERSION_1 = join(import.meta.dirname, "maps/version-1.json");

/** The dynamic bodies of each layer. */
export function blocksOn(page: Page) {
  return page.evaluate(() =>
    talux.sandbox.layers.map(({ world }) =>
      world
        .bodies()
        .map(({ id, name }) => ({ name, ...world.body(id) }))
        .filter(({ mass }) => mass > 0),
    ),
  );
}

export async function countsOn(page: Page): Promise<number[]> {
  return (await blocksOn(page)).map((layer) => layer.length);
}

export function pixelOn(page: Page, point: Vec2): Promise<Vec2> {
  return page.evaluate((point) => talux.sandbox.viewport.toPixels(point), point);
}

export async function clickOn(page: Page, point: Vec2, button: "left" | "right" = "left"): Promise<void> {
  await page.mouse.click(...(await pixelOn(page, point)), { button });
}

/** Presses at one point and moves to another, without letting go. */
export async function dragOn(page: Page, from: Vec2, to: Vec2): Promise<void> {
  await page.mouse.move(...(await pixelOn(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOn(page, to)));
}
