import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import { load, type Scene, type Vec2 } from "talux";

import { difference, Site } from "./browser";
import { nativeHash, near } from "./common";
import { blocksOn, clickOn, countsOn, dragOn, pixelOn, VERSION_1 } from "./sandbox";

const site = new Site("");

const blocks = () => blocksOn(site.page);
const counts = () => countsOn(site.page);
const hashes = () => site.page.evaluate(() => talux.sandbox.layers.map(({ world }) => world.hash()));
const pixelOf = (point: Vec2) => pixelOn(site.page, point);
const click = (point: Vec2, button?: "right") => clickOn(site.page, point, button);

function view() {
  return site.page.evaluate(() => {
    const { x, y, halfHeight } = talux.sandbox.viewport;
    return { x, y, halfHeight };
  });
}

/** The highest that the first block gets after it has first been stopped. */
function rebound(): Promise<number> {
  return site.page.evaluate(() => {
    const { world } = talux.sandbox.layers[0];
    const path = Array.from({ length: 150 }, () => {
      talux.advance(1);
      return world.body(world.bodies()[1].id).position[1];
    });
    return Math.max(...path.slice(path.findIndex((y) => y < 0.75) + 1));
  });
}

beforeEach(async () => {
  await site.started();
  await site.press("y", "-", "-", "1");
  await site.page.locator('[data-action="material:stone"]').dispatchEvent("click");
});

test("it opens on the bundled map, in motion, and what was built there stands", async () => {
  const [before, picture] = [await blocks(), await site.pixels()];
  assert.equal(before.length, 3);
  await site.advance(45);
  assert.ok(difference(picture, await site.pixels()) > 20);
  await site.advance(255);
  (await blocks())[1].forEach(({ position }, index) => near(position[1], before[1][index].position[1], 0.1));
});

test("Ice slides off the ramp and Stone stays", async () => {
  const [stone, ice] = (await blocks())[0];
  assert.deepEqual([stone.name, ice.name], ["stone", "ice"]);
  await site.advance(60);
  const slope = Math.atan(1 / 2);
  near(Math.hypot(...(await blocks())[0][1].velocity), 10 * (Math.sin(slope) - Math.sqrt(0.1) * Math.cos(slope)), 0.05);
  await site.advance(240);
  const [stoneAfter, iceAfter] = (await blocks())[0];
  near(stoneAfter.position[0], stone.position[0], 0.02);
  near(iceAfter.position[1], 0.5, 0.02);
});

test("Slime bounces and Stone does not", async () => {
  for (const [material, restitution] of [
    ["slime", 0.9],
    ["stone", 0],
  ] as const) {
    await site.press("r");
    await site.tap(`material:${material}`);
    await click([0, 5.5]);
    near(await rebound(), 0.5 + 5 * restitution ** 2, 0.3);
  }
});

test("a click drops a block at that point of the current layer, and layers never collide", async () => {
  await site.press("r");
  await click([3, 4]);
  await site.press("+");
  await click([3, 7]);
  const dropped = await blocks();
  assert.deepEqual(await counts(), [1, 1, 0]);
  near(dropped[0][0].position[0], 3, 0.05);
  near(dropped[1][0].position[1], 7, 0.05);
  await site.advance(120);
  for (const { position } of (await blocks()).flat()) near(position[1], 0.5, 0.02);
  await click([3, 0.5], "right");
  assert.deepEqual(await counts(), [1, 0, 0]);
});

test("a block is never put inside the ramp, the ground or another block", async () => {
  for (const point of [
    [-13.5, 0.3],
    [-11, 0.6],
    [-5, -0.7],
    [-5, 0.5],
    [-4.2, 0.4],
  ] as const)
    await click(point);
  const added = (await blocks())[0].slice(-5);
  // The ramp rises one in two from x = −8, so a block that lies on it has its middle √5/4 m higher.
  const heights = [2.75 + Math.sqrt(5) / 4, 1.5 + Math.sqrt(5) / 4, 0.5, 1.5, 0.5];
  added.forEach(({ position }, index) => near(position[1], heights[index], 0.03));
  near(added[4].position[0] - added[2].position[0], 1, 0.04);
  await site.advance(120);
  for (const { position } of (await blocks())[0]) assert.ok(position[1] > 0.15);
});

test("a block cannot be dragged through the ramp or the ground", async () => {
  const [stone] = (await blocks())[0];
  await dragOn(site.page, stone.position, [-15, -5]);
  await site.advance(90);
  await site.page.mouse.up();
  await site.advance(120);
  const [x, y] = (await blocks())[0][0].position;
  assert.ok(y > 0.45 && (x < -18 || y > (-8 - x) / 2));
});

test("blocks that are set down from high above lie on the ramp, where Stone stays and Ice slides", async () => {
  await site.tap("tool:set-down");
  await click([-12.5, 7]);
  await site.tap("material:ice");
  await click([-10.5, 7]);
  const [stone, ice] = (await blocks())[0].slice(-2);
  for (const { angle } of [stone, ice]) near(angle, -Math.atan(1 / 2), 1e-3);
  await site.advance(45);
  const [stoneAfter, iceAfter] = (await blocks())[0].slice(-2);
  near(stoneAfter.position[0], stone.position[0], 0.02);
  assert.ok(iceAfter.position[0] > ice.position[0] + 0.3);
});

test("a finger removes a block, even when it just misses", async () => {
  await site.press("r");
  await click([3, 0.5]);
  await site.tap("tool:remove");
  await site.page.touchscreen.tap(...(await pixelOf([6, 0.5])));
  assert.deepEqual(await counts(), [1, 0, 0]);
  await site.page.touchscreen.tap(...(await pixelOf([3.7, 0.5])));
  assert.deepEqual(await counts(), [0, 0, 0]);
});

test("layers are added behind the current one up to the format's limit, and deleted down to one", async () => {
  const [front, ...rest] = await counts();
  await site.tap("add-layer");
  await click([0, 5]);
  await site.advance(90);
  assert.deepEqual(await counts(), [front, 1, ...rest]);
  near((await blocks())[1][0].position[1], 0.5, 0.02);
  await site.pixels();
  await site.press(...Array<string>(13).fill("n"));
  assert.equal(await site.text("#notice p"), "A map can have no more layers.");
  await site.reload();
  assert.equal((await counts()).length, 16);
  for (let left = 16; left > 1; left--) await site.page.dispatchEvent("[data-action=delete-layer]", "click");
  assert.ok(await site.page.isDisabled("[data-action=delete-layer]"));
});

test("the view is reset, and finds a map that is elsewhere", async () => {
  const start = await view();
  await site.hold("d", 20);
  await site.tap("zoom-out");
  await site.advance(1);
  await site.tap("reset-view");
  near((await view()).x, start.x, 1e-9);
  near((await view()).halfHeight, start.halfHeight, 1e-9);
  await site.drop("far.json", '{"bodies": [{"position": [900, 70], "shapes": [{"radius": 1}]}]}');
  near((await view()).x, 900, 1);
  near((await view()).y, 70, 1);
});

test("P and O cycle through the materials, each with its numbers and its own swatch", async () => {
  await site.press("r");
  const swatches = new Set();
  for (const [index, name] of ["Stone", "Brick", "Glass", "Ice", "Slime", "Custom"].entries()) {
    assert.equal(await site.text("#material-name"), name);
    swatches.add(await site.page.locator("#swatch").getAttribute("style"));
    if (name === "Custom") {
      for (const [slider, value] of Object.entries({ density: "7", friction: "0.25", restitution: "0.75" })) {
        await site.page.fill(`#${slider}`, value);
      }
    }
    await click([2 * index, 3]);
    await site.press("p");
  }
  assert.equal(swatches.size, 6);
  await site.press("o");
  assert.equal(await site.text("#material-name"), "Custom");

  const { bodies } = JSON.parse((await site.download("save-layer")).toString()) as Scene;
  const numbers = bodies.slice(1).flatMap(({ shapes = [] }) => shapes);
  assert.deepEqual(
    numbers.map(({ density = 1, friction, restitution = 0 }) => [density, friction, restitution].join()),
    ["1,1,0", "5,1,0", "1,1,0", "1,0.1,0", "1,1,0.9", "7,0.25,0.75"],
  );
});

test("W, A, S and D pan, faster when the wheel has zoomed out", async () => {
  const panned = async (key: string) => {
    const before = await view();
    await site.hold(key, 5);
    const after = await view();
    return [after.x - before.x, after.y - before.y];
  };
  const directions = { w: [0, 1], a: [-1, 0], s: [0, -1], d: [1, 0] };
  for (const [key, direction] of Object.entries(directions))
    assert.deepEqual((await panned(key)).map(Math.sign), direction);

  const [[slow], close] = [await panned("d"), await view()];
  await site.page.mouse.move(450, 250);
  await site.page.mouse.wheel(0, 400);
  await site.page.waitForFunction((before) => talux.sandbox.viewport.halfHeight > before, close.halfHeight);
  near((await panned("d"))[0] / slow, (await view()).halfHeight / close.halfHeight, 1e-6);
});

test("a drag pans and drops nothing", async () => {
  const [before, start] = [await counts(), await view()];
  await dragOn(site.page, [0, 8], [5, 8]);
  await site.page.mouse.up();
  near((await view()).x, start.x - 5, 0.1);
  assert.deepEqual(await counts(), before);
});

test("a drag that starts on a block carries it, and lets it go", async () => {
  await site.press("r");
  await click([0, 0.5]);
  await dragOn(site.page, [0, 0.5], [4, 6]);
  await site.advance(60);
  const [x, y] = (await blocks())[0][0].position;
  near(x, 4, 0.1);
  near(y, 6, 0.1);
  await site.page.mouse.up();
  await site.advance(150);
  assert.deepEqual(await counts(), [1, 0, 0]);
  near((await blocks())[0][0].position[1], 0.5, 0.02);
});

test("+ and − switch layer, stop at the ends, and show which it is", async () => {
  await site.press("r");
  await site.advance(60);
  const front = await site.pixels();
  await site.press("+", "+", "+");
  assert.equal(await site.text("#layer-name"), "Layer 3");
  await site.advance(60);
  assert.ok(difference(front, await site.pixels()) > 1000);
  await site.press("-");
  assert.equal(await site.text("#layer-name"), "Layer 2");
});

test("R wipes, U brings back, and Y reloads", async () => {
  const [bundled, start] = [await counts(), await hashes()];
  await click([0, 12]);
  await site.press("r", "r");
  assert.deepEqual(await counts(), [0, 0, 0]);
  await site.press("u");
  assert.deepEqual(await counts(), bundled.with(0, bundled[0] + 1));
  await site.press("y");
  assert.deepEqual(await hashes(), start);
});

test("buttons do by touch what the keys do", async () => {
  const start = await view();
  for (const action of ["wipe", "next-material", "next-material", "previous-material", "next-layer", "up", "zoom-in"]) {
    await site.tap(action);
  }
  await site.advance(1);
  assert.ok((await view()).y > start.y && (await view()).halfHeight < start.halfHeight);
  await site.page.touchscreen.tap(...(await pixelOf([0, 8])));
  assert.deepEqual(
    (await blocks()).map((layer) => layer.map(({ name }) => name)),
    [[], ["brick"], []],
  );
  await site.tap("previous-layer");
  assert.equal(await site.text("#layer-name"), "Layer 1");
  await site.tap("reload");
  assert.deepEqual(await view(), start);
});

test("the help lists the keys", async () => {
  await site.press("h");
  assert.match(await site.text("#help"), /W\s+A\s+S\s+D\s+Pan[^]*Wipe[^]*Reload/);
  await site.tap("help");
  assert.equal(await site.page.isVisible("#help"), false);
});

test("a saved map opens as it was, and the command line runs its layers", async () => {
  await site.advance(40);
  const [before, file] = [await blocks(), await site.download("save")];
  await site.press("r");
  await site.drop("mine.json", file);
  const state = (layers: typeof before) =>
    layers.flat().map(({ name, position, velocity }) => [name, position, velocity]);
  assert.deepEqual(state(await blocks()), state(before));

  await site.advance(30);
  const { layers } = JSON.parse(file.toString()) as { layers: Scene[] };
  assert.deepEqual(
    await hashes(),
    layers.map((layer) => nativeHash(Buffer.from(JSON.stringify(layer)), 30)),
  );
});

test("a map of the first version opens from the file chooser, and from Windows", async () => {
  const [chooser] = await Promise.all([site.page.waitForEvent("filechooser"), site.tap("open")]);
  await chooser.setFiles(VERSION_1);
  await site.page.getByText("Opened version-1.json").waitFor();
  assert.deepEqual(
    (await blocks()).flat().map(({ name, position }) => [name, ...position]),
    [
      ["glass", -1.25, 0.5],
      ["slime", 2, 6.5],
      ["brick", 4, 3],
    ],
  );
  await site.pixels();

  const text = readFileSync(VERSION_1, "utf8");
  await site.drop("windows.json", Buffer.from(`\ufeff// Mine\n${text}`.replaceAll("\n", "\r\n"), "utf16le"));
  assert.match(await site.text("#notice"), /^Opened/);
  assert.deepEqual(
    await hashes(),
    (await load()).openMap(text).map((world) => world.hash()),
  );
});

test("a bad file gets a message that says what is wrong and what to do, until something goes well", async () => {
  const before = await hashes();
  const files: [string | Buffer, RegExp][] = [
    ["", /It is empty\. Choose a map/],
    ["Dear Sir,", /does not start with a brace.* Choose a map/],
    [Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), /does not start with a brace/],
    [Buffer.from((await load()).createWorld().snapshot()), /open it in the testbed/],
    [Buffer.from('{"bodies": [\n{"name": "é"}]}', "latin1"), /Line 2 .* Save the file as UTF-8/],
    ['{"layers": [{"bodies": []}', /cut short, so copy or save it again/],
    ['{"layers": [\n{"bodies": []} {"bodies": []}]}', /typing mistake on line 2, column \d+.* missing comma/],
    ['{"layers": [{"bod', /cut short/],
    ['{"version": 2, "layers": []}', /If a newer Talux saved it/],
    [
      '{"layers": [{"bodies": []}, {"bodies": [{"shapes": [{"radius": -1}]}]}]}',
      /layers\[1\]\.bodies\[0\]\.shapes\[0\]\.radius\. .* Correct it in a text editor/,
    ],
    ['{"<b>layers</b>": []}', /Unknown key "<b>layers<\/b>"/],
  ];
  for (const [index, [contents, cause]] of files.entries()) {
    await site.drop(`bad-${index}.json`, contents);
    assert.match(await site.text("#notice"), cause);
  }
  assert.deepEqual(await hashes(), before);
  await click([0, 10]);
  assert.equal(await site.page.isVisible("#notice"), false);
});

test("an hour in a hidden tab costs a tenth of a second", async () => {
  await site.advance(1, 3600);
  assert.equal(await site.page.evaluate(() => talux.sandbox.layers[0].world.steps()), 6);
});

test("work is kept across a reload", async () => {
  await site.press("r", "p", "p");
  await click([4, 2]);
  await site.advance(90);
  const before = await blocks();
  await site.reload();
  assert.deepEqual(
    (await blocks()).flat().map(({ name, position }) => [name, position]),
    [["glass", before[0][0].position]],
  );
});

test("it runs by itself in a frame that is denied storage", async () => {
  const page = await site.page.context().newPage();
  // A sandboxed frame has no origin, so its host must let any origin read the site's files.
  await page.route(`${site.url}**`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "access-control-allow-origin": "*" } });
  });
  await page.setContent(`<iframe sandbox="allow-scripts" width="400" height="300" src="${site.url}#small"></iframe>`);
  const frame = page.frameLocator("iframe");
  await frame.locator("#steps", { hasText: /[1-9]/ }).waitFor({ state: "attached" });
  await frame.locator("#to-sandbox").click();
  await frame.locator("#layer-name", { hasText: "Layer 1" }).waitFor();
  await frame.locator("[data-action=add-layer]").click();
  await frame.locator("#status", { hasText: "cannot keep the map" }).waitFor();
  await frame.locator("[data-action=undo]").click();
  await frame.locator("#layer-name", { hasText: "Layer 1" }).waitFor();
  await page.close();
});
