// Times a step of each built-in scene, to show which of them keep up with real time on one core.

import { load } from "talux";
import { load as load3d } from "talux/3d";

/** The first five seconds, which is what a visitor to the testbed sees. */
const STEPS = 300;

const scenes = [await load(), await load3d()].flatMap((talux) => talux.scenes.map(({ name }) => ({ talux, name })));
const rows = scenes.map(({ talux, name }) => {
  const world = talux.builtIn(name);
  // The time on the processor, which other programs disturb less than they do the clock.
  const start = process.cpuUsage();
  world.step(STEPS);
  const { user, system } = process.cpuUsage(start);
  const [milliseconds, allowed] = [(user + system) / 1000 / STEPS, 1000 * world.dt];
  world.free();
  const speed = Math.round(100 * Math.min(allowed / milliseconds, 1));
  return { scene: name, "ms a step": Number(milliseconds.toFixed(2)), "% of real time": speed };
});
console.table(rows);
