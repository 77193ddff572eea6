/** A scorer that is made of others. */
import { AssizeError } from "../base/errors.js";
import { isRecord } from "../base/text.js";
import type { Sample } from "../records/sample.js";
import { isUnfinished, type Score, unscored } from "../records/score.js";
import { type OpenScorer, openScorer } from "../runs/open-scorer.js";
import { troubleFrom } from "../runs/schedule.js";
import {
  type Conclusion,
  callsForTask,
  hasTaskScope,
  missingField,
  type RunStart,
  type Scale,
  type Scored,
  type ScoreLike,
  type Scorer,
  type ScorerContext,
  toScore,
} from "../runs/scorer.js";
import { sum } from "../stats/describe.js";
import { forRun, inheriting } from "./inherit.js";
import { checkScorer } from "./script.js";

export interface Combination<Name extends string = string, Part extends string = string> {
  name: Name;
  description?: string;
  scale?: Scale;
  /** Their scores are kept as `dimensions`, under these names. If one has no value, neither has the whole. */
  parts: Record<Part, Scorer>;
  /** What the parts see in place of the sample. */
  prepare?(sample: Sample): Sample;
  /** It is called again when a part revises its score at the end of the run, as `verdict` does. So it cannot wait. */
  score(scores: Record<Part, Score & { value: number }>, sample: Sample): ScoreLike;
}

/** By the parts' names. A dry run opens only those that ask a judge. */
type Opened = Map<string, OpenScorer>;

/**
 * Makes one scorer of several, or wraps one. It sets up, finishes and tears down its parts, and takes on their needs.
 *
 * @example
 * const parts = { tests: await metric("tests"), grade: await metric("usefulness") };
 * const both = combine({ name: "both", parts, score: ({ tests, grade }) => tests.value * grade.value });
 */
export function combine<const Name extends string, Part extends string>(
  combination: Combination<Name, Part>,
): Scorer & { name: Name } {
  const made = assemble(combination);
  const parts = Object.entries<Scorer>(combination.parts);
  const remake = async (options: object): Promise<Scorer> => {
    const remade = await Promise.all(parts.map(async ([key, part]) => [key, await forRun(part, options)]));
    return assemble({ ...combination, parts: Object.fromEntries(remade) });
  };
  const scorer = parts.some(([, part]) => part.forRun) ? inheriting(made, {}, remake) : made;
  return scorer as Scorer & { name: Name };
}

function assemble(whole: Combination): Scorer {
  const { name, description, scale } = whole;
  const parts = checkParts(whole);
  const scoreTask = (samples: Sample[], context: ScorerContext<Opened>): Promise<Score[]> =>
    scoreAll(whole, samples, context);
  const judged = parts.filter(({ usesJudge }) => usesJudge);
  const scorer: Scorer<Opened> = {
    name,
    description,
    scale,
    ...(parts.some(hasTaskScope)
      ? { scoreTask }
      : { score: async (sample, context) => (await scoreTask([sample], context))[0] as Score }),
    lacks: (sample) => parts.map((part) => missingField(part, prepared(whole, sample))).find(Boolean),
    vet: (sample) => parts.flatMap((part) => part.vet?.(prepared(whole, sample)) ?? []),
    usesJudge: judged.length > 0 && (judged.some(({ usesJudge }) => usesJudge === true) || "optional"),
    countCalls: (samples) => sum(judged.map((part) => callsForTask(part, samples))),
    concurrency: Math.max(...parts.map(({ concurrency = 0 }) => concurrency)),
    showsImages: parts.some(({ showsImages }) => showsImages),
    runsCode: parts.some(({ runsCode }) => runsCode),
    checkInput: parts.find(({ checkInput }) => checkInput)?.checkInput,
    files: parts.flatMap(({ files = [] }) => files),
    setsUpEveryRun: true,
    setUp: (run) => openParts(whole, run),
    finish: (scored, context) => finishParts(whole, scored, context),
    tearDown: closeParts,
  };
  return checkScorer(scorer, "What combine() was given");
}

function checkParts({ parts, score }: Combination): Scorer[] {
  const named = isRecord(parts) ? Object.entries(parts) : [];
  if (named.length === 0 || typeof score !== "function")
    throw new AssizeError("combine() takes { name, parts: { a: scorer, … }, score: ({ a }) => a.value }.");
  return named.map(([name, part]) => checkScorer(part, `The part "${name}"`));
}

function prepared(whole: Combination, sample: Sample): Sample {
  return whole.prepare?.({ ...sample }) ?? sample;
}

async function openParts({ name, parts }: Combination, run: RunStart): Promise<Opened> {
  const opened: Opened = new Map();
  try {
    for (const [key, part] of Object.entries(parts))
      if (!run.isDry || part.usesJudge) opened.set(key, await openScorer(run, part, `${name} ${key}`));
    return opened;
  } catch (error) {
    await closeParts(opened);
    throw error;
  }
}

async function closeParts(opened: Opened | undefined): Promise<void> {
  for (const part of opened?.values() ?? []) await part.close();
}

async function scoreAll(
  whole: Combination,
  samples: Sample[],
  context: ScorerContext<Opened>,
): Promise<Score[]> {
  const given = samples.map((sample) => prepared(whole, sample));
  const scoreBy = async (key: string): Promise<[string, Score[]]> => {
    const part = context.state.get(key);
    if (!part) return [key, samples.map(() => unscored("dry_run", "A dry run only counts calls."))];
    const batches = hasTaskScope(part.scorer) ? [given] : given.map((sample) => [sample]);
    return [key, (await Promise.all(batches.map((batch) => part.score(batch, context)))).flat()];
  };
  const byPart = await Promise.all(Object.keys(whole.parts).map(scoreBy));
  return samples.map((sample, at) =>
    join(whole, Object.fromEntries(byPart.map(([key, scores]) => [key, scores[at] as Score])), sample),
  );
}

function join(whole: Combination, dimensions: Record<string, Score>, sample: Sample): Score {
  const all = Object.entries(dimensions);
  const reason = all.map(([key, part]) => `${key}: ${part.reason ?? part.value}`).join(" | ");
  const open = Object.values(dimensions).find(isUnfinished);
  const unfinished =
    open && (open.unfinished ?? { cause: open.cause ?? "not_run", reason: open.reason ?? "" });
  const lacking = Object.values(dimensions).find(({ value }) => value === null);
  const own = lacking ? { value: null, cause: lacking.cause } : ownScore(whole, dimensions, sample);
  return { reason, ...own, dimensions, unfinished };
}

function ownScore(whole: Combination, dimensions: Record<string, Score>, sample: Sample): Score {
  try {
    const returned = whole.score(dimensions as Record<string, Score & { value: number }>, sample);
    if (returned instanceof Promise) {
      returned.catch(() => {});
      throw new Error("the score of combine() cannot be async. Make what it waits for a part.");
    }
    return toScore(returned, whole.scale);
  } catch (error) {
    return { value: null, ...troubleFrom(error, whole.name) };
  }
}

async function finishParts(
  whole: Combination,
  scored: () => Iterable<Scored>,
  context: ScorerContext<Opened>,
): Promise<Conclusion> {
  function* seenBy(key: string): Generator<Scored> {
    for (const each of scored()) {
      const { dimensions } = each.score;
      // A sample that the run did not reach has no parts.
      if (!dimensions) continue;
      yield {
        ...each,
        score: dimensions[key] as Score,
        sample: () => prepared(whole, each.sample()),
        revise(score) {
          const revised = { ...dimensions, [key]: toScore(score, whole.parts[key]?.scale) };
          each.revise(join(whole, revised, each.sample()));
        },
      };
    }
  }
  const byPart = new Map<string, Conclusion>();
  for (const [key, part] of context.state) byPart.set(key, await part.finish(() => seenBy(key), context));
  const all = [...byPart.values()];
  const details = [...byPart].flatMap(([key, { details }]) =>
    details === undefined ? [] : [[key, details]],
  );
  return {
    details: details.length > 0 ? Object.fromEntries(details) : undefined,
    notes: all.flatMap(({ notes = [] }) => notes),
    failsGate: all.find(({ failsGate }) => failsGate)?.failsGate,
    unfinished: all.find(({ unfinished }) => unfinished)?.unfinished,
    files: Object.assign({}, ...all.map(({ files }) => files)),
  };
}
