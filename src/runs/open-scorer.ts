/** A scorer's life in one run: it is set up, scores, finishes, and is torn down. */

import { AssizeError, messageOf } from "../base/errors.js";
import type { Warm } from "../base/warm.js";
import type { Sample } from "../records/sample.js";
import { type Score, unscored } from "../records/score.js";
import { plainExecutor } from "./plain-executor.js";
import { troubleFrom } from "./schedule.js";
import {
  type Conclusion,
  hasTaskScope,
  type Judging,
  missingField,
  type RunStart,
  type Scored,
  type Scorer,
  type ScorerContext,
  toScore,
} from "./scorer.js";

/** A scorer with its state for one run. */
export interface OpenScorer {
  scorer: Scorer;
  /** One score for each sample, whatever the scorer does. Only one with a task's scope is given several at once. */
  score(samples: Sample[], judging: Judging): Promise<Score[]>;
  finish(scored: () => Iterable<Scored>, judging: Judging): Promise<Conclusion>;
  close(): Promise<void>;
}

interface SetUp {
  state?: unknown;
  close?(): unknown;
}

/** Lets `work` open scorers for the run, and tears them down however it ends. */
export async function withScorers<T>(
  run: RunStart,
  work: (open: (scorer: Scorer) => Promise<OpenScorer>) => Promise<T>,
): Promise<T> {
  const opened: OpenScorer[] = [];
  const open = async (scorer: Scorer): Promise<OpenScorer> => {
    const one = await openScorer(run, scorer);
    opened.push(one);
    return one;
  };
  try {
    return await work(open);
  } finally {
    for (const { close } of opened) await close();
  }
}

/** A server keeps its state under `key`. */
export async function openScorer(run: RunStart, scorer: Scorer, key = scorer.name): Promise<OpenScorer> {
  const { state, close } = await setUpFor(run, scorer, key);
  const executor = plainExecutor(run.executor);
  const within = (judging: Judging): ScorerContext => ({ ...judging, state, executor });
  return {
    scorer,
    score: (samples, judging) => scoreSamples(scorer, samples, within(judging)),
    finish: (scored, judging) => finish(scorer, scored, within(judging)),
    close: async () => void (await close?.()),
  };
}

async function setUpFor(run: RunStart, scorer: Scorer, key: string): Promise<SetUp> {
  if (scorer.setsUpEveryRun) return setUp(scorer, run);
  if (run.isDry) return {};
  if (!run.warm) return setUp(scorer, run);
  const lasting = outliving(run, run.warm);
  const { state } = await run.warm.keep(`scorer ${key}`, () => setUp(scorer, lasting));
  return { state };
}

async function setUp(scorer: Scorer, run: RunStart): Promise<SetUp> {
  try {
    const state = await scorer.setUp?.(run);
    return { state, close: () => scorer.tearDown?.(state) };
  } catch (error) {
    // It may have got half-way.
    await scorer.tearDown?.(undefined);
    throw error;
  }
}

/** What a server keeps must heed the server, and not the request that happened to come first. */
function outliving(run: RunStart, { warn, signal }: Warm): RunStart {
  return { ...run, feedback: { ...run.feedback, warn }, signal, abandoned: signal };
}

async function scoreSamples(scorer: Scorer, samples: Sample[], context: ScorerContext): Promise<Score[]> {
  const missing = samples.map((sample) => missingField(scorer, sample));
  const complete = samples.filter((_, at) => missing[at] === undefined);
  const scores = complete.length === 0 ? [] : await callScorer(scorer, complete, context);
  let next = 0;
  return missing.map((field) =>
    field === undefined
      ? (scores[next++] as Score)
      : unscored("missing_field", `${scorer.name} needs the field "${field}".`),
  );
}

async function callScorer(scorer: Scorer, samples: Sample[], context: ScorerContext): Promise<Score[]> {
  try {
    // Copies, so that one scorer cannot change what the next one sees.
    const copies = samples.map((sample) => ({ ...sample, columns: { ...sample.columns } }));
    const returned = hasTaskScope(scorer)
      ? await scorer.scoreTask(copies, context)
      : [await scorer.score(copies[0] as Sample, context)];
    if (!Array.isArray(returned) || returned.length !== samples.length)
      throw new Error(`scoreTask must return a list of ${samples.length} scores, one for each sample`);
    // Through JSON now, so that a value that cannot be stored is this scorer's error and not the run's.
    return Array.from(returned, (score) => JSON.parse(JSON.stringify(toScore(score, scorer.scale))));
  } catch (error) {
    return samples.map(() => ({ value: null, ...troubleFrom(error, scorer.name) }));
  }
}

async function finish(
  scorer: Scorer,
  scored: () => Iterable<Scored>,
  context: ScorerContext,
): Promise<Conclusion> {
  try {
    return (await scorer.finish?.(scored, context)) ?? {};
  } catch (error) {
    if (error instanceof AssizeError) throw error;
    throw new AssizeError(`${scorer.name} failed to finish: ${messageOf(error)}`, { cause: error });
  }
}
