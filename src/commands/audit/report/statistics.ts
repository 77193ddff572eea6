/** Tables that give each statistic with what it means. */
import { groupBy } from "../../../base/group-by.js";
import { figure, withIntervals } from "../../../report/figures.js";
import { column, type Table, table } from "../../../report/table.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { formatThreshold } from "../findings.js";
import type { Ceiling, CorrectedRate, ScoreAudit } from "../summary.js";

export function formatShort(value: number): string {
  return String(Number(value.toPrecision(4)));
}

/** Undefined statistics are left out, and their reasons given once. */
function statisticsTable(
  title: string,
  entries: [name: string, statistic: Statistic, meaning: string][],
): Table {
  const byReason = groupBy(
    entries.filter(([, { reason }]) => reason),
    ([, { reason }]) => reason,
  );
  const reasons = Array.from(
    byReason,
    ([reason, alike]) => `Undefined: ${alike.map(([name]) => name).join("; ")}. ${reason}`,
  );
  return table(
    entries.filter(([, { value }]) => value !== null),
    [
      column("statistic", ([name]) => name),
      column(
        withIntervals(
          "value",
          entries.map(([, statistic]) => statistic),
        ),
        ([, statistic]) => figure(statistic),
      ),
      column("meaning", ([, , meaning]) => meaning, { holds: "words", only: "page" }),
    ],
    { title, note: reasons.join("\n") },
  );
}

export function detailTables(audit: ScoreAudit): Table[] {
  const { corpus, per_task: perTask, calibration, consistency, threshold, alpha } = audit;
  const tables = [
    statisticsTable("Does it order samples rightly?", [
      ["AUC", audit.auc, "a passing sample outscores a failing one; 0.5 is guessing"],
      ["Kendall tau-b", corpus.kendall, "over all samples; 0 is guessing"],
      ["Spearman", corpus.spearman, "the same, on ranks"],
      ["Pearson", corpus.pearson, "the same, on values"],
      ["AUC in a task", perTask.auc, "what matters for picking the best of several"],
      [
        "Kendall in a task",
        perTask.kendall,
        `mean of ${perTask.tasks} tasks; ${perTask.skipped} with constant labels or scores are skipped`,
      ],
      ["Spearman in a task", perTask.spearman, ""],
      ["Pearson in a task", perTask.pearson, ""],
      [
        "Kendall in a task, flat as 0",
        perTask.flat_as_zero.kendall,
        `mean of ${perTask.flat_as_zero.tasks} tasks, counting constant scores as 0`,
      ],
    ]),
    statisticsTable(
      `As pass or fail${threshold === null ? "" : `, passing from ${formatThreshold(threshold)}`}`,
      [
        ["MCC", audit.mcc, "0 is guessing, 1 is perfect"],
        ["MCC, held out", audit.held_out_mcc, "with the threshold chosen on other tasks"],
        ["Precision", audit.precision, "accepted samples that really pass"],
        ["Recall", audit.recall, "passing samples that are accepted"],
        ["Specificity", audit.specificity, "failing samples that are rejected"],
        ["Accuracy", audit.accuracy, ""],
        ["Calibration error", calibration.ece, "the score, read as a chance, against the real pass rate"],
        ["Brier score", calibration.brier, "its mean squared error"],
      ],
    ),
    statisticsTable(`Do its ${audit.agreement_on ?? "scores"} equal the labels?`, [
      ["Kappa", audit.kappa, "exact agreement beyond chance"],
      ["Weighted kappa", audit.weighted_kappa, "near misses count less"],
      ["Alpha, nominal", alpha.nominal, "Krippendorff's; 0.8 is usually called reliable"],
      ["Alpha, ordinal", alpha.ordinal, ""],
      ["Alpha, interval", alpha.interval, ""],
      ["ICC(2,1)", audit.icc, ""],
      ["Bias", audit.bias, "judge less label, on average"],
    ]),
  ];
  if (!consistency) return tables;
  return [
    ...tables,
    statisticsTable(`Across repeats, on ${consistency.n} samples`, [
      ["Always the same", consistency.unanimous, "samples on which every repeat agrees"],
      ["Alpha, ordinal", consistency.alpha.ordinal, ""],
      [
        "Alpha, interval",
        consistency.alpha.interval,
        "1 is perfectly consistent, which is not the same as right",
      ],
      ["ICC(2,1)", consistency.icc, ""],
    ]),
  ];
}

export function ceilingTable({
  raters,
  n,
  alpha,
  icc,
  unanimous,
  one_against_rest: rest,
  scores_against_rest: judges,
}: Ceiling): Table {
  return statisticsTable(`The ceiling: ${raters} raters on ${n} samples`, [
    ["Kendall tau-b", rest.kendall, "one rater against the mean of the others"],
    ...Object.entries(judges).map(([name, { kendall }]): [string, Statistic, string] => [
      name,
      kendall,
      "the same, with this judge in the rater's place",
    ]),
    ["Spearman", rest.spearman, "one rater against the mean of the others"],
    ["Pearson", rest.pearson, ""],
    ["Alpha, nominal", alpha.nominal, "among all raters"],
    ["Alpha, ordinal", alpha.ordinal, ""],
    ["Alpha, interval", alpha.interval, ""],
    ["ICC(2,1)", icc, ""],
    ["Unanimous", unanimous, "samples on which all raters agree"],
  ]);
}

export function correctedTable(rate: CorrectedRate): Table {
  return statisticsTable(
    `The true pass rate, from ${rate.labelled} labelled and ${rate.unlabelled} other samples`,
    [
      ["Best estimate", rate.estimate, "prediction-powered, trusting the judge as far as it helps"],
      ["Labels alone", rate.labels_only, ""],
      ["Prediction-powered", rate.ppi, "the judge's mean, plus its mean error"],
      [
        "Rogan-Gladen",
        rate.rogan_gladen,
        `the judge passes ${rate.judged.toFixed(3)} from a score of ${formatShort(rate.threshold)}; this undoes its errors`,
      ],
    ],
  );
}
