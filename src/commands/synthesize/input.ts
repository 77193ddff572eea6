/** From the input to the seeds that pass their tests. */

import { AssizeError } from "../../base/errors.js";
import { count, shorten } from "../../base/text.js";
import type { Sample } from "../../records/sample.js";
import { sampleOf } from "../../runs/load-input.js";
import type { Job } from "../shared/job.js";
import { drawingOrder, type LeftOut, makeSeed, type Seed } from "./seeds.js";
import type { RunTests } from "./tester.js";
import { identityOfCode } from "./vet.js";

/** A small run still needs a choice of seeds, since some rules suit few. */
const FEWEST_DRAWN = 30;
const MOST_NAMED = 5;

export interface Seeds {
  seeds: Seed[];
  leftOut: LeftOut[];
}

export interface Trial {
  runTests: RunTests;
  inTurn<T>(job: () => Promise<T>): Promise<T>;
}

/** Draws no more seeds than `size` programs can use. Without a trial, as in a dry run, they are taken to pass. */
export async function gatherSeeds(job: Job, size: number, trial?: Trial): Promise<Seeds> {
  const { spool, options, feedback } = job;
  const languages = Array.from(spool.samples("input"), ({ language }) => language);
  const waiting = drawingOrder(languages, job.seed);
  const wanted = Math.min(languages.length, Math.max(size, FEWEST_DRAWN));
  const seeds: Seed[] = [];
  const leftOut = new Map<number, LeftOut>();
  const seen = new Set<string>();
  let done = 0;
  const examine = async (sample: Sample): Promise<Seed | string> => {
    options.signal?.throwIfAborted();
    const seed = await makeSeed(sample);
    if (typeof seed === "string" || !trial) return seed;
    const score = await trial.runTests(seed);
    if (done < wanted)
      feedback.progress({ label: "Testing seeds", done: ++done, total: wanted, unit: "steps" });
    if (score.value === 1) return seed;
    return `${score.value === 0 ? "It fails its tests." : "It could not be tested."} ${shorten(score.reason ?? "", 300)}`;
  };
  while (seeds.length < wanted && waiting.length > 0 && job.unfinished.count === 0) {
    const drawn = samplesAt(job, waiting.splice(0, wanted - seeds.length));
    const examined = await Promise.all(
      drawn.map(([, sample]) => (trial ? trial.inTurn(() => examine(sample)) : examine(sample))),
    );
    for (const [at, [place, { id, task_id }]] of drawn.entries()) {
      const seed = examined[at] as Seed | string;
      const identity = typeof seed === "string" ? "" : `${task_id} ${identityOfCode(seed.source)}`;
      if (typeof seed === "string") leftOut.set(place, { id, task_id, reason: seed });
      else if (seen.has(identity)) leftOut.set(place, { id, task_id, reason: "It repeats another seed." });
      else seeds.push(seed);
      seen.add(identity);
    }
  }
  const listed = [...leftOut].sort(([a], [b]) => a - b).map(([, each]) => each);
  if (seeds.length === 0 && job.unfinished.count === 0) throw noSeeds(listed);
  return { seeds, leftOut: listed };
}

function samplesAt({ spool }: Job, places: number[]): [place: number, sample: Sample][] {
  const wanted = new Set(places);
  const found: [number, Sample][] = [];
  let place = 0;
  for (const spooled of spool.samples("input")) {
    if (wanted.has(place)) found.push([place, sampleOf(spooled, spool)]);
    place++;
  }
  return found;
}

function noSeeds(leftOut: LeftOut[]): AssizeError {
  const lines = leftOut.slice(0, MOST_NAMED).map(({ id, reason }) => `  ${shorten(id, 80)}: ${reason}`);
  const heading = `None of the ${count(leftOut.length, "program")} can be a seed. Give programs that pass their tests.`;
  return new AssizeError([heading, ...lines].join("\n"));
}
