// Steps a built-in scene of boxes in Talux and in Rapier's SIMD build, by turns: npm run bench -- [--rounds N]

import { cpus } from "node:os";
import { parseArgs } from "node:util";

import RAPIER from "@dimforge/rapier2d-simd-compat";
import { load, type Vec2 } from "talux";

interface Engine {
  step(): void;
  /** Of each dynamic body: to show what state each engine was timed in. */
  bodies(): { y: number; awake: boolean }[];
  free(): void;
}

/** As much of a scene file as the stack uses. */
interface SceneFile {
  bodies: { type?: string; position?: Vec2; shapes?: { type: string; half_extents: Vec2; friction?: number }[] }[];
}

const { values } = parseArgs({ options: { rounds: { type: "string", default: "5" } } });
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number, from 1");

const talux = await load();
await RAPIER.init();
const stack = talux.scenes.find(({ name }) => name === "stack");
if (!stack) throw new Error("there is no built-in stack");
const { name, warmup, steps } = stack;
const scene = JSON.parse(talux.builtIn(name).toScene()) as SceneFile;

function inTalux(): Engine {
  const world = talux.builtIn(name);
  const states = () => world.bodies().map(({ id }) => world.body(id));
  return {
    step: () => world.step(),
    bodies: () => states().flatMap(({ mass, position, awake }) => (mass > 0 ? [{ y: position[1], awake }] : [])),
    free: () => world.free(),
  };
}

/** The same bodies, with Rapier's defaults: like the scene's, they are 60 steps a second of four substeps. */
function inRapier(): Engine {
  const world = new RAPIER.World({ x: 0, y: -10 });
  for (const { type, position = [0, 0], shapes = [] } of scene.bodies) {
    const description = type === "static" ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    const body = world.createRigidBody(description.setTranslation(position[0], position[1]));
    for (const shape of shapes) {
      if (shape.type !== "box") throw new Error("the stack has only boxes");
      world.createCollider(RAPIER.ColliderDesc.cuboid(...shape.half_extents).setFriction(shape.friction ?? 0.6), body);
    }
  }
  const dynamic = world.bodies.getAll().filter((body) => body.isDynamic());
  return {
    step: () => world.step(),
    bodies: () => dynamic.map((body) => ({ y: body.translation().y, awake: !body.isSleeping() })),
    free: () => world.free(),
  };
}

function measure(engine: Engine) {
  for (let step = 0; step < warmup; step++) engine.step();
  const start = performance.now();
  for (let step = 0; step < steps; step++) engine.step();
  const milliseconds = (performance.now() - start) / steps;
  const bodies = engine.bodies();
  engine.free();
  const height = bodies.reduce((sum, { y }) => sum + y, 0) / bodies.length;
  return { milliseconds, height, awake: bodies.filter(({ awake }) => awake).length };
}

// The first round is not counted: it lets Node's optimising compiler finish with both modules.
const results = Array.from({ length: rounds + 1 }, () => [measure(inTalux()), measure(inRapier())]).slice(1);

console.log(
  `${name}, steps ${warmup + 1} to ${warmup + steps}, ${rounds} rounds, Node ${process.version}, ${cpus()[0].model}`,
);
const [ours, theirs] = ["Talux", `Rapier ${RAPIER.version()} SIMD`].map((label, index) => {
  const times = results.map((round) => round[index].milliseconds).sort((a, b) => a - b);
  const [median, least, most] = [times[rounds >> 1], times[0], times[rounds - 1]];
  const { awake, height } = results[0][index];
  const figures = `${median.toFixed(3)} ms a step (${least.toFixed(3)} to ${most.toFixed(3)})`;
  console.log(`${label.padEnd(20)} ${figures}; ends with ${awake} awake at a mean height of ${height.toFixed(1)} m`);
  return median;
});
console.log(`Talux is ${(theirs / ours).toFixed(2)} times as fast.`);
