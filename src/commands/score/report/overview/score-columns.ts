/** The few numbers of each sample that the plots need, and that the summary lacks. */

import { ifReadable } from "../../../../base/errors.js";
import { groupBy } from "../../../../base/group-by.js";
import { sha256 } from "../../../../base/text.js";
import type { Result } from "../../../../records/score.js";
import { mean, tidy } from "../../../../stats/describe.js";
import { readGrades } from "../../../shared/grades.js";

const MOST_KEPT = 200_000;
const LOTS = 2 ** 48;

/** Columns of one length. NaN stands for no value. Past `most` samples, it keeps a random share of whole tasks. */
export class ScoreColumns {
  /** Tasks, and the groups of tasks that are resampled together, as hashes spread evenly from 0 to 1. */
  readonly tasks: number[] = [];
  readonly clusters: number[] = [];
  /** By metric. `passes` holds 1 or 0 for a score with an outcome. */
  readonly metrics: Map<string, { values: number[]; passes: number[] }>;
  /** The share of the tasks that is kept. */
  share = 1;
  private readonly meanGrades: number[] = [];
  /** A task's samples often come one after another. */
  private latest: { name: string; lot: number } | undefined;
  private arePassOrFail = true;
  private readonly models: number[] = [];
  private readonly modelNumbers = new Map<string, number>();

  constructor(
    metrics: string[],
    private readonly most: number = MOST_KEPT,
  ) {
    this.metrics = new Map(metrics.map((name) => [name, { values: [], passes: [] }]));
  }

  offer({ task_id, model, label, scores }: Result, cluster?: string): void {
    const name = cluster ?? task_id;
    if (this.latest?.name !== name) this.latest = { name, lot: drawLot(name) };
    const { lot } = this.latest;
    if (lot >= this.share) return;
    if (!this.modelNumbers.has(model)) this.modelNumbers.set(model, this.modelNumbers.size);
    this.clusters.push(lot);
    this.tasks.push(cluster === undefined ? lot : drawLot(task_id));
    this.models.push(this.modelNumbers.get(model) as number);
    const grades = gradesIn(label);
    this.meanGrades.push(grades.length > 0 ? tidy(mean(grades)) : Number.NaN);
    this.arePassOrFail &&= grades.every((grade) => grade === 0 || grade === 1);
    for (const [name, { values, passes }] of this.metrics) {
      const { value = null, outcome } = scores[name] ?? {};
      values.push(value ?? Number.NaN);
      passes.push(value === null || outcome === undefined ? Number.NaN : Number(outcome === "pass"));
    }
    while (this.tasks.length > this.most) this.halve();
  }

  /** As in an audit: the mean of a sample's raters or, if all only pass and fail, their majority. */
  labels(): number[] {
    if (!this.arePassOrFail) return this.meanGrades;
    return this.meanGrades.map((share) => (share === 0.5 ? Number.NaN : Math.round(share)));
  }

  /** The positions at which `column` has a value, for one model or for all. */
  rowsOf(column: number[], model?: string): number[] {
    const wanted = model === undefined ? undefined : (this.modelNumbers.get(model) ?? -1);
    const rows: number[] = [];
    for (let row = 0; row < column.length; row++)
      if (!Number.isNaN(column[row]) && (wanted === undefined || this.models[row] === wanted)) rows.push(row);
    return rows;
  }

  /** One metric's scores, with those of each task together. */
  *byTask(metric: string): Generator<{ task: number; cluster: number; model: string; value: number | null }> {
    const names = [...this.modelNumbers.keys()];
    const values = this.metrics.get(metric)?.values ?? [];
    for (const [task, rows] of groupBy(values.keys(), (row) => this.tasks[row] as number))
      for (const row of rows) {
        const value = values[row] as number;
        const [cluster, model] = [this.clusters[row] as number, names[this.models[row] as number] as string];
        yield { task, cluster, model, value: Number.isNaN(value) ? null : value };
      }
  }

  private halve(): void {
    this.share /= 2;
    const stays = this.clusters.map((lot) => lot < this.share);
    const ofMetrics = [...this.metrics.values()].flatMap(({ values, passes }) => [values, passes]);
    for (const column of [this.tasks, this.clusters, this.models, this.meanGrades, ...ofMetrics]) {
      let length = 0;
      for (const [row, value] of column.entries()) if (stays[row]) column[length++] = value;
      column.length = length;
    }
  }
}

export function valuesAt(column: number[], rows: number[]): number[] {
  return rows.map((row) => column[row] as number);
}

function drawLot(id: string): number {
  return Number.parseInt(sha256(id).slice(0, 12), 16) / LOTS;
}

function gradesIn(label: unknown): number[] {
  if (label === undefined) return [];
  // A run carries any label along. Only an audit insists on grades.
  return (ifReadable(() => readGrades(label, "label")) ?? []).map(([, grade]) => grade);
}
