import assert from "node:assert/strict";
import { test } from "node:test";

import type { Vec2 } from "talux";

import { difference, Site } from "./browser";
import { nativeHash, near } from "./common";

const site = new Site("stack");

const hash = () => site.page.evaluate(() => talux.testbed.run.world.hash());
const steps = () => site.page.evaluate(() => talux.testbed.run.world.steps());

/** The body at this place in the scene, or the one that is steered. */
function body(index?: number) {
  return site.page.evaluate((index) => {
    const { world, steerable } = talux.testbed.run;
    return world.body(index === undefined && steerable ? steerable.body : world.bodies()[index ?? 0].id);
  }, index);
}

async function choose(name: string): Promise<void> {
  await site.page.locator(`#scenes a[href="#${name}"]`).dispatchEvent("click");
  await site.page.locator("#scene-name", { hasText: new RegExp(`^${name}$`) }).waitFor();
}

async function moveTo(point: Vec2): Promise<void> {
  const [x, y] = await site.page.evaluate((point) => talux.testbed.viewport.toPixels(point), point);
  const box = await site.page.locator("canvas").boundingBox();
  assert.ok(box);
  await site.page.mouse.move(box.x + x, box.y + y);
}

const CRATE = JSON.stringify({
  dt: 0.02,
  bodies: [
    { type: "static", shapes: [{ type: "box", half_extents: [10, 0.5] }] },
    { position: [0, 1], shapes: [{ type: "box", half_extents: [0.5, 0.5] }] },
  ],
});

test("the address names the scene, and 240 steps of the stack give the native hash", async () => {
  await site.advance(240);
  await site.press(" ");
  await site.advance(1);
  assert.equal(await site.text("#steps"), "240");
  assert.equal(await site.text("#hash"), nativeHash("stack", 240));
  assert.equal(await site.text("#awake"), "5,000 of 5,001");
  assert.match(await site.text("#step-time"), /^\d+\.\d\d ms$/);
  await site.press(" ");
});

test("every scene in the menu opens, steps and is drawn, with no network", async () => {
  const requests = site.requests.length;
  const names = await site.page.locator("#scenes a").allInnerTexts();
  assert.ok(names.length >= 12);
  for (const name of ["stack", "car", "platformer", "machinery", "water", "jelly", "ragdolls"])
    assert.ok(names.includes(name), name);
  for (const name of names.reverse()) {
    await choose(name);
    await site.advance(2);
    assert.equal(await steps(), 2, name);
    assert.ok(site.page.url().endsWith(`#${name}`));
    // The background is darker than this in every channel.
    const bright = (await site.pixels()).filter((value, index) => index % 4 < 3 && value > 110);
    assert.ok(bright.length > 10, `${name} shows nothing`);
  }
  assert.deepEqual(site.requests.slice(requests), []);
});

test("an unknown name in the address is explained", async () => {
  await site.page.evaluate(() => (location.hash = "mashinery"));
  await site.page.getByText('did you mean "machinery"?').waitFor();
  await site.page.click("#dismiss");
});

test("it pauses, steps singly both ways, and restarts", async () => {
  await choose("small");
  const start = await hash();
  await site.tap("pause");
  await site.advance(10);
  assert.equal(await steps(), 0);
  await site.tap("step");
  await site.press(".", ".", ",");
  assert.equal(await steps(), 2);
  await site.press(" ");
  await site.advance(10);
  assert.equal(await steps(), 12);
  await site.press("y");
  assert.equal(await hash(), start);
});

test("steps keep to the clock at any frame rate, with the picture in between", async () => {
  await choose("machinery");
  await site.advance(144, 1 / 144);
  assert.equal(await steps(), 60);
  await site.advance(1, 3600);
  assert.equal(await steps(), 66);
  const before = await site.pixels();
  await site.advance(1, 0.9 / 60);
  assert.equal(await steps(), 66);
  assert.ok(difference(before, await site.pixels()) > 10);
});

test("rewinding and playing forward again gives the same hash", async () => {
  for (const name of ["bridge", "platformer", "jelly"]) {
    await choose(name);
    const start = await hash();
    await site.advance(33);
    const early = await hash();
    await site.advance(47);
    const late = await hash();
    await site.hold("r", 47);
    assert.equal(await hash(), early, name);
    await site.advance(47);
    assert.equal(await hash(), late, name);
    await site.hold("r", 100);
    assert.equal(await hash(), start, name);
  }
});

test("the mouse drags a body, and rewinding goes back through the drag", async () => {
  await site.drop("crate.json", CRATE);
  await moveTo([0, 1]);
  await site.page.mouse.down();
  await site.advance(3);
  await moveTo([3, 3]);
  await site.advance(7, 0.02);
  const [midDrag, step] = [await hash(), await steps()];
  await site.advance(60);
  const { position } = await body(1);
  near(position[0], 3, 0.1);
  near(position[1], 3, 0.1);
  await site.page.mouse.up();
  await site.advance(90);
  near((await body(1)).position[1], 1, 0.05);

  await site.page.keyboard.down("r");
  await site.advance((await steps()) - step, 0.02);
  await site.page.keyboard.up("r");
  assert.equal(await hash(), midDrag);
  await site.advance(1, 0.02);
  assert.equal(await site.page.evaluate(() => talux.testbed.run.world.joints().length), 0);
});

test("a snapshot is saved and dropped in, and a bad file leaves the scene alone", async () => {
  await choose("bridge");
  await site.advance(50);
  const snapshot = await site.download("snapshot");
  await site.advance(20);
  const expected = await hash();
  await site.drop("saved.talux", snapshot);
  await site.advance(20);
  assert.equal(await hash(), expected);
  await site.drop("cut.talux", snapshot.subarray(0, 200));
  assert.match(await site.text("#notice"), /cut short/);
  assert.equal(await hash(), expected);
  await site.page.click("#dismiss");
});

test("the car drives both ways and brakes", async () => {
  await choose("car");
  await site.hold("d", 50);
  assert.ok((await body()).velocity[0] > 2);
  await site.hold("s", 60);
  near((await body()).velocity[0], 0, 0.2);
  await site.hold("a", 40);
  assert.ok((await body()).velocity[0] < -2);
});

test("the character walks, stops and jumps", async () => {
  await choose("platformer");
  await site.hold("a", 10);
  await site.advance(30);
  const [x, y] = (await body()).position;
  assert.deepEqual((await body()).velocity.map(Math.abs).map(Math.round), [0, 0]);
  await site.press("w");
  await site.advance(30);
  // It leaves at 11 m/s under 2.2 times the usual gravity, and so is at the top after half a second.
  near((await body()).position[1] - y, 11 ** 2 / 44, 0.2);
  await site.hold("d", 30);
  assert.ok((await body()).position[0] > x + 1);
});

test("each overlay is drawn, and taken away again", async () => {
  await site.drop("overlays.json", CRATE);
  await site.advance(60);
  const wide = await site.page.evaluate(() => talux.testbed.viewport.halfHeight);
  await moveTo([0, 1]);
  await site.page.mouse.wheel(0, -1400);
  await site.page.waitForFunction((wide) => talux.testbed.viewport.halfHeight < wide, wide);
  const plain = await site.pixels();
  for (const [index, overlay] of ["contacts", "bounds", "colors", "sleep"].entries()) {
    await site.tap(`overlay:${overlay}`);
    assert.ok(difference(plain, await site.pixels()) > 0, overlay);
    await site.press(String(index + 1));
    assert.equal(difference(plain, await site.pixels()), 0, overlay);
  }
});
