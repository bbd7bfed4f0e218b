import assert from "node:assert/strict";
import { test } from "node:test";

import type { Vec2 } from "talux";

import { Site } from "./browser";

const site = new Site("");

const PHONES: Vec2[] = [
  [320, 568],
  [360, 640],
  [390, 844],
  [568, 320],
  [844, 390],
];
const LARGER: Vec2[] = [
  [768, 1024],
  [860, 480],
  [1280, 720],
];

/** What is wrong with the panels and the buttons that are on the screen. */
function faults(): Promise<string[]> {
  return site.page.evaluate(() => {
    const [panels, targets] = ["main .card, #scene, #scenes", "button, a, input"].map((selector) =>
      [...document.querySelectorAll<HTMLElement>(selector)]
        .filter((element) => element.checkVisibility())
        .map((element) => ({ element, name: element.id || element.innerText, box: element.getBoundingClientRect() })),
    );
    const found: string[] = [];
    for (const [index, { name, box }] of panels.entries()) {
      if (Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -0.5) {
        found.push(`${name} leaves the screen`);
      }
      for (const { name: other, box: next } of panels.slice(index + 1)) {
        const depths = [box.right - next.left, next.right - box.left, box.bottom - next.top, next.bottom - box.top];
        if (Math.min(...depths) > 0.5) found.push(`${name} overlaps ${other}`);
      }
    }
    for (const { element, name, box } of targets) {
      if (Math.min(box.width, box.height) < 43.5) found.push(`${name} is too small`);
      if (element.querySelector("svg") && element.innerText.trim() === "") found.push(`${element.title} has no label`);
    }
    return found;
  });
}

/** Whether a box of the world is in the part of the canvas that the panels leave free, and how much of that it spans. */
function framed(low: Vec2, high: Vec2): Promise<{ inside: boolean; share: number }> {
  return site.page.evaluate(
    ([low, high]) => {
      const [{ viewport }, { frame }] = [talux.testbed.plane, talux.testbed];
      const [free, canvas] = [frame, talux.sandbox.frame].map((part) => part.getBoundingClientRect());
      const [[left, bottom], [right, top]] = [viewport.toPixels(low), viewport.toPixels(high)];
      const [x, y] = [free.x - canvas.x, free.y - canvas.y];
      const inside = Math.min(left - x, top - y, x + free.width - right, y + free.height - bottom) > -1;
      return { inside, share: Math.max((right - left) / free.width, (bottom - top) / free.height) };
    },
    [low, high],
  );
}

async function assertFramed(what: string, low: Vec2, high: Vec2, least = 0.8): Promise<void> {
  await site.laidOut();
  const { inside, share } = await framed(low, high);
  assert.ok(inside && share > least, `${what} is ${inside ? "in" : "out of"} the frame, and spans ${share} of it`);
}

async function resize([width, height]: Vec2): Promise<void> {
  await site.page.setViewportSize({ width, height });
  await site.laidOut();
}

/** Calls `check` with no drawer open, and then with each that this screen has. */
async function withEachDrawer(check: () => Promise<void>): Promise<void> {
  await check();
  for (const drawer of await site.page.locator('[data-action^="drawer:"]:visible').all()) {
    await drawer.tap();
    await check();
    await drawer.tap();
  }
}

test("at every size, no panel covers another, and every button is labelled and large enough for a finger", async () => {
  for (const [prepare, keys] of [
    [() => site.started(), ["o"]],
    [() => site.choose("car"), ["1", "2", "3", "4"]],
  ] as const) {
    await prepare();
    await site.press(...keys);
    for (const size of [...PHONES, ...LARGER]) {
      await resize(size);
      await withEachDrawer(async () => assert.deepEqual(await faults(), [], size.join("×")));
      await site.drop("bad.json", "{,");
      assert.deepEqual(await faults(), [], size.join("×"));
      await site.page.tap("#dismiss");
    }
    await site.press(...keys);
  }
});

test("on a phone, every action of a large screen has a button, and Undo is always there", async () => {
  const actions = () =>
    site.page.locator("[data-action]:visible").evaluateAll((all) => all.map(({ dataset }) => dataset.action ?? ""));
  for (const enter of [() => site.choose("small"), () => site.page.tap("#to-sandbox")]) {
    await resize([1280, 720]);
    await enter();
    await site.laidOut();
    // Each material has a button of its own.
    const missing = new Set((await actions()).filter((action) => !action.endsWith("-material")));
    await resize([320, 568]);
    await withEachDrawer(async () => (await actions()).forEach((action) => missing.delete(action)));
    assert.deepEqual([...missing], []);
  }
  assert.ok((await actions()).includes("undo"));
});

test("a scene is framed anew when the window changes, and the inspector never covers it", async () => {
  await site.choose("spinner");
  for (const size of [...PHONES, ...LARGER]) {
    await resize(size);
    await withEachDrawer(() => assertFramed(size.join("×"), [-40, -8], [40, 72]));
  }
});

test("scenes open with their ground and their water in view", async () => {
  await resize([390, 844]);
  for (const name of ["boats", "water", "machinery"]) {
    await site.choose(name);
    const numbers = await site.page.evaluate(() => {
      const { world } = talux.testbed.plane.run;
      return [...world.read("bounds"), ...world.read("water")];
    });
    const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, index) => index % 2 === axis));
    await assertFramed(name, [Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]);
  }
  await site.choose("tumbler");
  const corner = 10.5 * Math.SQRT2 - 0.5;
  await assertFramed("the drum, as it turns", [-corner, 10 - corner], [corner, 10 + corner]);

  const ball = { position: [1000, 80], shapes: [{ type: "circle", radius: 0.5 }] };
  const plain = { type: "static", shapes: [{ type: "segment", a: [-5000, 0], b: [5000, 0] }] };
  await site.drop("fall.json", JSON.stringify({ bodies: [plain, ball] }));
  await assertFramed("a long fall", [999, 0], [1001, 80]);
  await site.drop("pond.json", JSON.stringify({ bodies: [ball], water: [{ min: [990, 60], max: [1020, 70] }] }));
  await assertFramed("a pond", [990, 60], [1020, 80]);
});

test("a world that is too large to make out opens on one part, with its ground", async () => {
  for (const name of ["islands", "tiles"]) {
    await site.choose(name);
    const { metresPerPixel, masses } = await site.page.evaluate(() => {
      const { viewport, run } = talux.testbed.plane;
      const near = run.world.bodiesAt(viewport.focus, viewport.halfWidth);
      return { metresPerPixel: viewport.metresPerPixel, masses: near.map(({ body }) => run.world.body(body).mass) };
    });
    assert.ok(metresPerPixel < 0.2, name);
    assert.ok(masses.includes(0) && masses.filter((mass) => mass > 0).length > 10, name);
  }
});
