import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load, type Vec2 } from "talux";

import { difference, Site } from "./browser";
import { nativeHash, near } from "./common";
import { VERSION_1 } from "./sandbox";

const site = new Site("stack");

const hash = () => site.page.evaluate(() => talux.testbed.plane.run.world.hash());
const steps = () => site.page.evaluate(() => talux.testbed.plane.run.world.steps());

/** The body at this place in the scene, or the one that is steered. */
function body(index?: number) {
  return site.page.evaluate((index) => {
    const { world, steerable } = talux.testbed.plane.run;
    return world.body(index === undefined && steerable ? steerable.body : world.bodies()[index ?? 0].id);
  }, index);
}

async function choose(name: string): Promise<void> {
  await site.page.locator(`#scenes a[href="#${name}"]`).dispatchEvent("click");
  await site.showing(name);
}

async function moveTo(point: Vec2): Promise<void> {
  await site.pointAt(await site.page.evaluate((point) => talux.testbed.plane.viewport.toPixels(point), point));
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

test("every 2D scene in the menu opens, steps and is drawn, with no network", async () => {
  const requests = site.requests.length;
  const names = (await site.page.locator("#scenes a").allInnerTexts()).filter((name) => !name.endsWith("-3d"));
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
  assert.equal(await site.text("[data-action=pause]"), "Play");
  await site.tap("step");
  await site.press(".", ".", ".", ",");
  await site.tap("step-back");
  assert.equal(await steps(), 2);
  await site.press(" ");
  assert.equal(await site.text("[data-action=pause]"), "Pause");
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

test("a scene that falls behind real time says by how much", async () => {
  await choose("small");
  await site.advance(61);
  assert.deepEqual([await site.text("#speed"), await site.text("#status")], ["100%", ""]);
  // A frame makes up for a tenth of a second at most.
  await site.advance(10, 0.4);
  assert.equal(await site.text("#status"), "Slow motion: 25% of real time");
  await site.advance(150);
  assert.equal(await site.text("#status"), "");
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
  assert.equal(await site.page.evaluate(() => talux.testbed.plane.run.world.joints().length), 0);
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
  await choose("small");
  assert.equal(await site.page.isVisible("#notice"), false);
});

test("a snapshot holds neither the hand nor a key, and saving it changes nothing", async () => {
  const engine = await load();
  await site.drop("held.json", CRATE);
  await moveTo([0, 1]);
  await site.page.mouse.down();
  await site.advance(5);
  const before = await hash();
  assert.equal(await site.page.evaluate(() => talux.testbed.plane.run.world.joints().length), 1);
  assert.deepEqual(engine.open(await site.download("snapshot")).joints(), []);
  assert.equal(await hash(), before);
  await site.page.mouse.up();

  const savedWhileHeld = async (name: string) => {
    await choose(name);
    await site.page.keyboard.down("a");
    await site.advance(5);
    const world = engine.open(await site.download("snapshot"));
    await site.page.keyboard.up("a");
    return world;
  };
  assert.equal((await savedWhileHeld("platformer")).characters()[0].walkSpeed, 0);
  const car = await savedWhileHeld("car");
  car.step(60);
  near(car.body(car.joints()[0].bodies[0]).velocity[0], 0, 0.5);
});

test("what is opened on a paused page does not run", async () => {
  await choose("bridge");
  await site.advance(7);
  await site.press(" ");
  await site.drop("paused.talux", await site.download("snapshot"));
  await site.advance(10);
  assert.equal(await steps(), 7);
  await choose("small");
  await site.advance(10);
  assert.equal(await steps(), 0);
  await site.press(" ");
});

test("Back, Forward and the menu return to each file that was opened", async () => {
  await site.drop("<b>first.json", CRATE);
  const first = await hash();
  await site.drop("second.json", '{"bodies": []}');
  await choose("small");
  for (const title of ["second.json", "<b>first.json"]) {
    await site.page.goBack();
    await site.showing(title);
  }
  assert.equal(await hash(), first);
  await site.page.goForward();
  await site.showing("second.json");
  await site.page.getByRole("link", { name: "<b>first.json" }).click();
  await site.showing("<b>first.json");
});

test("a sandbox map opens as a scene for each layer, and its faults are worded as a map's", async () => {
  await site.drop("broken.json", '{"layers": [{"bodys": []}]}');
  assert.match(await site.text("#notice"), /layers\[0\].*did you mean "bodies"/);
  const file = readFileSync(VERSION_1);
  const [front, back] = (await load()).openMap(file).map((world) => world.hash());
  await site.drop("map.json", file);
  assert.equal(await site.page.isVisible("#notice"), false);
  assert.equal(await hash(), front);
  await site.press("]");
  await site.showing("map.json, layer 2");
  assert.equal(await hash(), back);
});

test("the car stays in its world at full throttle to the left", async () => {
  await choose("car");
  await site.hold("a", 600);
  assert.ok((await body()).position[1] > 0);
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

test("each overlay is drawn with a legend, and taken away again", async () => {
  await choose("small");
  await site.advance(120);
  await site.laidOut();
  const plain = await site.pixels();
  for (const [index, overlay] of ["contacts", "bounds", "colors", "sleep"].entries()) {
    await site.tap(`overlay:${overlay}`);
    assert.ok(difference(plain, await site.pixels()) > 20, overlay);
    assert.notEqual(await site.text("#legend"), "", overlay);
    await site.press(String(index + 1));
    assert.equal(await site.text("#legend"), "", overlay);
    assert.equal(difference(plain, await site.pixels()), 0, overlay);
  }
});

test("joints are drawn in their graph colours", async () => {
  // Its ropes hang apart from everything, so there are no contacts, and the muted bodies have no red in them.
  const bead = (y: number) => ({ position: [0, y], shapes: [{ type: "circle", radius: 0.1 }] });
  const rope = (a: number) => ({ type: "distance", a, b: a + 1, anchor: [0, -2 * a], anchor_b: [0, -2 * a - 2] });
  const bodies = [{ type: "static" }, bead(-2), bead(-4)];
  await site.drop("beads.json", JSON.stringify({ bodies, joints: [rope(0), rope(1)] }));
  await site.press("3");
  const pixels = await site.pixels();
  await site.press("3");
  const redness = pixels.flatMap((red, index) => (index % 4 === 0 ? [red - pixels[index + 1]] : []));
  assert.ok(Math.max(...redness) > 20 && Math.min(...redness) < -20, "one rope is red, and the other cyan");
});
