// What the package makes of its arguments: 64 bits, spelling, and mistakes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { type Bits, load, TaluxError } from "talux";
import { load as load3d } from "talux/3d";

const [engine, engine3d] = [await load(), await load3d()];

const DISC = { type: "circle", radius: 0.5 } as const;
const ALL = 2n ** 64n - 1n;

test("a mask or user data keeps its bits, by every way in", () => {
  const meanings: [Bits, bigint][] = [
    [2 ** 55, 1n << 55n],
    [2 ** 63 + 2 ** 11, (1n << 63n) + 2048n],
    [ALL - 1n, ALL - 1n],
    [~2, ALL - 2n],
    [~2n, ALL - 2n],
    [~0, ALL],
    [1 << 31, 1n << 31n],
    [(1 << 31) | 5, (1n << 31n) + 5n],
  ];
  for (const [bits, expected] of meanings) {
    const tags = { category: bits, mask: bits, userData: bits };
    const world = engine.createWorld({
      bodies: [{ userData: bits, shapes: [{ ...DISC, ...tags }] }, {}],
      joints: [{ type: "weld", a: 0, b: 1, anchor: [0, 0], userData: bits }],
      characters: [tags],
      water: [{ min: [0, 0], max: [1, 1], mask: bits, userData: bits }],
    });
    const [{ id: body }, { id: other }] = world.bodies();
    world.addShape(other, { ...DISC, ...tags });
    world.addCharacter(tags);
    const plain = world.addShape(other, DISC);
    for (const key of ["category", "mask", "userData"] as const) world.setShape(plain, key, bits);
    world.addJoint(body, other, { type: "revolute", anchor: [0, 0], userData: bits });
    const [particle] = world.addParticles({ userData: bits });
    const read = [
      ...world.shapes().flatMap((id) => [world.shape(id).category, world.shape(id).mask, world.shape(id).userData]),
      ...world.joints().map(({ id }) => world.joint(id).userData),
      ...world.waters().flatMap(({ mask, userData }) => [mask, userData]),
      world.body(body).userData,
      world.particle(particle)?.userData,
    ];
    assert.deepEqual(read, Array(21).fill(expected), String(bits));

    const space = engine3d.createWorld({ bodies: [{ shapes: [{ type: "sphere", radius: 1, ...tags }] }] });
    const { category, mask, userData } = space.shape(space.shapes()[0]);
    assert.deepEqual([category, mask, userData], [expected, expected, expected]);
  }
});

test("a mask of ~2 finds every category but 2, and one of 1 << 31 only that", () => {
  const world = engine.createWorld();
  const [one, , high, highest] = [1, 2, 1 << 31, 1n << 63n].map((category) =>
    world.addShape(world.ground, { ...DISC, category }),
  );
  assert.deepEqual(world.overlapPoint([0, 0], { mask: ~2 }), [one, high, highest]);
  assert.deepEqual(world.overlapPoint([0, 0], { mask: 1 << 31 }), [high]);
});

test("the shapes after a chain get their own tags, and tags wake nothing", () => {
  const points = [
    [3, 0],
    [3, 0],
    [0, 3],
    [-3, 0],
  ] as const;
  const world = engine.createWorld({
    bodies: [
      { type: "static", shapes: [{ type: "chain", points, closed: true, userData: 1 }, DISC] },
      { position: [0, 9], asleep: true, shapes: [DISC, { ...DISC, userData: 3, hitEvents: true }] },
    ],
  });
  world.addBody({
    type: "static",
    shapes: [
      { type: "chain", points },
      { ...DISC, userData: 2 },
    ],
  });
  assert.deepEqual(
    world.shapes().map((id) => Number(world.shape(id).userData)),
    [1, 1, 1, 0, 0, 3, 0, 0, 2],
  );
  assert.equal(world.body(world.bodies()[1].id).awake, false);
});

test("a mistake is named as the caller spells it, and changes nothing", () => {
  const world = engine.createWorld();
  const body = world.addBody({ shapes: [DISC] });
  const [[shape], joint] = [world.shapes(), world.addJoint(world.ground, body, { type: "weld", anchor: [0, 0] })];
  const [character, cycle] = [world.addCharacter(), { bodies: [] as unknown[] }];
  cycle.bodies.push(cycle);
  const before = world.snapshot();
  const refusals: [() => unknown, RegExp][] = [
    [() => world.addBody({ gravity_scale: 0 } as never), /"gravity_scale"; did you mean "gravityScale"/],
    [() => world.addCharacter({ step_height: 0 } as never), /"step_height"; did you mean "stepHeight"/],
    [() => world.addBody({ gravityScael: 0 } as never), /unknown key "gravityScael"; did you mean "gravityScale"/],
    [() => world.addBody({ shapes: [{ ...DISC, userData: 0.5 }] }), /userData is 0.5/],
    [() => world.addBody({ shapes: [{ ...DISC, mask: 2n ** 64n }] }), /mask is 18446744073709551616/],
    [() => world.addBodies({}, [{ position: [0, 0] }, { position: [NaN, 0] }]), /position is NaN/],
    [() => world.addShape(body, { ...DISC, friction: -1 }), /friction/],
    [() => world.addCharacter({ walk: NaN }), /NaN/],
    [() => world.addJoint(world.ground, body, { type: "weld", anchor: [0, 0], startingAngle: NaN }), /NaN/],
    [() => world.setBody(body, "type", "fixed" as never), /type must be one of: dynamic, static, kinematic/],
    [() => world.setBody(body, "bullet", 1 as never), /bullet must be true or false/],
    [() => world.setShape(shape, "colour" as never, 1 as never), /unknown key "colour"/],
    [() => world.setJoint(joint, "limits", [0, 1]), /no limits/],
    [() => world.setCharacter(character, "maxSlope", 2), /maxSlope is 2/],
    [() => world.setSettings({ hitSpeed: 3, timeToSleep: -1 }), /timeToSleep is -1/],
    [() => world.body(1 as never), /body must be an id/],
    [() => world.castRay([0, 0], [1, 0], { sensor: true } as never), /unknown key "sensor"/],
    [() => world.writePoses([body], [0, 0, 1]), /4 for each/],
    [() => world.writeVelocities([body, body], [0, 0, 1]), /one value for each id/],
    [() => world.read("pose" as never), /no table "pose"/],
    [() => engine.createWorld(cycle as never), /holds itself/],
  ];
  for (const [call, cause] of refusals) {
    assert.throws(call, TaluxError);
    assert.throws(call, cause);
  }
  assert.deepEqual(world.snapshot(), before);
});

test("names come back as they were given, and results outlast a memory that grows", () => {
  const names = ["snake_case", "Ünïcödé 🎲", '"mask":"1"', "long ".repeat(1 << 20)];
  const world = engine.createWorld();
  const poses = world.read("poses");
  for (const name of names) world.addBody({ name });
  assert.ok(world.bodies().every(({ name }, index) => name === names[index]));
  assert.deepEqual([...poses], [0, 0, 1, 0, 1]);
});
