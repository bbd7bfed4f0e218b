import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import type { Vec2 } from "talux";

import { Site } from "./browser";
import { near } from "./common";
import { blocksOn, clickOn, countsOn, dragOn, VERSION_1 } from "./sandbox";

const site = new Site("");

const counts = () => countsOn(site.page);
const click = (point: Vec2, button?: "right") => clickOn(site.page, point, button);
const saved = async () => JSON.parse((await site.download("save")).toString()) as unknown;
const scenes = () => site.page.evaluate(() => talux.sandbox.layers.map(({ world }) => world.toScene()));

/** Starts as a visitor whose browser has stored this and nothing else. */
async function visit(stored: Record<string, string> = {}): Promise<void> {
  // A page that is not the site, since the site stores its map as it closes.
  await site.page.goto(`${site.url}blank.html`);
  await site.page.evaluate((stored) => {
    localStorage.clear();
    Object.assign(localStorage, stored);
  }, stored);
  await site.page.goto(`${site.url}?manual`);
  await site.started();
}

/** A map of one block, whose file is longer than `bytes` and does not compress well. */
function bulky(bytes: number): string {
  const name = randomBytes((bytes * 3) / 4).toString("base64");
  return JSON.stringify({ bodies: [{ name, shapes: [{ type: "circle", radius: 1 }] }] });
}

async function choose(name: string, contents: string): Promise<void> {
  await site.page.setInputFiles("#file", { name, mimeType: "application/json", buffer: Buffer.from(contents) });
  await site.page.getByText(`Opened ${name}`).waitFor();
}

beforeEach(async () => {
  await site.started();
  await site.page.route("**/blank.html", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await visit();
});

test("every kind of edit is undone and redone, across reloads", async () => {
  const edits = [
    () => click([0, 10]),
    () => click([0, 10], "right"),
    () => site.tap("add-layer"),
    () => site.press("r"),
    () => site.tap("delete-layer"),
    () => site.drop("mine.json", readFileSync(VERSION_1)),
    () => site.press("y"),
  ];
  const states = [await scenes()];
  for (const edit of edits) {
    await edit();
    assert.notDeepEqual(await scenes(), states.at(-1));
    states.push(await scenes());
  }
  // A rotation goes through a file as an angle, which may change its last digit.
  const rounded = (files: string[]) => files.join().replace(/-?\d+\.\d+/g, (number) => Number(number).toFixed(3));
  const expect = async (index: number) => assert.equal(rounded(await scenes()), rounded(states[index]));

  await site.reload();
  for (let index = edits.length - 1; index >= 0; index--) {
    await (index % 2 ? site.press("Control+z") : site.tap("undo"));
    await expect(index);
  }
  await site.reload();
  for (let index = 1; index <= edits.length; index++) {
    await (index % 3 ? site.press(index % 3 === 1 ? "Control+Shift+Z" : "Control+y") : site.tap("redo"));
    await expect(index);
  }
});

test("a drag is undone, and a new edit ends what could be redone", async () => {
  await site.press("r");
  await click([0, 0.5]);
  await dragOn(site.page, [0, 0.5], [4, 6]);
  await site.advance(60);
  await site.page.mouse.up();
  await site.press("u");
  assert.equal(await site.text("#notice p"), "Undid moving a block.");
  near((await blocksOn(site.page))[0][0].position[0], 0, 0.05);
  await click([3, 3]);
  assert.ok(await site.page.isDisabled("[data-action=redo]"));
});

test("it never claims to have brought back what it has not", async () => {
  await site.press("y", "u");
  assert.equal(await site.text("#notice p"), "There is nothing to undo.");
  assert.ok(await site.page.isDisabled("[data-action=undo]"));
  const bundled = await counts();
  await site.press("r", "r");
  assert.equal(await site.text("#notice p"), "There is nothing to wipe.");
  await site.press("u");
  assert.deepEqual(await counts(), bundled);
});

test("an older tab takes up the newer map, and does not overwrite it", async () => {
  await site.press("r");
  await click([0, 3]);
  // This tab hears nothing from the other, as if the browser had frozen it.
  await site.page.evaluate(() => addEventListener("storage", (event) => event.stopImmediatePropagation(), true));
  const second = await site.page.context().newPage();
  await second.goto(`${site.url}?manual`);
  await second.locator("#splash").waitFor({ state: "hidden" });
  for (const x of [2, 4]) await clickOn(second, [x, 3]);
  const stamp = await second.evaluate(() => localStorage.getItem("talux.history"));
  await site.page.waitForFunction((stamp) => localStorage.getItem("talux.history") === stamp, stamp);

  await site.advance(400);
  assert.equal(await site.page.evaluate(() => localStorage.getItem("talux.map")?.split('"stone"').length), 4);
  await click([6, 3]);
  assert.deepEqual(await counts(), [4, 0, 0]);
  await second.getByText("newer map from another tab").waitFor();
  assert.deepEqual(await countsOn(second), [4, 0, 0]);
  await second.close({ runBeforeUnload: true });

  await site.reload();
  await site.press("u", "u");
  assert.deepEqual(await counts(), [2, 0, 0]);
});

test("a map that the first release stored, in the browser or in a file, opens whole", async () => {
  const file = readFileSync(VERSION_1, "utf8");
  await visit({ "talux.map": file });
  assert.deepEqual(await saved(), JSON.parse(file));
  await site.press("y");
  await site.reload();
  await site.press("u");
  assert.deepEqual(await saved(), JSON.parse(file));
  await site.press("r");
  await site.drop("old.json", file);
  assert.deepEqual(await saved(), JSON.parse(file));
});

test("a stored map that does not open can be saved, even after later edits", async () => {
  const damaged = '{"version": 2, "layers": []}';
  await visit({ "talux.map": damaged, "talux.history": "[", "talux.settings": '{"material": "cheese"}' });
  assert.match(await site.text("#notice p"), /^Cannot open the map that this browser kept.*newer Talux/);
  await click([0, 10]);
  await site.reload();
  await site.press("u");
  const [download] = await Promise.all([site.page.waitForEvent("download"), site.page.click("#offer")]);
  assert.equal(readFileSync(await download.path(), "utf8"), damaged);
});

test("when the storage is full the oldest edits go, and a map that cannot fit displaces nothing", async () => {
  await choose("large.json", bulky(1_000_000));
  for (const x of [3, 5, 7, 9, 11]) await click([x, 3]);
  assert.equal(await site.text("#status"), "");
  await choose("huge.json", bulky(6_000_000));
  assert.match(await site.text("#status"), /cannot keep the map/);
  await site.reload();
  assert.deepEqual(await counts(), [6]);
  await site.press("u");
  assert.deepEqual(await counts(), [5]);
});

test("the tool, the material, its sliders and the layer are kept across a reload", async () => {
  await site.press("2", "o", "+");
  await site.page.fill("#friction", "1.25");
  await site.reload();
  assert.equal(await site.text("#material-name"), "Custom");
  assert.equal(await site.text("output[for=friction]"), "1.25");
  assert.equal(await site.text("#layer-name"), "Layer 2");
  assert.equal(await site.page.getAttribute('[data-action="tool:set-down"]', "aria-pressed"), "true");
});
