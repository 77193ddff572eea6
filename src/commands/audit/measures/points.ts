/** Rows as numbers: each row's one label, whether that is a pass, and the rows that one score can be judged on. */
import { numberTasks } from "../../../stats/bootstrap.js";
import { mean, tidy } from "../../../stats/describe.js";
import type { AuditRow } from "../input/audit-rows.js";

export interface Truth {
  /** Per row; absent where there is no label. */
  labels: (number | undefined)[];
  /** A label of this much or more is a pass. Absent for grades, unless the user says where to cut. */
  passAt?: number;
  /** Whether the labels are pass or fail and no more. */
  isBinary: boolean;
  /** Rows whose raters split evenly between pass and fail. */
  ties: number;
}

export function settleTruth(rows: AuditRow[], passAt: number | undefined): Truth {
  const seen = new Set(rows.flatMap(({ ratings }) => ratings.map(([, grade]) => grade)));
  const [low, high] = [...seen].every((grade) => grade === 0 || grade === 1)
    ? [0, 1]
    : [...seen].sort((a, b) => a - b);
  const isBinary = seen.size <= 2 && high !== undefined;
  let ties = 0;
  const labels = rows.map(({ ratings }) => {
    if (ratings.length < 2) return ratings[0]?.[1];
    const average = tidy(mean(ratings.map(([, grade]) => grade)));
    if (!isBinary) return average;
    const middle = tidy(((low as number) + high) / 2);
    if (average === middle) ties++;
    return average === middle ? undefined : average > middle ? high : low;
  });
  return { labels, isBinary, ties, passAt: passAt ?? (isBinary ? high : undefined) };
}

/** The rows that have both a score and a label. */
export interface Points {
  /** Positions among all rows. */
  rows: number[];
  scores: number[];
  labels: number[];
  /** 1 or 0, where the labels say what passes. */
  passed?: number[];
  taskOfRow: Int32Array;
  tasks: number;
}

export function taskKey(row: AuditRow, at: number): string | number {
  return row.task ?? at;
}

/** `among` narrows it to some of the rows. */
export function collectPoints(
  all: AuditRow[],
  { labels, passAt }: Truth,
  score: number,
  among: Iterable<number> = all.keys(),
): Points {
  const scoreAt = (at: number): number | undefined => all[at]?.judgments[score]?.value;
  const rows = [...among].filter((at) => scoreAt(at) !== undefined && labels[at] !== undefined);
  const own = rows.map((at) => labels[at] as number);
  return {
    rows,
    scores: rows.map((at) => scoreAt(at) as number),
    labels: own,
    passed: passAt === undefined ? undefined : own.map((label) => Number(label >= passAt)),
    ...numberTasks(rows.map((at) => taskKey(all[at] as AuditRow, at))),
  };
}

/** Why a statistic that needs both sides to vary is undefined. */
export function whyUndefined({ scores, labels, passed }: Points): string {
  if (scores.length < 2) return "Fewer than two samples have both a score and a label.";
  if (new Set(labels).size === 1) return "All labels are the same.";
  if (new Set(scores).size === 1) return "All scores are the same.";
  return passed && new Set(passed).size === 1
    ? "All labels are on one side of --pass-at."
    : "The threshold puts all scores on one side.";
}

export const NO_PASS_MARK = "The labels are grades. Say which of them count as a pass with --pass-at X.";
