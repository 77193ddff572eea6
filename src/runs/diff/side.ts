/** One of two runs that are compared: a few numbers for each sample in memory, and the rest left on disk. */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { addToGroup } from "../../base/group-by.js";
import { isRecord } from "../../base/text.js";
import type { Result, Score } from "../../records/score.js";
import { answerText } from "../../replies/answer.js";
import type { Graded } from "../graded-code.js";
import { sampleOf } from "../load-input.js";
import { findCommand, notARunFolder, RUN_AGAIN, readSummary, type StoredSummary } from "../open-run.js";
import { GRADED_FILE, RUN_FILES } from "../run-folder.js";
import type { Scale, Scorer } from "../scorer.js";
import type { Spool } from "../spool.js";
import { StoredRows } from "../stored-rows.js";
import type { MetricSummary } from "../summary.js";

/** These have metrics, but their results are pairs and edits. */
const NOT_OF_SAMPLES = ["compare", "probe"];

/** A sample as a reader sees it. A run folder may lack the code. */
export interface SideSample extends Pick<Result, "id" | "model" | "language" | "scores"> {
  problem?: string;
  code?: string;
  /** The whole of what the model wrote, if that is more than the code. Checks of instructions cite its lines. */
  answer?: string;
}

export interface Side {
  /** Absent for the run in progress. */
  folder?: string;
  summary: StoredSummary;
  /** Each metric's values by the samples' positions. No verdict is NaN. */
  metrics: Map<string, { scale?: Scale; values: number[] }>;
  /** Each sample's model, by its position. */
  models: string[];
  /** The positions of each task's samples. */
  tasks: Map<string, number[]>;
  sample(position: number): Promise<SideSample | undefined>;
}

export type StoredSide = Side & { folder: string };

/** `path` is a run folder, or one of its three files. */
export async function readSide(path: string): Promise<StoredSide> {
  const folder = RUN_FILES.some((name) => name === basename(path)) ? dirname(path) : path;
  const summary = readSummary(folder);
  if (!summary) throw notARunFolder(folder, "summary.json");
  if (!hasScores(summary))
    throw new AssizeError(`${folder} holds no scores to compare. Name a run of score, rank or test.`);
  const side = emptySide(
    Object.entries<MetricSummary>(summary.metrics ?? {}).map(([name, metric]) => ({
      name,
      scale: metric?.scale,
    })),
  );
  const [resultsFile, gradedFile] = [join(folder, "results.jsonl"), join(folder, GRADED_FILE)];
  const addSample = adderTo(side);
  const results = await StoredRows.read<Result>(resultsFile, ({ task_id, model, scores }) => {
    if (typeof task_id !== "string" || !isRecord(scores))
      throw new AssizeError(
        `${resultsFile}: sample ${side.models.length + 1} lacks its task or its scores. ${RUN_AGAIN}`,
      );
    addSample(task_id, String(model), (name) => scores[name]);
  });
  if (side.models.length !== summary.samples)
    throw new AssizeError(
      `${resultsFile} has ${side.models.length} samples, but summary.json counts ${summary.samples}. ${RUN_AGAIN}`,
    );
  let graded: Promise<StoredRows<Graded>> | undefined;
  return {
    ...side,
    folder,
    summary,
    async sample(position) {
      const result = results.at(position);
      if (existsSync(gradedFile)) graded ??= StoredRows.scan<Graded>(gradedFile);
      const row = (await graded)?.at(position);
      const { problem, code, answer } = row && row.id === result?.id ? row : ({} as Partial<Graded>);
      return (
        result && {
          id: result.id,
          model: result.model,
          language: result.language,
          scores: result.scores,
          problem,
          code,
          answer,
        }
      );
    },
  };
}

/** Whether the two runs have a metric in common. */
export function canBeCompared(before: StoredSummary, after: StoredSummary): boolean {
  return (
    [before, after].every(hasScores) &&
    Object.keys(before.metrics ?? {}).some((name) => after.metrics?.[name])
  );
}

function hasScores(summary: StoredSummary): boolean {
  const { metrics } = summary;
  return (
    !NOT_OF_SAMPLES.includes(findCommand(summary)) && isRecord(metrics) && Object.keys(metrics).length > 0
  );
}

export function sideOfSpool(
  spool: Spool,
  scorers: Pick<Scorer, "name" | "scale">[],
  summary: StoredSummary,
): Side {
  const side = emptySide(scorers);
  const addSample = adderTo(side);
  const seqs: number[] = [];
  for (const { seq, taskId, model } of spool.heads("input")) {
    seqs.push(seq);
    addSample(taskId, model, (_name, metric) => spool.score(seq, metric));
  }
  return {
    ...side,
    summary,
    async sample(position) {
      const spooled = spool.sample(seqs[position] as number);
      const sample = sampleOf(spooled, spool);
      const scores = Object.fromEntries(
        scorers.map(({ name }, metric) => [name, spool.score(spooled.seq, metric)]),
      );
      return {
        id: spooled.fields.id,
        model: spooled.fields.model,
        language: spooled.language,
        scores,
        problem: sample.problem,
        code: sample.code,
        answer: answerText(sample),
      };
    },
  };
}

type Columns = Pick<Side, "metrics" | "models" | "tasks">;

function emptySide(metrics: Pick<Scorer, "name" | "scale">[]): Columns {
  return {
    metrics: new Map(metrics.map(({ name, scale }) => [name, { scale, values: [] }])),
    models: [],
    tasks: new Map(),
  };
}

type ScoreOf = (name: string, metric: number) => Score | undefined;

function adderTo({
  metrics,
  models,
  tasks,
}: Columns): (task: string, model: string, scoreOf: ScoreOf) => void {
  const columns = [...metrics];
  // Each row comes with a copy of its model's name, and only the first is kept.
  const names = new Map<string, string>();
  return (task, model, scoreOf) => {
    addToGroup(tasks, task, models.length);
    if (!names.has(model)) names.set(model, model);
    models.push(names.get(model) as string);
    columns.forEach(([name, { values }], metric) => {
      const value = scoreOf(name, metric)?.value;
      values.push(typeof value === "number" ? value : Number.NaN);
    });
  };
}
