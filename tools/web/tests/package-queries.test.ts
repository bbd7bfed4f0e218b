// Finding shapes, and what only 3D has of shapes and joints.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load, type QueryFilter } from "talux";
import { load as load3d } from "talux/3d";

import { allNear, eventsOver, near } from "./common";

const [engine, engine3d] = [await load(), await load3d()];

const DISC = { type: "circle", radius: 0.5 } as const;
const BALL = { type: "sphere", radius: 0.5 } as const;

/** A sensor at x = 2, and then a static, a kinematic and a dynamic disc, of categories 1, 2, 4 and 8. */
function row() {
  const world = engine.createWorld({
    bodies: (["static", "static", "kinematic", "dynamic"] as const).map((type, index) => ({
      type,
      position: [2 * index + 2, 0],
      userData: index,
      shapes: [{ ...DISC, sensor: index === 0, category: 1 << index, mask: index === 1 ? 2 : ~0 }],
    })),
  });
  return { world, shapes: world.shapes(), bodies: world.bodies().map(({ id }) => id) };
}

test("every query obeys every key of a filter", () => {
  const { world, shapes, bodies } = row();
  const filters: [QueryFilter, found: number[]][] = [
    [{}, [1, 2, 3]],
    [{ sensors: true }, [0, 1, 2, 3]],
    [{ sensors: true, solids: false }, [0]],
    [{ mask: ~2 }, [2, 3]],
    [{ collidingWith: { mask: ~8 } }, [2]],
    [{ static: false }, [2, 3]],
    [{ kinematic: false }, [1, 3]],
    [{ dynamic: false }, [1, 2]],
    [{ exclude: [bodies[1], bodies[2]] }, [3]],
    [{ exclude: [], matching: ({ bodyUserData }) => bodyUserData > 1n }, [2, 3]],
    [{ matching: ({ body }) => world.body(body).mass > 0 }, [3]],
  ];
  const start = { position: [0, 0] } as const;
  for (const [filter, indices] of filters) {
    const expected = indices.map((index) => shapes[index]);
    const lists = [
      world.castRayAll([0, 0], [10, 0], filter),
      world.castShapeAll(DISC, start, [10, 0], filter),
      world.bodiesAt([0, 0], 10, filter),
      world.collectPlanes(DISC, start, 10, filter),
    ];
    for (const found of lists)
      assert.deepEqual(
        found.map(({ shape }) => shape),
        expected,
        JSON.stringify(indices),
      );
    assert.deepEqual(world.overlapBox({ min: [0, 0], max: [10, 1] }, filter), expected);
    assert.deepEqual(world.overlapShape({ type: "segment", a: [0, 0], b: [10, 0] }, start, filter), expected);
    const centre = 2 * indices[0] + 2;
    near(10 * (world.castRay([0, 0], [10, 0], filter)?.fraction ?? NaN), centre - 0.5, 1e-3);
    near(10 * (world.castShape(DISC, start, [10, 0], filter)?.fraction ?? NaN), centre - 1, 0.01);
  }
  assert.equal(world.castRay([4, 0], [10, 0])?.startedInside, true);
  assert.equal(world.castRay([4, 0], [10, 0], { initialOverlaps: false })?.shape, shapes[2]);
});

test("a predicate that throws leaves the world working", () => {
  const { world, shapes } = row();
  assert.throws(() => world.castRay([0, 0], [10, 0], { matching: () => assert.fail("mine") }), /mine/);
  assert.equal(world.castRay([0, 0], [10, 0])?.shape, shapes[1]);
});

test("rays are cast in bulk, and one shape is measured", () => {
  const { world, shapes, bodies } = row();
  const [hit, miss] = world.castRays([0, 0, 7, 0, 0, 0, 0, 7]);
  near(hit, 0.5, 1e-3);
  assert.equal(miss, Infinity);
  assert.deepEqual([world.shapeContains(shapes[1], [4.4, 0]), world.shapeContains(shapes[1], [4.6, 0])], [true, false]);
  allNear(world.closestPointOn(shapes[1], [4, 3]), [4, 0.5], 1e-4);
  // More outlines than the module keeps, twice over.
  for (let turn = 0; turn < 40; turn++) {
    const radius = 0.1 * (1 + (turn % 20));
    near(world.distanceTo(shapes[1], { type: "circle", radius }, world.body(bodies[3])), 3.5 - radius, 1e-3);
  }
});

test("a mover of your own slides along a wall", () => {
  const world = engine.createWorld();
  world.addShape(world.ground, { type: "box", halfExtents: [1, 9], center: [2, 0] });
  const planes = world.collectPlanes(DISC, { position: [0, 0] }, 3);
  allNear(engine.solveMove([2, 1], planes), [0.5, 1], 0.02);
  allNear(engine.clipVelocity([120, 60], planes), [0, 60], 1e-3);
});

test("a mesh comes from typed arrays, is shared, and says which triangle was met", () => {
  const world = engine3d.createWorld();
  const mesh = {
    type: "mesh",
    vertices: new Float32Array([-2, 0, -2, -2, 0, 2, 2, 0, 2, 2, 0, -2]),
    triangles: new Uint16Array([0, 1, 2, 0, 2, 3]),
    materials: [{ friction: 0 }, { friction: 1 }],
    materialIndices: new Uint8Array([1, 0]),
  } as const;
  const tiles = world.addBodies({ type: "static", shapes: [mesh] }, [{ position: [0, 0, 0] }, { position: [9, 0, 0] }]);
  const hit = world.castRay([10, 1, -1], [10, -1, -1]);
  assert.deepEqual([hit?.body, hit?.triangle, hit?.material], [tiles[1], 1, 0]);

  near(world.closestPoint([3, 0, 0], 9)?.distance ?? NaN, 1, 1e-3);
  const further = world.closestPoint([3, 0, 0], 9, { matching: ({ body }) => body !== tiles[0] });
  allNear(further?.point, [7, 0, 0], 1e-3);
  assert.equal(world.closestPoint([3, 0, 0], 9, { matching: () => false }), undefined);

  const ball = world.addBody({ position: [-1, 5.5, 1], shapes: [{ ...BALL, hitEvents: true }] });
  const [landing] = eventsOver(world, 90).filter((event) => event.type === "hit");
  allNear([landing.speed, ...landing.point], [10, -1, 0, 1], 0.3);
  assert.deepEqual(
    world.bodyContacts(ball)[0].points.map(({ material }) => material),
    [1],
  );
});

test("a 3D body, shape and six-axis joint are changed and read", () => {
  const world = engine3d.createWorld();
  const body = world.addBody({ position: [0, 5, 0] });
  const shape = world.addShape(body, { ...BALL, density: 1 });
  world.setShape(shape, "geometry", { type: "box", halfExtents: [0.5, 1, 1.5] });
  assert.deepEqual(
    [world.shape(shape).geometry.type, world.shape(shape).bounds.max.map(Math.floor)],
    ["box", [0, 6, 1]],
  );
  allNear(world.massData(body).inertia.flat(), [6.5, 0, 0, 0, 5, 0, 0, 0, 2.5], 1e-4);
  world.setBody(body, "massData", { ...world.massData(body), mass: 1 });
  world.setBody(body, "rotationLocks", [true, false, true]);
  assert.deepEqual([world.body(body).mass, world.body(body).rotationLocks], [1, [true, false, true]]);

  const identity = [0, 0, 0, 1] as const;
  const id = world.addJoint(world.ground, body, {
    type: "sixAxis",
    anchor: [0, 5, 0],
    localFrames: [identity, identity],
  });
  world.setJoint(id, "y", { limits: [-2, 0] });
  world.step(90);
  allNear(world.joint(id).coordinates, [0, -2, 0, 0, 0, 0], 0.01);
  assert.deepEqual(world.joint(id).y?.limits, [-2, 0]);
  allNear(world.readPoses([body]), [0, 3, 0, 0, 0, 0, 1], 0.01);
});

test("a 3D character is added, and reads its ground", () => {
  const world = engine3d.createWorld();
  const floor = world.addShape(world.ground, { type: "box", halfExtents: [9, 1, 9], center: [0, -1, 0] });
  const id = world.addCharacter({ position: [0, 1, 0], walk: [0, 0, 2] });
  for (let frame = 0; frame < 30; frame++) world.advance(1 / 30);
  const { ground, velocity } = world.character(id);
  assert.equal(ground?.shape, floor);
  allNear([...ground.normal, ...velocity], [0, 1, 0, 0, 0, 2], 0.01);
});
