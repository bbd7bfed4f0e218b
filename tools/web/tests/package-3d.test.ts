// The 3D entry, in Node.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load as load2d, TaluxError as TaluxError2d } from "talux";
import {
  type BodyDef,
  BodyState,
  columns,
  type ConvexOutline,
  type JointDef,
  load,
  type Outline,
  type Scene,
  ShapeKind,
  slotOf,
  TaluxError,
  type Vec3,
} from "talux/3d";

import { allNear, inScratchFolder, native, nativeHash, near } from "./common";

const engine = await load();

const FLOOR: BodyDef = { type: "static", position: [0, -1, 0], shapes: [{ type: "box", halfExtents: [30, 1, 30] }] };
const BALL: BodyDef = { name: "beach_ball", position: [0, 4, 0], shapes: [{ type: "sphere", radius: 0.5 }] };
const CUBE: ConvexOutline = { type: "box", halfExtents: [0.5, 0.5, 0.5] };

const UNTAGGED = { shapeUserData: [0n, 0n], bodyUserData: [0n, 0n] };

function ballOverFloor(settings: Partial<Scene> = {}) {
  const world = engine.createWorld({ bodies: [FLOOR, BALL], ...settings });
  const [floor, ball] = world.bodies().map(({ id }) => id);
  return { world, floor, ball };
}

test("a ball lands, is reported, is found, and sleeps", () => {
  const { world, floor, ball } = ballOverFloor();
  const events = Array.from({ length: 120 }, () => {
    world.step();
    return world.events();
  });
  assert.deepEqual(events.flat(), [
    { type: "contactBegin", bodies: [floor, ball], shapes: world.shapes(), ...UNTAGGED },
    { type: "sleep", body: ball, userData: 0n },
  ]);

  const [top, bottom]: Vec3[] = [
    [0, 5, 0],
    [0, -5, 0],
  ];
  allNear(world.castRay(top, bottom)?.point, [0, 1, 0], 0.01);
  assert.deepEqual(
    world.castRayAll(top, bottom).map(({ body }) => body),
    [ball, floor],
  );
  assert.deepEqual(
    world.bodiesAt([0, 0.05, 0.6], 1).map(({ body }) => body),
    [floor, ball],
  );
  // A cube that stands on an edge reaches down by half the diagonal of a face.
  const hit = world.castShape(
    CUBE,
    { position: [0, 5, 3], rotation: [Math.sin(Math.PI / 8), 0, 0, Math.cos(Math.PI / 8)] },
    [0, -5, 3],
  );
  near(5 - 10 * (hit?.fraction ?? NaN), Math.SQRT1_2, 0.01);

  const { stride } = columns.poses;
  const row = world.read("poses").subarray(slotOf(ball) * stride, (slotOf(ball) + 1) * stride);
  allNear(row, [0, 0.5, 0, 0, 0, 0, 1, BodyState.Asleep], 0.01);
  const bounds = world.read("bounds").subarray(columns.bounds.stride);
  allNear(bounds, [-0.5, 0, -0.5, 0.5, 1, 0.5], 0.03);
  near(world.read("contacts")[columns.contacts.force], 10 * world.body(ball).mass, 0.05);
});

test("pushes obey Newton", () => {
  const world = engine.createWorld({ gravity: [0, 0, 0], bodies: [] });
  // A mass of 2 kg, with an inertia of 1/3 kg·m² about every axis.
  const box = world.addBody({ shapes: [{ ...CUBE, density: 2 }] });
  world.setVelocity(box, [0, 0, 1]);
  world.setAngularVelocity(box, [1, 0, 0]);
  world.applyImpulse(box, [2, 0, 0]);
  world.applyImpulse(box, [0, 2, 0], [0.5, 0, 0]);
  world.applyForce(box, [0, 0, 240]);
  world.applyTorque(box, [0, 40, 0]);
  world.setGravity([0, 60, 0]);
  world.step();
  allNear(world.body(box).velocity, [1, 2, 3], 1e-3);
  allNear(world.body(box).angularVelocity, [1, 2, 3], 1e-3);
  world.setPose(box, [1, 2, 1e6 + 0.001], [0, 0.6, 0, 0.8]);
  const { position, rotation } = world.body(box);
  allNear([...position, ...rotation], [1, 2, 1e6 + 0.001, 0, 0.6, 0, 0.8], 1e-6);
});

test("every kind of shape has its volume or its surface, and its row to be drawn by", () => {
  const corners: Vec3[] = [
    [0, 0, 0],
    [0, 0, 1],
    [1, 0, 0],
    [0, 1, 0],
  ];
  const [a, b] = [corners[0], corners[3]];
  const kinds: [Outline, kind: number, volume: number, triangles: number][] = [
    [{ type: "sphere", radius: 1 }, ShapeKind.Sphere, (4 * Math.PI) / 3, 0],
    [{ type: "capsule", a, b, radius: 1 }, ShapeKind.Capsule, (7 * Math.PI) / 3, 0],
    [{ type: "cylinder", a, b, radius: 1 }, ShapeKind.Cylinder, Math.PI, 0],
    [{ type: "cone", base: a, apex: b, radius: 1 }, ShapeKind.Cone, Math.PI / 3, 0],
    [CUBE, ShapeKind.Box, 1, 0],
    [{ type: "hull", points: corners }, ShapeKind.Hull, 1 / 6, 4],
    [{ type: "mesh", vertices: corners, triangles: [[0, 1, 2]] }, ShapeKind.Mesh, 0, 1],
    [
      {
        type: "heightField",
        heights: [
          [0, 0],
          [0, 1],
        ],
      },
      ShapeKind.Mesh,
      0,
      2,
    ],
  ];
  for (const [outline, kind, volume, triangles] of kinds) {
    const body: BodyDef = { type: volume ? "dynamic" : "static", shapes: [{ ...outline, density: 1 }] };
    const world = engine.createWorld({ bodies: [body] });
    near(world.body(world.addBody(body)).mass, volume, 1e-4);
    const [shapes, at] = [world.read("shapes"), columns.shapes];
    assert.equal(shapes.length, 2 * at.stride);
    const second = [at.kind, at.firstTriangle, at.triangleCount].map((column) => shapes[at.stride + column]);
    assert.deepEqual(second, [kind, 0, triangles], outline.type);
    assert.equal(world.read("triangles").length, triangles * columns.triangles.stride, "the two share their triangles");
  }
});

test("every kind of joint is made, and carries a ball or lets it fall", () => {
  const anchor: Vec3 = [0, 4, 0];
  const kinds: [JointDef, holds: boolean][] = [
    [{ type: "ball", anchor, cone: 1 }, true],
    [{ type: "revolute", anchor, axis: [0, 0, 1] }, true],
    [{ type: "weld", anchor, breakForce: 100 }, true],
    [{ type: "prismatic", anchor, axis: [1, 0, 0] }, true],
    [{ type: "wheel", anchor, axis: [1, 0, 0], axle: [0, 0, 1] }, true],
    [{ type: "distance", anchor: [0, 6, 0], anchorB: anchor }, true],
    [{ type: "rope", anchor: [0, 6, 0], length: 20 }, false],
    [{ type: "motor", anchor, linearMotor: { maxForce: 100 } }, true],
    [{ type: "mouse", anchor, spring: { hertz: 10, damping: 1 } }, true],
    [{ type: "sixAxis", anchor, y: {}, turnX: {} }, false],
    [{ type: "filter", anchor }, false],
  ];
  for (const [def, holds] of kinds) {
    const { world, ball } = ballOverFloor();
    const id = world.addJoint(world.ground, ball, def);
    const type = def.type === "rope" ? "distance" : def.type;
    assert.deepEqual(world.joints(), [{ id, type, bodies: [world.ground, ball] }]);
    world.step(24);
    near(world.body(ball).velocity[1], holds ? 0 : -4, 0.01);
    allNear(world.joint(id).reactionForce, [0, holds ? 10 * world.body(ball).mass : 0, 0], 0.05);
  }
});

test("joints are driven, steered and aimed", () => {
  const anchor: Vec3 = [0, 4, 0];
  const { world, ball } = ballOverFloor({ gravity: [0, 0, 0] });
  const wheel = world.addJoint(world.ground, ball, { type: "wheel", anchor, axle: [0, 0, 1] });
  assert.equal(world.joint(wheel).steering, undefined);
  world.setMotor(wheel, 3, 100);
  world.setJoint(wheel, "steering", { angle: 0.5 });
  world.step(30);
  allNear(world.body(ball).angularVelocity, [3 * Math.sin(0.5), 0, 3 * Math.cos(0.5)], 0.02);
  assert.equal(world.joint(wheel).steering?.angle, 0.5);
  world.removeJoint(wheel);

  const socket = world.addJoint(world.ground, ball, { type: "ball", anchor });
  world.setJoint(socket, "angularMotor", { velocity: [1, 2, 0], maxForce: 100 });
  world.step(10);
  allNear(world.body(ball).angularVelocity, [1, 2, 0], 0.02);
  world.removeJoint(socket);

  const spring = { hertz: 5, damping: 1 };
  const arm = world.addJoint(world.ground, ball, { type: "motor", anchor, spring, linearSpring: spring });
  world.setTarget(arm, [1, 4, 2]);
  world.setJoint(arm, "targetRotation", [0, 0.6, 0, 0.8]);
  world.step(60);
  const { position, rotation } = world.body(ball);
  allNear([...position, ...rotation.map(Math.abs)], [1, 4, 2, 0, 0.6, 0, 0.8], 0.02);
  allNear(world.read("joints").subarray(columns.joints.anchors + 3), [1, 4, 2], 0.02);
});

test("a character walks through a sensor to a wall, and jumps", () => {
  const wall: BodyDef = { type: "static", position: [0, 0, 4], shapes: [{ type: "box", halfExtents: [9, 9, 1] }] };
  const gate: BodyDef = { type: "static", position: [0, 1, 1.5], shapes: [{ ...CUBE, sensor: true }] };
  const world = engine.createWorld({ bodies: [FLOOR, wall, gate], characters: [{ radius: 0.5, stepHeight: 0.2 }] });
  const [{ id, body }] = world.characters();
  world.walk(id, [0, 0, 3]);
  const sensed = [];
  for (let step = 0; step < 90; step++) {
    world.step();
    sensed.push(...world.events().filter(({ type }) => type.startsWith("sensor")));
  }
  const bodies = [world.bodies()[2].id, body];
  const pair = { bodies, shapes: bodies.flatMap((each) => world.shapes(each)), ...UNTAGGED };
  assert.deepEqual(sensed, [
    { type: "sensorBegin", ...pair },
    { type: "sensorEnd", ...pair },
  ]);
  allNear(world.body(body).position, [0, 0, 2.5], 0.03);
  const expected = { id, body, grounded: true, atWall: true, atCeiling: false, walkVelocity: [0, 0, 3] };
  assert.deepEqual(world.characters(), [{ ...world.character(id), ...expected }]);
  world.jump(id, 5);
  world.step(30);
  near(world.body(body).position[1], 5 ** 2 / 20, 0.06);
});

test("bad input is refused in the caller's spelling, and changes nothing", async () => {
  const { world, floor, ball } = ballOverFloor();
  const [hash, flat] = [world.hash(), await load2d()];
  const refusals: [() => unknown, RegExp][] = [
    [() => world.addBody({ name: "my_box", shapes: [{ type: "box", halfExtents: [1, -1, 1] }] }), /\[0\]\.halfExtents/],
    [() => engine.createWorld({ bodies: [{ ...BALL, linearDamping: -1 }] }), /linearDamping \(body "beach_ball"\)/],
    [() => world.addBody({ gravityScale: NaN }), /gravityScale is NaN/],
    [() => world.addJoint(floor, ball, { type: "weld", anchor: [0, 0, 0], breakForce: -1 }), /breakForce/],
    [() => world.setVelocity(ball, [1, 0] as unknown as Vec3), /velocity must be a list of 3 numbers/],
    [() => world.setPose(ball, [0, 0, 0], [0, 0, 0, 2]), /rotation/],
    [() => world.restore(flat.createWorld().checkpoint()), /another call/],
    [() => engine.builtIn("stak-3d"), /did you mean "stack-3d"/],
    [() => engine.open(flat.createWorld().snapshot()), /2D world/],
    [() => engine.open(flat.createWorld().toScene()), /2D scene/],
    [() => flat.open(world.snapshot()), /3D world/],
    [
      () => engine.open('{"dimensions": 3, "bodies": [{"type": "static", "shapes": [{"file": "a.obj"}]}]}'),
      /no model files/,
    ],
  ];
  for (const [call, cause] of refusals) {
    assert.throws(call, TaluxError);
    assert.throws(call, cause);
  }
  assert.equal(world.hash(), hash);
  assert.equal(TaluxError, TaluxError2d);
});

test("checkpoints, scenes and snapshots take a world back, or to the native engine", () => {
  const { world, ball } = ballOverFloor({ dt: 0.01, substeps: 3 });
  world.setPose(ball, [0, 2, 1], [0.6, 0, 0, 0.8]);
  const [checkpoint, hash, scene] = [world.checkpoint(), world.hash(), world.toScene()];
  const reopened = engine.open(scene);
  assert.deepEqual(reopened.body(reopened.bodies()[1].id), world.body(ball));
  world.removeBody(ball);
  world.step(10);
  world.restore(checkpoint);
  assert.deepEqual([world.hash(), world.toScene(), world.steps()], [hash, scene, 0]);

  const saved = inScratchFolder((folder) => {
    const [file, snapshot] = ["scene.json", "snapshot"].map((name) => join(folder, name));
    writeFileSync(file, scene);
    native("run", file, "--steps", "80", "--save", snapshot);
    return engine.open(readFileSync(snapshot));
  });
  reopened.step(80);
  const continued = nativeHash(reopened.snapshot(), 20);
  for (const each of [reopened, saved]) {
    each.step(20);
    assert.equal(each.hash(), continued);
  }
});

test("every built-in scene gives the native bits", () => {
  const [bodies, steps] = [60, 90];
  for (const { name } of engine.scenes) {
    const world = engine.builtIn(name, bodies);
    world.step(steps);
    const report = native("run", name, "--bodies", String(bodies), "--steps", String(steps), "--json");
    assert.equal(world.hash(), (JSON.parse(report) as { hash: string }).hash, name);
    world.free();
  }
});
