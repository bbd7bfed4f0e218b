// What a 2D game does with bodies, shapes, joints and characters.

import assert from "node:assert/strict";
import { test } from "node:test";

import { type BodyDef, columns, load, type Scene, slotOf, type Vec2 } from "talux";

import { allNear, eventsOver, near } from "./common";

const engine = await load();

/** Of one kilogram, with an inertia of 1/6 kg·m². */
const SQUARE = { type: "box", halfExtents: [0.5, 0.5] } as const;
const FLOOR: BodyDef = { type: "static", position: [0, -1], shapes: [{ type: "box", halfExtents: [50, 1] }] };

function boxAt(position: Vec2, settings: Partial<Scene> = {}) {
  const world = engine.createWorld({ bodies: [FLOOR, { position, shapes: [SQUARE] }], ...settings });
  const [[floor, box], [ground, shape]] = [world.bodies().map(({ id }) => id), world.shapes()];
  return { world, floor, box, ground, shape };
}

test("a hit has the speed and the momentum of the fall, and names what hit", () => {
  const { world, floor, box, ground, shape } = boxAt([0, 5.5]);
  world.setShape(shape, "hitEvents", true);
  world.setShape(shape, "userData", 7);
  world.setBody(floor, "userData", 8);
  const [hit, ...others] = eventsOver(world, 90).filter((event) => event.type === "hit");
  assert.deepEqual(others, []);
  assert.deepEqual(
    [hit.shapes, hit.bodies],
    [
      [ground, shape],
      [floor, box],
    ],
  );
  assert.deepEqual(
    [hit.shapeUserData, hit.bodyUserData],
    [
      [0n, 7n],
      [8n, 0n],
    ],
  );
  allNear([hit.speed, hit.normalImpulse, ...hit.normal], [10, 10, 0, 1], 0.3);

  const [contact] = world.bodyContacts(box);
  allNear([...contact.force, contact.points.length], [0, 10, 2], 0.05);
  assert.deepEqual([world.contacts(), world.shapeContacts(ground)], [[contact], [contact]]);

  world.removeBody(box);
  assert.deepEqual([world.hasBody(box), world.hasShape(shape), world.hasBody(floor)], [false, false, true]);
  const [end] = eventsOver(world, 1).filter((event) => event.type === "contactEnd");
  assert.ok("shapes" in end);
  assert.deepEqual([end.bodies, end.shapeUserData], [hit.bodies, hit.shapeUserData]);
});

test("each property of a body and a shape reads back as it was set", () => {
  const { world, box, shape } = boxAt([0, 5]);
  const body = {
    ...{ position: [1, 2], velocity: [3, 4], angularVelocity: 5, angle: 0, bullet: true, canSleep: false },
    ...{ sleepSpeed: 0.25, linearDamping: 0.5, angularDamping: 0.75, gravityScale: 2, dominance: -3, userData: 9n },
    ...{ lockX: true, lockY: true, fixedRotation: true, type: "kinematic", enabled: false },
  };
  for (const [key, value] of Object.entries(body)) {
    world.setBody(box, key as never, value as never);
    assert.deepEqual(world.body(box)[key as never], value, key);
  }
  const traits = {
    ...{ density: 2, friction: 0.25, restitution: 0.5, conveyorSpeed: 3, rollingResistance: 0.125, oneWay: [0, 1] },
    ...{ frictionCombine: "geometricMean", restitutionCombine: "min", category: 4n, mask: 5n, group: -6 },
    ...{ sensor: true, detectsSensors: true, hitEvents: true, userData: 7n },
  };
  const geometry = { type: "capsule", a: [1, 0], b: [1, 2], radius: 0.5 };
  for (const [key, value] of Object.entries({ ...traits, geometry }))
    world.setShape(shape, key as never, value as never);
  const twin = world.addShape(box, { ...geometry, ...traits } as never);
  for (const id of [shape, twin]) assert.deepEqual(world.shape(id), { ...world.shape(id), ...traits, geometry });
});

test("a body's mass follows its shapes, unless it is given one", () => {
  const { world, box, shape } = boxAt([0, 5], { gravity: [0, 0] });
  const second = world.addShape(box, { ...SQUARE, center: [2, 0], density: 3 });
  assert.deepEqual(world.shapes(box), [shape, second]);
  allNear([world.massData(box).mass, ...world.body(box).centerOfMass], [4, 1.5, 5], 1e-5);
  world.removeShape(second);
  world.setBody(box, "massData", { mass: 2, inertia: 4 });
  world.applyAngularImpulse(box, 8);
  allNear(world.velocityAt(box, [1, 5]), [0, 2], 1e-5);
  world.applyForce(box, [0, 3], [2, 5]);
  assert.deepEqual(world.forces(box), { force: [0, 3], torque: 6 });
  world.clearForces(box);
  assert.deepEqual(world.forces(box), { force: [0, 0], torque: 0 });
  world.setBody(box, "massData", undefined);
  near(world.massData(box).inertia, 1 / 6, 1e-5);

  world.setPose(box, [1, 1], Math.PI / 2);
  allNear([...world.toWorld(box, [2, 0]), ...world.toLocal(box, [0, 1])], [1, 3, 0, 1], 1e-5);
});

test("a chain holds a box", () => {
  const world = engine.createWorld();
  const body = world.addBody({ position: [0, 1], shapes: [SQUARE] });
  const segments = world.addChain(world.ground, {
    points: [
      [9, 0],
      [1, 0],
      [-9, 0],
    ],
    userData: 4,
  });
  assert.deepEqual(
    segments.map((id) => world.shape(id).userData),
    [4n, 4n],
  );
  world.step(120);
  allNear(world.body(body).position, [0, 0.5], 0.02);
});

test("the rule for friction decides how far a box slides", () => {
  const { world, box, shape } = boxAt([0, 0.5]);
  world.setShape(shape, "friction", 0.1);
  world.setShape(shape, "frictionCombine", "max");
  world.setVelocity(box, [6, 0]);
  world.step(90);
  near(world.body(box).position[0], 6 ** 2 / (2 * 0.6 * 10), 0.1);
});

test("a paused game finds what a sensor holds, other sensors too, and nothing moves", () => {
  const { world, box, shape } = boxAt([0, 5]);
  const zone = world.addShape(world.ground, { ...SQUARE, center: [0, 5], sensor: true, detectsSensors: true });
  const aura = world.addShape(box, { ...SQUARE, sensor: true });
  world.updateContacts();
  assert.deepEqual(
    world.events().map(({ type }) => type),
    ["sensorBegin", "sensorBegin"],
  );
  assert.deepEqual(new Set(world.sensorOverlaps(zone)), new Set([shape, aura]));
  assert.deepEqual([world.steps(), world.body(box).position], [0, [0, 5]]);
});

test("frames of any length make equal steps, and poses between them", () => {
  const world = engine.createWorld({ dt: 0.01, bodies: [] });
  const puck = world.addBody({ type: "kinematic", velocity: [1, 0] });
  const calls: string[] = [];
  const hooks = { beforeStep: () => calls.push(`<${world.steps()}`), afterStep: () => calls.push(`${world.steps()}>`) };
  assert.deepEqual([world.advance(0.004, hooks), world.advance(0.021, hooks), calls], [0, 2, ["<0", "1>", "<1", "2>"]]);
  near(world.fraction(), 0.5, 1e-5);
  // Drawing is one step behind the time that has passed.
  near(world.interpolatedPose(puck).position[0], 0.015, 1e-6);
  near(world.read("interpolatedPoses")[slotOf(puck) * columns.interpolatedPoses.stride], 0.015, 1e-6);
  world.dt = 0.002;
  assert.equal(world.advance(0), 2, "the half step that was owed");
  world.maxSteps = 3;
  assert.equal(world.advance(60), 3);
});

test("a joint is limited, sprung, read and broken", () => {
  const { world, box } = boxAt([0, 5]);
  const id = world.addJoint(world.ground, box, { type: "prismatic", anchor: [0, 5], axis: [0, 1], userData: 3 });
  world.setJoint(id, "limits", [-2, 0]);
  world.step(30);
  allNear([world.joint(id).translation, world.joint(id).speed], [-1.25, -5], 0.03);
  world.step(60);
  allNear([world.joint(id).translation, ...world.joint(id).reactionForce], [-2, 0, 10], 0.02);

  world.setJoint(id, "limits", undefined);
  world.setJoint(id, "spring", { hertz: 2, damping: 1, target: 1 });
  world.step(120);
  near(world.joint(id).translation, 1 - 10 / (4 * Math.PI) ** 2, 0.01);
  assert.deepEqual([world.joint(id).limits, world.joint(id).spring?.hertz], [undefined, 2]);
  assert.deepEqual(world.joints(box), world.joints());

  world.setJoint(id, "breakForce", 5);
  const broken = eventsOver(world, 2).filter(({ type }) => type === "jointBreak");
  assert.deepEqual(broken, [{ type: "jointBreak", joint: id, userData: 3n, bodies: [world.ground, box] }]);
  assert.equal(world.hasJoint(id), false);
});

test("anchors in the bodies' own frames are pulled together, or give a rope its length", () => {
  const { world, box } = boxAt([0, 5]);
  const localAnchors = [
    [0, 9],
    [0, 1],
  ] as const;
  const rope = world.addJoint(world.ground, box, { type: "rope", localAnchors });
  near(world.joint(rope).limits?.[1] ?? NaN, 3, 1e-5);
  const hinge = world.addJoint(world.ground, box, { type: "revolute", localAnchors, startingAngle: 1 });
  near(world.joint(hinge).angle, 1, 1e-5);
  world.step(180);
  allNear(world.body(box).position, [0, 8], 0.02);
});

test("a character is added, walks to a wall, crouches under it, and is removed", () => {
  const { world, floor } = boxAt([-9, 0.5]);
  const beam = world.addShape(floor, { type: "box", halfExtents: [1, 1], center: [4, 3.2] });
  const id = world.addCharacter({ position: [0, 0.1], radius: 0.5, walk: 4, userData: 5 });
  world.step(90);
  const { position, ground, body, walkSpeed } = world.character(id);
  allNear([...position, walkSpeed], [2.5, 0, 4], 0.05);
  assert.deepEqual([ground?.body, world.body(body).userData], [floor, 5n]);
  assert.equal(world.characterContacts(id).find(({ surface }) => surface === "wall")?.shape, beam);
  world.setCharacter(id, "size", { radius: 0.5, height: 1 });
  world.step(60);
  near(world.character(id).position[0], 6.4, 0.1);

  world.setCharacter(id, "gravity", 20);
  world.jump(id, 10);
  world.step(30);
  near(world.character(id).position[1], 10 ** 2 / 40, 0.1);
  world.removeCharacter(id);
  assert.deepEqual([world.hasCharacter(id), world.hasBody(body)], [false, false]);
});

test("a character that is added has the bits of one in the scene", () => {
  const [settings, character] = [{ lengthUnit: 100 }, { position: [0, 90], walk: 300, mass: 5 } as const];
  const [described, added] = [[character], []].map((characters) =>
    engine.createWorld({ settings, bodies: [], characters }),
  );
  added.addCharacter(character);
  for (const world of [described, added]) world.step(10);
  assert.equal(added.hash(), described.hash());
});

test("many bodies and joints are made, driven and read in one call", () => {
  const world = engine.createWorld({ gravity: [0, 0], bodies: [] });
  const poses = [0, 10, 20].map((x) => ({ position: [x, 0] as const }));
  const ids = world.addBodies({ name: "crate", shapes: [{ ...SQUARE, density: 2, userData: 1 }] }, poses);
  assert.deepEqual(
    world.bodies(),
    ids.map((id) => ({ id, name: "crate" })),
  );
  assert.equal(world.shape(world.shapes(ids[2])[0]).userData, 1n);
  world.removeBody(ids[1]);
  const packed = BigUint64Array.from(ids);
  assert.equal(world.writeVelocities(packed, new Float32Array([1, 0, 0, 0, 0, 0, 0, 1, 0])), 1);
  world.applyImpulses(ids, [2, 0, 0, 0, 0, 0]);
  world.applyForces(ids, [0, 0, 0, 0, 0, 120]);
  world.applyTorques(ids, [20, 0, 0]);
  world.step();
  allNear(world.readVelocities([ids[0], ids[2]]), [2, 0, 1, 0, 2, 0], 1e-4);
  assert.deepEqual(new Set(world.movedBodies()), new Set([ids[0], ids[2]]));
  world.writePoses([ids[0]], [5, 6, 0, 1]);
  assert.deepEqual([...world.readPoses(packed.subarray(0, 2))], [5, 6, 0, 1, NaN, NaN, NaN, NaN]);
  world.writeTargetPoses([ids[0]], [6, 6, 0, 1]);
  world.setTargetPose(ids[2], [20, 1], 0);
  world.step();
  allNear(world.readPoses([ids[0], ids[2]]), [6, 6, 0, 1, 20, 1, 1, 0], 1e-3);

  const hinges = [world.addJoint(world.ground, ids[2], { type: "revolute", anchor: [20, 1] })];
  world.writeMotors(hinges, [1, 1000]);
  world.writeMotorSpeeds(hinges, [3]);
  world.step(5);
  allNear(world.readJointSpeeds(hinges), [3], 0.01);
  world.setJoint(hinges[0], "motor", undefined);
  world.setJoint(hinges[0], "spring", { hertz: 5, damping: 1 });
  world.writeSpringTargets(hinges, [-1]);
  world.step(60);
  near(world.joint(hinges[0]).angle, -1, 0.01);
});

test("a blast pushes by the width that it sees, and settings change", () => {
  const { world, box } = boxAt([0, 5]);
  world.setSettings({ ...world.settings(), gravity: [0, 0], hitSpeed: 3 });
  assert.equal(world.settings().hitSpeed, 3);
  world.explode({ center: [-2, 5], radius: 3, impulse: 4, mask: ~1 });
  world.explode({ center: [-2, 5], radius: 3, impulse: 4 });
  world.stabilize();
  allNear([...world.body(box).velocity, ...world.body(box).position], [4, 0, 0, 5], 1e-4);
});

test("a box floats half under, rises with the water, and is blown along", () => {
  const { world, box } = boxAt([0, 5]);
  const id = world.addWater({ min: [-50, 0], max: [50, 5] });
  world.setWater(id, "surface", 7);
  world.step(900);
  allNear([world.body(box).position[1], world.submergedArea(id, box), world.water(id).max[1]], [7, 0.5, 7], 0.03);
  world.removeWater(id);
  assert.equal(world.hasWater(id), false);

  world.setPose(box, [0, 5], 0);
  world.setVelocity(box, [0, 0]);
  world.setAngularVelocity(box, 0);
  world.applyWind({ velocity: [10, 0], density: 0.02 });
  allNear(world.forces(box).force, [0.5 * 0.02 * 10 ** 2, 0], 0.01);
});

test("particles are poured, read, moved and removed", () => {
  const world = engine.createWorld();
  world.setParticleSettings({ spacing: 0.25 });
  const [drop] = world.addParticles({ position: [9, 0], density: 2, lifetime: 0.1 });
  const jelly = world.addParticles({ fill: { type: "box", halfExtents: [2, 2] }, stiffness: 0.5 });
  near(jelly.length, (4 / 0.25) ** 2, 40);
  assert.deepEqual([world.particle(drop)?.mass, world.particleSettings().spacing], [2 * 0.25 ** 2, 0.25]);
  assert.ok(world.particle(jelly[0])?.links.some((other) => jelly.includes(other)));
  world.setParticle(drop, "position", [20, 0]);
  assert.deepEqual(world.particles({ min: [19, -1], max: [21, 1] }), [drop]);
  world.step(10);
  assert.deepEqual([world.particle(drop), world.removeParticle(drop)], [undefined, false]);
  assert.equal(world.removeParticlesIn({ min: [-5, -5], max: [5, 5] }), jelly.length);
  assert.deepEqual(world.particles(), []);
});
