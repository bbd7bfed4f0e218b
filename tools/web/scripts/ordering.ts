// An order for a module's functions in which gzip, which looks back only 32 KB, finds most to reuse.

/** The length of the runs of bytes by which functions are compared. gzip gains little from a shorter match. */
const RUN = 5;
/** Over this many bytes, what has been placed loses most of its pull on what comes next. */
const REACH = 20_000;
/** A run that more functions than this have is always at hand, and says nothing of which are alike. */
const COMMON = 60;
/** It is added to a function's count of runs, so that a tiny one is not chosen for a match or two. */
const SMALL = 20;

function runsOf(body: Uint8Array): Set<number> {
  const runs = new Set<number>();
  for (let start = 0; start + RUN <= body.length; start++) {
    let hash = 0;
    for (let at = start; at < start + RUN; at++) hash = Math.imul(hash ^ body[at], 0x9e3779b1);
    runs.add(hash >> 2);
  }
  return runs;
}

/** The indices of `bodies`, with each next one that which has most in common with the last few. */
export function bySimilarity(bodies: readonly Uint8Array[]): number[] {
  const runs = bodies.map(runsOf);
  const owners = new Map<number, number[]>();
  runs.forEach((own, index) => {
    for (const run of own) {
      const known = owners.get(run);
      if (known) known.push(index);
      else owners.set(run, [index]);
    }
  });

  const [pull, left, order] = [new Float64Array(bodies.length), new Set(bodies.keys()), [] as number[]];
  for (let next = 0; left.delete(next);) {
    order.push(next);
    const fade = Math.exp(-bodies[next].length / REACH);
    for (const index of left) pull[index] *= fade;
    for (const run of runs[next]) {
      const sharers = owners.get(run) ?? [];
      if (sharers.length <= COMMON) for (const index of sharers) pull[index] += 1 / sharers.length;
    }
    let best = -1;
    for (const index of left) {
      const share = pull[index] / (runs[index].size + SMALL);
      if (share > best) [best, next] = [share, index];
    }
  }
  return order;
}
