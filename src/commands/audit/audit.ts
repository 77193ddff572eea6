/** "Can I trust this judge on my code?": read, measure each score, compare them, and say so plainly. */

import { AssizeError } from "../../base/errors.js";
import { commaSeparated } from "../../base/lists.js";
import { asStored } from "../../base/objects.js";
import { count } from "../../base/text.js";
import { checkOptions } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import type { RowSource } from "../../records/read/read-rows.js";
import type { BadRow } from "../../records/row.js";
import type { Score } from "../../records/score.js";
import { Spool } from "../../runs/spool.js";
import { headingOf, skippedRows } from "../../runs/summary.js";
import { FEW_TASKS } from "../../stats/clustered-mean.js";
import { mean, tidy } from "../../stats/describe.js";
import { deliver, prepareDelivery } from "../shared/deliver.js";
import { feedbackFor } from "../shared/feedback.js";
import { toReadOptions } from "../shared/reading.js";
import { listFindings, pickHeadline, toSkill } from "./findings.js";
import type { AuditRow } from "./input/audit-rows.js";
import { KeptCode } from "./input/kept-code.js";
import { type Loaded, loadAudit } from "./input/load.js";
import { auditScore } from "./measures/audit-score.js";
import { compareAll } from "./measures/comparisons.js";
import { measureCeiling } from "./measures/consistency.js";
import { MOST_MODELS } from "./measures/model-ranking.js";
import { NO_PASS_MARK, settleTruth, type Truth } from "./measures/points.js";
import { AUDIT_OPTIONS, type AuditOptions } from "./options.js";
import type { AuditSummary } from "./summary.js";

/** One line of `results.jsonl`. */
export interface AuditResult {
  id?: string;
  task_id?: string;
  model?: string;
  label?: number;
  scores: Record<string, Score>;
}

export interface AuditRun {
  summary: AuditSummary;
  /** One per sample, in input order. */
  results: AuditResult[];
}

/**
 * Measures how well scores agree with labels. `input` is a run folder, a table's path, or rows.
 *
 * @example
 * const { summary } = await audit("assize-runs/samples", { score: "correctness", label: "label" });
 * summary.scores.correctness.auc; // { value, low, high }
 */
export async function audit(input: RowSource, options: AuditOptions = {}): Promise<AuditRun> {
  checkOptions("audit", AUDIT_OPTIONS, options);
  const kept = new KeptCode();
  return runAudit(input, options, kept).finally(() => kept.close());
}

async function runAudit(input: RowSource, options: AuditOptions, kept: KeptCode): Promise<AuditRun> {
  const { threshold, draws, seed, sample } = withDefaults(AUDIT_OPTIONS, options);
  const feedback = feedbackFor(options);
  const { warn, warnings } = feedback;
  const skipped: BadRow[] = [];
  const by = commaSeparated(options.by);
  const all = await loadAudit(
    input,
    {
      scores: splitNames(options.score),
      labels: splitNames(options.label),
      labelSource: options.labels,
      raters: splitNames(options.raters),
      by,
      code: options.out === undefined ? undefined : kept,
    },
    { ...toReadOptions(options, feedback), skipped },
  );
  options.signal?.throwIfAborted();
  const rows = sample === undefined ? all.rows : rowsOfDrawnTasks(all.rows, sample, seed);
  const loaded = { ...all, rows };
  const truth = settleTruth(rows, options.passAt);
  const label = describeLabels(loaded, truth);
  if (label.n === 0)
    throw new AssizeError(
      `No sample has a label in "${label.name}". Fill some in, or name another with --label NAME or --labels FILE.`,
    );
  if (threshold !== undefined && label.pass_at === null)
    throw new AssizeError(`--threshold needs labels that pass or fail. ${NO_PASS_MARK}`);
  prepareDelivery(options, loaded.paths);

  const auditing = { rows, truth, resampling: { draws, seed }, threshold, by };
  const audited = loaded.scores.map(({ name, scale }, index) => auditScore(auditing, index, name, scale));
  const scores = Object.fromEntries(audited.map(({ name, audit }) => [name, audit]));
  for (const caveat of caveats(loaded, truth, scores)) warn(caveat);
  // Under --sample, skipped rows count in the same proportion as the rest.
  const skippedShare = (skipped.length * rows.length) / all.rows.length;
  const measured = {
    samples: rows.length,
    label,
    scores,
    comparisons: compareAll(audited, auditing, label.n),
    ceiling: measureCeiling(rows, Object.keys(scores), auditing.resampling),
    gate:
      options.failUnder === undefined
        ? undefined
        : checkGate({ label, scores }, options.failUnder, skippedShare),
    settings: { draws, seed, threshold, sample },
    skipped: skippedRows(skipped),
    warnings,
  };
  const heading = headingOf("audit");
  const summary: AuditSummary = asStored({
    ...heading,
    nothing_scored: Object.values(scores).some(({ n }) => n > 0)
      ? undefined
      : "Nothing could be measured: no sample has both a score and a label. Score the labelled samples, or check --score and --label.",
    findings: listFindings({ ...heading, ...measured }),
    ...measured,
  });
  const results = await deliver(options, {
    summary,
    results: listResults(loaded, truth),
    report: async () => (await import("./report/blocks.js")).auditReport(summary, await kept.finder(input)),
  });
  return { summary, results };
}

function splitNames(given: string | string[] | undefined): string[] | undefined {
  const names = commaSeparated(given);
  return names.length > 0 ? names : undefined;
}

/** The tasks that `score` draws with the same seed. A row without a task is one by itself. */
function rowsOfDrawnTasks(rows: AuditRow[], howMany: number, seed: number): AuditRow[] {
  const tasks = rows.map(({ task }, at) => task ?? `row ${at}`);
  const spool = new Spool(seed);
  try {
    const drawn = spool.drawn([...new Set(tasks)], howMany);
    return rows.filter((_, at) => drawn.has(tasks[at] as string));
  } finally {
    spool.close();
  }
}

function describeLabels({ labelName }: Loaded, { labels, isBinary, passAt }: Truth): AuditSummary["label"] {
  const given = labels.filter((label) => label !== undefined);
  const passRate = passAt === undefined ? null : tidy(mean(given.map((label) => Number(label >= passAt))));
  return {
    name: labelName,
    n: given.length,
    kind: isBinary ? "pass/fail" : "grade",
    pass_at: passAt ?? null,
    pass_rate: passRate,
  };
}

function caveats({ rows }: Loaded, { ties }: Truth, scores: AuditSummary["scores"]): string[] {
  const tasks = Math.max(...Object.values(scores).map((each) => each.tasks));
  return [
    rows.every(({ task }) => task === undefined) &&
      "There is no task_id, so each row counts as a task of its own. If samples share tasks, name that column with --column task_id=NAME, or the intervals will be too narrow.",
    tasks === 1 && "Only one task has labels, and an interval needs at least two.",
    tasks > 1 &&
      tasks < FEW_TASKS &&
      `With only ${count(tasks, "labelled task")}, the intervals are probably too narrow.`,
    ties > 0 && `On ${count(ties, "sample")} the raters split evenly, so there is no label.`,
    new Set(rows.map(({ model }) => model)).size > MOST_MODELS &&
      `There are more than ${MOST_MODELS} models, so their ranking is left out.`,
  ].filter((caveat) => typeof caveat === "string");
}

/** Samples that were not scored count as guesses. */
function checkGate(
  summary: Pick<AuditSummary, "label" | "scores">,
  threshold: number,
  skipped: number,
): AuditSummary["gate"] {
  const isAuc = summary.label.pass_at !== null;
  const verdicts = Object.entries(summary.scores).map(([name, each]) => {
    const measured = pickHeadline(each, summary).value;
    const skill = measured === null ? null : toSkill(measured, each, summary.label, skipped);
    const value = skill === null ? null : tidy(isAuc ? (1 + skill) / 2 : skill);
    return [name, { value, passed: value !== null && value >= threshold }] as const;
  });
  return {
    threshold,
    statistic: isAuc ? "auc" : "kendall",
    passed: verdicts.every(([, { passed }]) => passed),
    scores: Object.fromEntries(verdicts),
  };
}

function* listResults({ rows, scores }: Loaded, { labels }: Truth): Generator<AuditResult> {
  for (const [at, { id, task, model, judgments }] of rows.entries()) {
    const values = judgments.map(({ value, reason }, index) => [
      scores[index]?.name,
      value === undefined ? { value: null, cause: "missing", reason } : { value, reason },
    ]);
    yield { id, task_id: task, model, label: labels[at], scores: Object.fromEntries(values) };
  }
}
