/** One pass over a finished run, which gives each file or folder of samples its result file and its pass@k. */

import { dirname, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { ifReadable } from "../../base/errors.js";
import { count, formatCount } from "../../base/text.js";
import { onceForNeighbours, readTests } from "../../input/read-tests.js";
import type { Sample } from "../../records/sample.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { sampleOf } from "../../runs/load-input.js";
import { PassTally } from "../../runs/pass-tally.js";
import type { Spool } from "../../runs/spool.js";
import type { Summary } from "../../runs/summary.js";
import { sizesOfK } from "../shared/setup.js";
import type { Tested } from "./closing.js";
import { datasetHash, datasetTitle } from "./dataset.js";
import type { TestOptions } from "./options.js";
import { isOfPatch } from "./patch-reports.js";
import { resultEntry } from "./result-entry.js";
import { ResultFile } from "./result-file.js";
import { resultPlaces } from "./result-place.js";

type Warn = (message: string) => void;

/** A file or a folder of samples. */
interface Source {
  samples: string;
  dataset: string;
  file?: ResultFile;
  tally: PassTally;
  firstSeq: number;
  tasks: number;
  lastTask?: string;
  unscored: number;
}

export function writesResultFile({ resultFile, out, outputFile }: TestOptions): boolean {
  return resultFile !== false && (out ?? outputFile) !== undefined;
}

export async function deliverResultFiles(
  spool: Spool,
  paths: string[],
  summary: Summary,
  options: TestOptions,
  warn: Warn,
): Promise<{ tested: Tested[]; hasPatches: boolean }> {
  const writes = writesResultFile(options);
  const hash = writes ? await datasetHash(options) : null;
  const placeOf = resultPlaces(options, summary, warn);
  const named = new Map(paths.map((path) => [resolve(path), path]));
  const planOf = planReader(options);
  const sources = new Map<string, Source>();
  let hasPatches = false;
  try {
    for (const spooled of spool.samples("task")) {
      // Nothing here waits for long, which would starve Ctrl-C.
      await nextTurn();
      options.signal?.throwIfAborted();
      const sample = sampleOf(spooled, spool);
      if (isOfPatch(sample)) {
        hasPatches = true;
        continue;
      }
      const { task_id: taskId } = sample;
      const plan = planOf(sample);
      const given = findSource(spooled.file, named);
      const samples = given ?? spooled.file;
      let source = sources.get(samples);
      if (!source) {
        const place = writes ? placeOf(samples, given !== undefined) : undefined;
        source = {
          samples,
          dataset: datasetTitle(options, { samples, taskId, plan }),
          file: place && new ResultFile(place.path, hash, place),
          tally: new PassTally(),
          firstSeq: spooled.seq,
          tasks: 0,
          unscored: 0,
        };
        sources.set(samples, source);
      }
      const score = spool.score(spooled.seq, 0);
      source.tally.add(taskId, score);
      if (source.lastTask !== taskId) source.tasks++;
      source.lastTask = taskId;
      if (score.value === null) source.unscored++;
      source.file?.add(taskId, await resultEntry(sample, score, plan));
    }
    const tested: Tested[] = [];
    for (const source of [...sources.values()].sort((a, b) => a.firstSeq - b.firstSeq))
      tested.push(await finish(source, spool, options, warn));
    return { tested, hasPatches };
  } finally {
    for (const { file } of sources.values()) file?.discard();
  }
}

async function finish(source: Source, spool: Spool, options: TestOptions, warn: Warn): Promise<Tested> {
  const { samples, dataset, file, tally, tasks, unscored } = source;
  const { suites } = tally;
  const k = sizesOfK(options);
  const pass_at_k: Tested["pass_at_k"] =
    suites.length > 1 ? { base: tally.values(k, 1), plus: tally.values(k) } : { base: tally.values(k) };
  const allTasks = spool.knownTasks();
  if (tasks < allTasks && options.sample === undefined && options.limit === undefined)
    warn(
      `${samples} has no sample for ${formatCount(allTasks - tasks)} of the ${count(allTasks, "task")}. Its pass@k covers the rest.`,
    );
  const backup = await file?.finish(pass_at_k);
  if (backup) warn(`The earlier result file says something else, and is kept as ${backup}.`);
  if (file && unscored > 0)
    warn(
      `${file.path} gives ${count(unscored, "sample")} the status "unscored", which EvalPlus does not have.`,
    );
  return { samples, path: file?.path, dataset, suites, pass_at_k };
}

/** The file itself if it was named, or else the named folder that holds it. */
function findSource(file: string, named: Map<string, string>): string | undefined {
  let path = resolve(file);
  while (!named.has(path) && dirname(path) !== path) path = dirname(path);
  return named.get(path);
}

/** Gives the tests that were run, reading those of a task once. An unscored sample may have none. */
function planReader({ baseOnly }: TestOptions): (sample: Sample) => TestPlan | undefined {
  return onceForNeighbours((sample: Sample) => {
    const plan = ifReadable(() => readTests(sample));
    return plan && baseOnly ? { ...plan, suites: plan.suites.filter(({ name }) => name !== "plus") } : plan;
  });
}
