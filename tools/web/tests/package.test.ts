// The wrapper, in Node.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { type BodyDef, BodyState, columns, load, type Scene, slotOf, TaluxError, type Vec2 } from "talux";

import { inScratchFolder, native, nativeHash, near } from "./common";

const web = join(import.meta.dirname, "..");
const engine = await load();

const FLOOR: BodyDef = { name: "floor", type: "static", shapes: [{ type: "segment", a: [-9, 0], b: [9, 0] }] };
const BALL: BodyDef = { name: "ball", position: [0, 4], shapes: [{ type: "circle", radius: 0.5 }] };

function ballOverFloor(settings: Partial<Scene> = {}) {
  const world = engine.createWorld({ bodies: [FLOOR, BALL], ...settings });
  const [floor, ball] = world.bodies().map(({ id }) => id);
  return { world, floor, ball };
}

test("the 2D module is under 675 KB as a host sends it", (t) => {
  const [flat, solid] = ["talux", "talux-3d"].map(
    (name) => gzipSync(readFileSync(join(web, `dist/${name}.wasm`))).length,
  );
  t.diagnostic(`With gzip, the 2D module has ${flat} bytes, and the 3D one ${solid}.`);
  assert.ok(flat < 675_000, `${flat} bytes`);
});

test("the packed package runs alone in Node, and its types need neither the DOM's nor Node's", () => {
  inScratchFolder((cwd) => {
    const npm = (...args: string[]) => execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
    writeFileSync(join(cwd, "package.json"), "{}");
    npm("install", "--offline", npm("pack", "--ignore-scripts", web));
    const script = `import { load } from "talux";
      import { load as load3d } from "talux/3d";
      for (const talux of [await load(), await load3d()]) {
        const world = talux.createWorld({ bodies: [{}] });
        world.step(60);
        console.log(world.body(world.bodies()[0].id).velocity.map(Math.round).join());
      }`;
    writeFileSync(join(cwd, "main.mjs"), script);
    assert.equal(execFileSync(process.execPath, ["main.mjs"], { cwd, encoding: "utf8" }), "0,-10\n0,-10,0\n");

    writeFileSync(join(cwd, "main.mts"), 'export * as flat from "talux"; export * as solid from "talux/3d";');
    const compilerOptions = { strict: true, noEmit: true, module: "nodenext", lib: ["es2020"], types: [] };
    writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.mts"] }));
    const tsc = spawnSync(process.execPath, [join(web, "node_modules/typescript/bin/tsc")], { cwd, encoding: "utf8" });
    assert.deepEqual([tsc.stdout, tsc.status], ["", 0]);
  });
});

test("a ball lands, is reported, is found, and sleeps", () => {
  const { world, floor, ball } = ballOverFloor();
  const events = Array.from({ length: 120 }, () => {
    world.step();
    return world.events();
  });
  // It falls 3.5 m in √0.7 s.
  near(
    events.findIndex((list) => list.length > 0),
    60 * Math.sqrt(0.7),
    2,
  );
  assert.deepEqual(
    events.flat().map(({ type }) => type),
    ["contactBegin", "sleep"],
  );
  assert.deepEqual(events.flat()[1], { type: "sleep", body: ball, userData: 0n });

  const hit = world.castRay([0, 5], [0, -5]);
  assert.equal(hit?.body, ball);
  near(hit.fraction, 0.4, 1e-3);
  assert.equal(world.castRay([3, 5], [3, 1]), undefined);
  assert.deepEqual(
    world.bodiesAt([0.6, 0.05], 1).map(({ body }) => body),
    [floor, ball],
  );

  assert.deepEqual(world.bodiesAt([0.1, 0.5]), [{ body: ball, shape: world.shapes(ball)[0], point: [0.1, 0.5] }]);

  const row = slotOf(ball) * columns.poses.stride;
  near(world.read("poses")[row + columns.poses.position + 1], 0.5, 0.01);
  assert.equal(world.read("poses")[row + columns.poses.state], BodyState.Asleep);
  near(world.read("contacts")[columns.contacts.force], 10 * world.body(ball).mass, 0.05);
});

test("a cast box stops at what it would collide with, and tells when it starts inside", () => {
  const { world, floor, ball } = ballOverFloor();
  world.addBody({ type: "static", position: [3, 2], shapes: [{ type: "circle", radius: 1, mask: 0 }] });
  const cast = (position: Vec2, to: Vec2, angle = 0) =>
    world.castShape({ type: "box", halfExtents: [0.5, 0.5] }, { position, angle }, to, { collidingWith: {} });
  const hit = cast([3, 5], [3, -5], Math.PI / 4);
  assert.deepEqual([hit?.body, hit?.startedInside], [floor, false]);
  near(5 - 10 * (hit?.fraction ?? NaN), Math.SQRT1_2, 0.01);
  const inside = cast([0.8, 4], [0.8, 4]);
  assert.deepEqual([inside?.body, inside?.startedInside], [ball, true]);
  near(inside?.normal[0] ?? NaN, 1, 0.01);
  assert.equal(cast([3, 5], [3, 1]), undefined);
});

test("pushes obey Newton", () => {
  const world = engine.createWorld({ gravity: [0, 0], bodies: [] });
  // A mass of 2 kg, with an inertia of 1/3 kg·m².
  const box = world.addBody({ shapes: [{ type: "box", halfExtents: [0.5, 0.5], density: 2 }] });
  world.setVelocity(box, [1, 0]);
  world.setAngularVelocity(box, 1);
  world.applyImpulse(box, [2, 0]);
  world.applyImpulse(box, [0, 2], [0.5, 0]);
  world.applyForce(box, [120, 0]);
  world.applyTorque(box, 20);
  world.setGravity([0, 60]);
  world.setPose(box, [1e6, 0], 1);
  world.step();
  const { position, velocity, angularVelocity } = world.body(box);
  near(velocity[0], 3, 1e-4);
  near(velocity[1], 2, 1e-4);
  near(angularVelocity, 5, 1e-4);
  near(position[0], 1e6 + 2.5 / 60, 0.01);
});

test("a joint holds, is driven, and is removed", () => {
  const { world, ball } = ballOverFloor();
  const id = world.addJoint(world.ground, ball, { type: "revolute", anchor: [0, 4] });
  assert.deepEqual(world.joints(), [{ id, type: "revolute", bodies: [world.ground, ball] }]);
  world.setMotor(id, 3, 100);
  world.step(30);
  near(world.body(ball).position[1], 4, 0.01);
  near(world.body(ball).angularVelocity, 3, 0.01);
  world.removeJoint(id);
  world.step(30);
  near(world.body(ball).velocity[1], -5, 0.01);
});

test("bad input is refused with its cause and changes nothing", async () => {
  const { world, floor, ball } = ballOverFloor();
  const gone = world.addBody(BALL);
  world.removeBody(gone);
  const [hash, foreign] = [world.hash(), (await load()).createWorld().checkpoint()];
  const refusals: [() => unknown, RegExp][] = [
    [() => world.addBody({ shapes: [{ type: "circle", radius: -1 }] }), /shapes\[0\]\.radius/],
    [() => world.addBody({ angle: NaN }), /angle is NaN/],
    [() => world.addJoint(floor, ball, { type: "weld", anchor: [0, 0], breakForce: -1 }), /breakForce/],
    [() => world.setVelocity(ball, [Infinity, 0]), /velocity/],
    [() => world.body(gone), /destroyed/],
    [() => world.step(1.5), /whole number/],
    [() => world.restore(foreign), /another call/],
    [() => engine.builtIn("stak"), /did you mean "stack"/],
    [() => engine.open(world.snapshot().subarray(0, 100)), /cut short/],
    [() => engine.open(new Uint8Array()), /empty/],
    [() => engine.open("[".repeat(100_000)), /not valid JSON/],
  ];
  for (const [call, cause] of refusals)
    assert.throws(call, (error) => error instanceof TaluxError && cause.test(error.message));
  assert.equal(world.hash(), hash);
  world.free();
  world.free();
  assert.throws(() => world.step(), /freed/);
});

test("a checkpoint takes back the state and the names", () => {
  const { world, ball } = ballOverFloor();
  const [checkpoint, hash, scene] = [world.checkpoint(), world.hash(), world.toScene()];
  world.removeBody(ball);
  world.addBody({ name: "other" });
  world.step(10);
  world.restore(checkpoint);
  assert.deepEqual([world.hash(), world.toScene(), world.steps()], [hash, scene, 0]);
});

test("a scene that is written back keeps all 64 bits of a filter, and its joints on their bodies", () => {
  const shapes = [{ type: "circle", radius: 1, mask: 2n ** 64n - 2n }] as const;
  const joints = [{ type: "weld", a: "floor", b: 2, anchor: [0, 0] }] as const;
  const world = engine.createWorld({ bodies: [BALL, FLOOR, { shapes }], joints });
  world.removeBody(world.bodies()[0].id);
  assert.match(world.toScene(), /"mask": 18446744073709551614/);
  assert.match(world.toScene(), /"a": 0, "b": 1/);
});

test("snapshots pass between the module and the native engine, with their time step", () => {
  const { world } = ballOverFloor({ dt: 0.01, substeps: 3 });
  const saved = inScratchFolder((folder) => {
    const [scene, snapshot] = ["scene.json", "snapshot"].map((name) => join(folder, name));
    writeFileSync(scene, world.toScene());
    native("run", scene, "--steps", "80", "--save", snapshot);
    return engine.open(readFileSync(snapshot));
  });
  world.step(80);
  const continued = nativeHash(world.snapshot(), 20);
  for (const each of [world, saved]) {
    each.step(20);
    assert.equal(each.hash(), continued);
  }
});

test("joints, characters, water and particles give the native bits", () => {
  for (const name of ["machinery", "platformer", "boats", "jelly"]) {
    const world = engine.builtIn(name);
    world.step(90);
    assert.equal(world.hash(), nativeHash(name, 90), name);
  }
});

test("a character in a world of pixels is turned upside down, and crushed", () => {
  const press: BodyDef = { type: "kinematic", position: [0, -400], shapes: [{ type: "circle", radius: 50 }] };
  const ceiling: BodyDef = { type: "static", shapes: [{ type: "segment", a: [-900, 300], b: [900, 300] }] };
  const world = engine.createWorld({ settings: { lengthUnit: 100 }, bodies: [press, ceiling], characters: [{}] });
  const [{ id, body }] = world.characters();
  world.setCharacter(id, "up", [0, -1]);
  world.step(60);
  near(world.body(body).position[1], 300, 0.2);

  const moving = world.bodies()[0].id;
  world.setVelocity(moving, [0, 500]);
  const crushes = [];
  for (let step = 0; step < 58; step++) {
    world.step();
    crushes.push(...world.events().filter((event) => event.type === "crush"));
  }
  assert.deepEqual(crushes, [{ type: "crush", character: id, shape: world.shapes(moving)[0], body: moving }]);
  const [{ grounded, atWall, atCeiling }] = world.characters();
  assert.deepEqual([grounded, atWall, atCeiling], [true, false, true]);
});
