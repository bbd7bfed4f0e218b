// Copies, rings of checkpoints and journals, in both dimensions.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { CheckpointRing, load } from "talux";
import { load as load3d } from "talux/3d";

import { inScratchFolder, native } from "./common";

const engines = [
  ["stack", await load()],
  ["stack-3d", await load3d()],
] as const;

for (const [name, engine] of engines) {
  test(`a copy of ${name} goes its own way, and a snapshot brings it back`, () => {
    const world = engine.builtIn(name, 20);
    world.dt = 0.01;
    world.step(5);
    const [copy, snapshot, shapes] = [world.clone(), world.snapshot(), world.hash("shapes")];
    for (const each of [world, copy]) each.step(5);
    assert.deepEqual([copy.hash(), copy.toScene(), copy.hash("shapes")], [world.hash(), world.toScene(), shapes]);
    copy.clear();
    assert.deepEqual([copy.bodies(), engine.open(copy.toScene()).bodies()], [[], []]);
    copy.dt = 1;
    copy.load(snapshot);
    copy.step(5);
    assert.equal(copy.hash(), world.hash());
  });

  test(`a ring takes ${name} back as far as it reaches`, () => {
    const [world, ring, hashes] = [engine.builtIn(name, 20), new CheckpointRing(3), [] as string[]];
    for (let turn = 0; turn < 5; turn++) {
      ring.save(world);
      hashes.push(world.hash());
      world.step(2);
    }
    assert.deepEqual(ring.steps(), [4, 6, 8]);
    assert.throws(() => ring.rewind(world, 3), /no checkpoint at or before step 3/);
    assert.deepEqual([ring.rewind(world, 7), world.hash()], [6, hashes[3]]);
    ring.save(world);
    assert.deepEqual(ring.steps(), [4, 6]);
    ring.free();
  });

  test(`a journal of ${name} plays here and in the native engine`, () => {
    const world = engine.builtIn(name, 20);
    world.startRecording(1);
    world.step(5);
    const [start, early] = [world.drainRecording(), world.hash()];
    world.removeBody(world.bodies()[10].id);
    world.addCharacter();
    world.step(5);
    const journal = Buffer.concat([start, world.stopRecording()]);
    assert.equal(world.isRecording(), false);

    const replay = engine.replay(journal);
    while (replay.step());
    assert.deepEqual([replay.length, replay.position(), replay.cut, replay.divergence()], [10, 10, false, undefined]);
    assert.equal(replay.world.hash(), world.hash());
    replay.seek(5);
    assert.equal(replay.world.hash(), early);
    replay.free();
    assert.throws(() => replay.world.hash(), /freed/);
    assert.equal(engine.replay(start).cut, true);

    const report = inScratchFolder((folder) => {
      writeFileSync(join(folder, "journal"), journal);
      return native("replay", join(folder, "journal"));
    });
    assert.match(report, new RegExp(world.hash()));
  });
}

test("a scene that is written after many bodies have come and gone has those that are left, in order", () => {
  const world = engines[0][1].createWorld();
  for (let index = 0; index < 100; index++) {
    const id = world.addBody({ name: String(index) });
    if (index % 25 > 0) world.removeBody(id);
  }
  assert.deepEqual(world.toScene().match(/(?<="name": ")\d+/g), ["0", "25", "50", "75"]);
});
