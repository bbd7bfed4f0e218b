import assert from "node:assert/strict";
import { test } from "node:test";

import { load, type Vec3 } from "talux/3d";
import { Quaternion, Vector3 } from "three";

import { difference, Site } from "./browser";
import { nativeHash, near } from "./common";

const site = new Site("small");

const hash = () => site.page.evaluate(() => talux.testbed.run.world.hash());
const requestsFor3d = () => site.requests.filter((url) => /talux-3d.*\.wasm$|\/space-.*\.js$/.test(url));

/** The body at this place in the scene, or the one that is steered. */
async function body(index?: number) {
  const found = await site.page.evaluate((index) => {
    const run = talux.testbed.space?.run;
    return run?.world.body(
      index === undefined && run.steerable ? run.steerable.body : run.world.bodies()[index ?? 0].id,
    );
  }, index);
  assert.ok(found);
  return found;
}

async function pixelOf(point: Vec3) {
  const pixel = await site.page.evaluate((point) => talux.testbed.space?.viewport.toPixels(point), point);
  assert.ok(pixel);
  return pixel;
}

const FLOOR = { type: "static", position: [0, -1, 0], shapes: [{ half_extents: [20, 1, 20] }] };
const CRATE = JSON.stringify({
  dimensions: 3,
  bodies: [FLOOR, { position: [0, 0.5, 0], shapes: [{ half_extents: [0.5, 0.5, 0.5] }] }],
});

test("the menu lists the 3D scenes, and their code is fetched only when one is opened", async () => {
  const menu = await site.page.locator("#scenes a").allInnerTexts();
  for (const { name } of (await load()).scenes) assert.ok(menu.includes(name), name);
  assert.deepEqual(requestsFor3d(), []);
  await site.choose("stack-3d");
  assert.equal(requestsFor3d().length, 2);
  await site.advance(5);
  assert.equal(await hash(), nativeHash("stack-3d", 5));
  // Nothing but a body is this far from grey.
  const pixels = await site.pixels();
  assert.ok(pixels.filter((red, index) => index % 4 === 0 && red > pixels[index + 2] + 40).length > 20);
});

test("the mouse lifts a body of a file, and rewinding goes back through the drag", async () => {
  await site.drop("crate.json", CRATE);
  await site.laidOut();
  const start = await hash();
  await site.pointAt(await pixelOf([0, 1, 0]));
  await site.page.mouse.down();
  await site.advance(2);
  const target = await pixelOf([0.5, 2, 0]);
  await site.pointAt(target);
  await site.advance(60);
  const { position, rotation } = await body(1);
  assert.ok(position[1] > 1.2);
  // It hangs from the middle of its top.
  const top = new Vector3(0, 0.5, 0).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...position));
  const held = await pixelOf(top.toArray());
  near(Math.hypot(held[0] - target[0], held[1] - target[1]), 0, 3);
  await site.page.mouse.up();
  await site.advance(1);
  await site.hold("r", 63);
  assert.equal(await hash(), start);
});

test("a drag of the background orbits, a right-drag pans, and the overlays are drawn", async () => {
  await site.advance(5);
  const plain = await site.pixels();
  for (const key of ["1", "2", "4"]) {
    await site.press(key);
    assert.ok(difference(plain, await site.pixels()) > 5, key);
    await site.press(key);
  }

  const drag = async (button: "left" | "right") => {
    await site.pointAt([200, 120]);
    await site.page.mouse.down({ button });
    await site.pointAt([300, 120]);
    await site.page.mouse.up({ button });
    return Promise.all([pixelOf([0, 0.5, 0]), pixelOf([0, 0.5, 1])]);
  };
  const [middle, side] = [await pixelOf([0, 0.5, 0]), await pixelOf([0, 0.5, 1])];
  const orbited = await drag("left");
  near(orbited[0][0], middle[0], 1);
  assert.ok(orbited[1][0] > side[0] + 10);
  near((await drag("right"))[0][0], middle[0] + 100, 10);
});

test("a 3D snapshot is saved and opened, a bad 3D file is explained, and a 2D scene takes over again", async () => {
  const [snapshot, expected] = [await site.download("snapshot"), await hash()];
  await site.choose("small");
  assert.equal(await hash(), nativeHash("small", 0));
  await site.drop("saved.talux", snapshot);
  assert.equal(await hash(), expected);
  await site.drop("bad.json", '{"dimensions": 3, "bodies": [{"angle": 1}]}');
  assert.match(await site.text("#notice"), /use "rotation"/);
  assert.equal(await hash(), expected);
});

test("the character walks away from the viewer and jumps, and the car steers", async () => {
  await site.drop("walk.json", JSON.stringify({ dimensions: 3, bodies: [FLOOR], characters: [{}] }));
  await site.hold("w", 30);
  const [start, end] = [await pixelOf([0, 0, 0]), await pixelOf((await body()).position)];
  near(end[0], start[0], 2);
  assert.ok(end[1] < start[1] - 10, `it has gone from ${start[1]} to ${end[1]} pixels down`);
  await site.press("e");
  await site.advance(36);
  near((await body()).position[1], 6 ** 2 / 20, 0.1);

  await site.drop("car.json", (await load()).builtIn("car-3d", 5).toScene());
  await site.hold("d", 30);
  // It heads along x, so its right is +z.
  assert.ok((await body()).velocity[2] > 0.5);
});
