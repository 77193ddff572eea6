/** "Can I trust this judge on my code?": read, measure each score, compare them, and say so plainly. */
import { z } from "zod";
import { auditScore } from "../audit/audit-score.js";
import { compareAll } from "../audit/comparisons.js";
import { ceilingOf } from "../audit/consistency.js";
import { findingsOf, headlineOf } from "../audit/findings.js";
import { type Loaded, loadAudit } from "../audit/load.js";
import { MOST_MODELS } from "../audit/model-ranking.js";
import { NO_PASS_MARK, type Truth, truthOf } from "../audit/points.js";
import type { AuditSummary } from "../audit/summary.js";
import { AssizeError } from "../base/errors.js";
import { packageVersion } from "../base/paths.js";
import { count, flagOf } from "../base/text.js";
import { type ColumnMap, checkColumnMap } from "../records/field-names.js";
import { DEFAULT_MAX_ROW_MIB, HIGHEST_MAX_ROW_MIB, MIB } from "../records/limits.js";
import type { RowSource } from "../records/read/read-rows.js";
import type { BadRow } from "../records/row.js";
import { prepareRunFolder, writeRunFolder } from "../runs/run-folder.js";
import { RUN_FORMAT_VERSION } from "../runs/summary.js";
import { FEW_TASKS } from "../stats/clustered-mean.js";
import { mean, tidy } from "../stats/describe.js";

/** The flags of `assize audit`, in camel case. */
export interface AuditOptions {
  /** Columns or metrics. The default is every metric of a run, or a table's column `score`. */
  score?: string | string[];
  /** A column or a metric; several are several raters. The default is `label`. */
  label?: string | string[];
  /** A second file, or rows, that hold the labels by id. */
  labels?: RowSource;
  /** The raters behind a label that was merged elsewhere. */
  raters?: string | string[];
  /** A label of this much or more is a pass. */
  passAt?: number;
  /** A score of this much or more predicts a pass. The default is the one with the best MCC. */
  threshold?: number;
  /** Columns to slice by. */
  by?: string | string[];
  columns?: ColumnMap;
  encoding?: string;
  sheet?: string;
  maxRowMib?: number;
  skipInvalid?: boolean;
  /** Bootstrap draws; 0 gives no intervals. */
  draws?: number;
  seed?: number;
  /** A gate on AUC, or on Kendall's tau where the labels are grades. */
  failUnder?: number;
  /** The folder to write. Without it, none is written. */
  out?: string;
  onWarning?(message: string): void;
}

const NUMBERS = z.object({
  passAt: z.number().optional(),
  threshold: z.number().optional(),
  failUnder: z.number().optional(),
  draws: z.int().min(0).max(100_000).optional(),
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .optional(),
  maxRowMib: z.int().min(1).max(HIGHEST_MAX_ROW_MIB).optional(),
});

/**
 * Measures how well scores agree with labels. `input` is a run folder, a table's path, or rows.
 *
 * @example
 * const { summary } = await audit("assize-runs/samples", { score: "correctness", label: "label" });
 * summary.scores.correctness.auc; // { value, low, high }
 */
export async function audit(
  input: RowSource,
  options: AuditOptions = {},
): Promise<{ summary: AuditSummary }> {
  const issue = NUMBERS.safeParse(options).error?.issues[0];
  if (issue) throw new AssizeError(`${flagOf(String(issue.path[0]))}: ${issue.message}.`);
  const { encoding, sheet, skipInvalid = false, threshold, draws = 2000, seed = 0, out } = options;
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };
  const skipped: BadRow[] = [];
  const by = namesOf(options.by) ?? [];
  const loaded = await loadAudit(
    input,
    {
      scores: namesOf(options.score),
      labels: namesOf(options.label),
      labelSource: options.labels,
      raters: namesOf(options.raters),
      by,
    },
    {
      columns: checkColumnMap(options.columns ?? {}),
      maxRowSize: (options.maxRowMib ?? DEFAULT_MAX_ROW_MIB) * MIB,
      encoding,
      sheet,
      skipInvalid,
      skipped,
      warn,
    },
  );
  const { rows } = loaded;
  const truth = truthOf(rows, options.passAt);
  const label = describeLabels(loaded, truth);
  if (label.n === 0)
    throw new AssizeError(
      `No sample has a label in "${label.name}". Fill some in, or name another with --label NAME or --labels FILE.`,
    );
  if (threshold !== undefined && label.pass_at === null)
    throw new AssizeError(`--threshold needs labels that pass or fail. ${NO_PASS_MARK}`);
  if (out !== undefined) prepareRunFolder(out, loaded.paths);

  const auditing = { rows, truth, resampling: { draws, seed }, threshold, by };
  const audited = loaded.scores.map(({ name, scale }, index) => auditScore(auditing, index, name, scale));
  const scores = Object.fromEntries(audited.map(({ name, audit }) => [name, audit]));
  for (const caveat of caveats(loaded, truth, scores)) warn(caveat);
  const measured = {
    samples: rows.length,
    label,
    scores,
    comparisons: compareAll(audited, auditing),
    ceiling: ceilingOf(rows, Object.keys(scores), auditing.resampling),
    gate:
      options.failUnder === undefined
        ? undefined
        : gateOf({ label, scores }, options.failUnder, skipped.length),
    settings: { draws, seed, threshold },
    skipped: skipped.map(({ place, problem }) => ({ ...place, problem })),
    warnings,
  };
  const heading = {
    format_version: RUN_FORMAT_VERSION,
    assize_version: packageVersion(),
    command: "audit" as const,
  };
  // Callers get exactly what the file holds.
  const summary: AuditSummary = JSON.parse(
    JSON.stringify({ ...heading, findings: findingsOf({ ...heading, ...measured }), ...measured }),
  );
  if (out !== undefined) await write(out, summary, loaded, truth);
  return { summary };
}

function namesOf(given: string | string[] | undefined): string[] | undefined {
  const names = [given ?? []]
    .flat()
    .flatMap((each) => each.split(","))
    .map((name) => name.trim())
    .filter(Boolean);
  return names.length > 0 ? [...new Set(names)] : undefined;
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
    tasks < FEW_TASKS && `With only ${count(tasks, "labelled task")}, the intervals are probably too narrow.`,
    ties > 0 && `On ${count(ties, "sample")} the raters split evenly, so there is no label.`,
    new Set(rows.map(({ model }) => model)).size > MOST_MODELS &&
      `There are more than ${MOST_MODELS} models, so their ranking is left out.`,
  ].filter((caveat) => typeof caveat === "string");
}

/** Samples that were not scored count as guesses, so that a judge cannot pass by declining the hard ones. */
function gateOf(
  summary: Pick<AuditSummary, "label" | "scores">,
  threshold: number,
  skipped: number,
): AuditSummary["gate"] {
  const isAuc = summary.label.pass_at !== null;
  const guess = isAuc ? 0.5 : 0;
  const verdicts = Object.entries(summary.scores).map(([name, each]) => {
    const measured = headlineOf(each, summary).value;
    const value =
      measured === null
        ? null
        : tidy(
            guess + (measured - guess) * (measured > guess ? (each.n / (summary.label.n + skipped)) ** 2 : 1),
          );
    return [name, { value, passed: value !== null && value >= threshold }] as const;
  });
  return {
    threshold,
    statistic: isAuc ? "auc" : "kendall",
    passed: verdicts.every(([, { passed }]) => passed),
    scores: Object.fromEntries(verdicts),
  };
}

async function write(
  out: string,
  summary: AuditSummary,
  { rows, scores }: Loaded,
  { labels }: Truth,
): Promise<void> {
  const { auditPage } = await import("../report/audit/page.js");
  function* lines(): Generator<string> {
    for (const [at, { id, task, model, judgments }] of rows.entries()) {
      const values = judgments.map(({ value, reason }, index) => [
        scores[index]?.name,
        value === undefined ? { value: null, cause: "missing", reason } : { value, reason },
      ]);
      yield `${JSON.stringify({ id, task_id: task, model, label: labels[at], scores: Object.fromEntries(values) })}\n`;
    }
  }
  writeRunFolder(out, {
    "results.jsonl": lines,
    "report.html": () => [auditPage(summary)],
    "summary.json": () => [`${JSON.stringify(summary, null, 2)}\n`],
  });
}
