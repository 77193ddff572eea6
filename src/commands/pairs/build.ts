/** From a run of the tests to the rows of `pairs.jsonl`. */
import { sha256 } from "../../base/text.js";
import type { Pair, PairKind } from "../../records/pair.js";
import { sampleOf } from "../../runs/load-input.js";
import { batches } from "../../runs/score-all.js";
import type { Spool } from "../../runs/spool.js";
import type { PairsSummary } from "../../runs/summary.js";
import { findKind, textIn, type Verified } from "./answers.js";
import { type Contest, type Entry, findContests } from "./contests.js";

export interface PairPlan {
  /** Without it, each sample serves the kind that it is an answer to. */
  kinds?: PairKind[];
  perTask: number;
  anyAuthor: boolean;
  seed: number;
}

/** A line of `pairs.jsonl`, which `compare` reads. */
export interface BuiltPair extends Omit<Pair, "columns"> {
  origin: Contest["origin"];
  /** The ids of the samples behind the sides. */
  sample_a: string;
  sample_b: string;
  /** What the tests said of the wrong side. `compare` never shows it to a judge. */
  why_wrong?: string;
}

/** The same for the same seed, in whatever order the tests ran. */
export function* buildPairs(spool: Spool, plan: PairPlan): Generator<BuiltPair> {
  for (const answers of answersByTask(spool)) yield* pairsOfTask(answers, plan);
}

export function countPairs(pairs: Iterable<BuiltPair>): PairsSummary {
  const rows = new Map<string, PairsSummary["counts"][number]>();
  const tasks = new Set<string>();
  let total = 0;
  for (const { task_id, kind, origin, model_a, model_b } of pairs) {
    const author = model_a === model_b ? (model_a as string) : null;
    const key = JSON.stringify([kind, origin, author]);
    const row = rows.get(key) ?? { kind, origin, author, pairs: 0 };
    rows.set(key, row);
    row.pairs++;
    total++;
    tasks.add(task_id);
  }
  const counts = [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
  return { total, tasks: tasks.size, counts };
}

/** An empty answer is wrong, but any judge can see that. */
function* answersByTask(spool: Spool): Generator<Verified[]> {
  for (const task of batches(spool.samples("task")))
    yield task
      .map((spooled) => ({ sample: sampleOf(spooled, spool), score: spool.score(spooled.seq, 0) }))
      .filter(({ sample, score }) => score.value !== null && sample.code.trim() !== "");
}

function* pairsOfTask(
  answers: Verified[],
  { kinds, perTask, anyAuthor, seed }: PairPlan,
): Generator<BuiltPair> {
  const lots = answers.map((answer) => ({
    answer,
    lot: sha256(JSON.stringify([seed, answer.sample.id, answer.sample.raw])),
  }));
  const byAuthor = new Map<string, Verified[]>();
  const authorOf = ({ sample }: Verified): string => (anyAuthor ? "" : sample.model);
  for (const answer of answers) byAuthor.set(authorOf(answer), []);
  for (const { answer } of lots.sort((a, b) => (a.lot < b.lot ? -1 : 1)))
    byAuthor.get(authorOf(answer))?.push(answer);
  for (const kind of kinds ?? new Set(answers.map(({ sample }) => findKind(sample)))) {
    const contests = [...byAuthor.values()].flatMap((own) => findContests(kind, own).slice(0, perTask));
    for (const [at, contest] of contests.entries()) yield toRow(contest, kind, at, seed);
  }
}

function toRow(
  { right, wrong, ...contest }: Contest,
  kind: PairKind,
  number: number,
  seed: number,
): BuiltPair {
  const { task_id, problem, prompt, language } = right.sample;
  const id = `${task_id}#${kind}-${number}`;
  const label = sha256(`${seed} ${id}`) < "8" ? "a" : "b";
  const [a, b]: [Entry, Entry] = label === "a" ? [right, wrong] : [wrong, right];
  return {
    id,
    task_id,
    kind,
    language,
    difficulty: textIn(right.sample, "difficulty"),
    problem: problem as string,
    prompt: prompt === problem ? undefined : prompt,
    ...contest,
    input_a: a.input,
    a: a.text,
    input_b: b.input,
    b: b.text,
    label,
    model_a: a.sample.model,
    model_b: b.sample.model,
    sample_a: a.sample.id,
    sample_b: b.sample.id,
    why_wrong: wrong.score.reason,
  };
}
