/** An audit's figures as tables of text, for the terminal and the page alike. */

import { count } from "../../../base/text.js";
import { describePlace } from "../../../records/row.js";
import { limitLine } from "../../../report/run-wording.js";
import { formatStatistic, type TextTable } from "../../../report/text-table.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { formatThreshold, rankedScores } from "../findings.js";
import type { AuditSummary, Ceiling, CorrectedRate, Disagreement, ScoreAudit } from "../summary.js";

const short = (value: number): string => String(Number(value.toPrecision(4)));

export function overviewTable(summary: AuditSummary): TextTable {
  const hasPass = summary.label.pass_at !== null;
  const figures = (audit: ScoreAudit): Statistic[] => [
    hasPass ? audit.auc : audit.corpus.spearman,
    audit.corpus.kendall,
    hasPass ? audit.mcc : audit.weighted_kappa,
  ];
  return {
    title: "Overview",
    head: [
      "Score",
      "n",
      "Unscored",
      hasPass ? "AUC" : "Spearman",
      "Kendall",
      hasPass ? "MCC" : "Weighted kappa",
    ],
    rows: rankedScores(summary).map(([name, audit]) => [
      name,
      String(audit.n),
      String(audit.unscored),
      ...figures(audit).map((figure) => formatStatistic(figure)),
    ]),
  };
}

/** Each statistic with what it means; undefined ones are left out, and their reasons given once. */
function statisticsTable(
  title: string,
  entries: [name: string, statistic: Statistic, meaning: string][],
): TextTable {
  const reasons = new Map<string, string[]>();
  for (const [name, { reason }] of entries)
    if (reason) reasons.set(reason, [...(reasons.get(reason) ?? []), name]);
  return {
    title,
    head: ["Statistic", "Value (95% interval)", "Meaning"],
    rows: entries
      .filter(([, { value }]) => value !== null)
      .map(([name, statistic, meaning]) => [name, formatStatistic(statistic), meaning]),
    note:
      [...reasons].map(([reason, names]) => `Undefined: ${names.join("; ")}. ${reason}`).join("\n") ||
      undefined,
  };
}

export function detailTables(audit: ScoreAudit): TextTable[] {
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
}: Ceiling): TextTable {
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

export function correctedTable(rate: CorrectedRate): TextTable {
  return statisticsTable(
    `The true pass rate, from ${rate.labelled} labelled and ${rate.unlabelled} other samples`,
    [
      ["Best estimate", rate.estimate, "prediction-powered, trusting the judge as far as it helps"],
      ["Labels alone", rate.labels_only, ""],
      ["Prediction-powered", rate.ppi, "the judge's mean, plus its mean error"],
      [
        "Rogan-Gladen",
        rate.rogan_gladen,
        `the judge passes ${rate.judged.toFixed(3)} from a score of ${short(rate.threshold)}; this undoes its errors`,
      ],
    ],
  );
}

export function comparisonTable({ comparisons }: AuditSummary): TextTable {
  return {
    title: "Judges in pairs",
    head: [
      "Pair",
      "n",
      `Difference in ${comparisons[0]?.statistic === "auc" ? "AUC" : "Kendall"}`,
      "p",
      "Result",
    ],
    rows: comparisons.map(({ a, b, n, difference, p, better }) => [
      `${a} less ${b}`,
      String(n),
      formatStatistic(difference),
      p === null ? "–" : p < 0.001 ? "<0.001" : p.toFixed(3),
      better ? `${better} is better` : p === null ? "not tested" : "within noise",
    ]),
    note: "On the samples that both scored. Each p is corrected for the number of pairs.",
  };
}

export function groupTables({ ranking, slices = {} }: ScoreAudit): TextTable[] {
  const sliced = Object.entries(slices).map(([column, groups]): TextTable => {
    const all = Object.values(groups);
    const [hasAuc, hasRate] = [
      all.some(({ auc }) => auc.value !== null),
      all.some(({ corrected }) => corrected),
    ];
    return {
      title: `By ${column}`,
      head: [
        column,
        "n",
        "Unscored",
        "Mean label",
        "Mean score",
        hasAuc ? "AUC" : "Kendall",
        ...(hasRate ? ["True pass rate"] : []),
      ],
      rows: Object.entries(groups).map(([value, slice]) => [
        value,
        String(slice.n),
        String(slice.unscored),
        ...[slice.mean_label, slice.mean_score].map((mean) => mean.value?.toFixed(3) ?? "–"),
        formatStatistic(hasAuc ? slice.auc : slice.kendall),
        ...(hasRate ? [slice.corrected ? formatStatistic(slice.corrected.estimate) : "–"] : []),
      ]),
    };
  });
  if (!ranking) return sliced;
  const rows = ranking.models.map((each) => [
    each.model,
    String(each.n),
    String(each.unscored),
    formatStatistic(each.mean_label),
    formatStatistic(each.mean_score),
    String(each.label_rank),
    String(each.score_rank),
  ]);
  return [
    {
      title: "Does it rank the models rightly?",
      head: ["Model", "n", "Unscored", "Mean label", "Mean score", "By label", "By score"],
      rows,
      note:
        rows.length === 0
          ? ranking.kendall.reason
          : `On the ${count(ranking.tasks, "task")} that all models share${ranking.models.some(({ unscored }) => unscored > 0) ? ", with unscored samples ranked as the lowest score" : ""}. Kendall's tau between the two orders: ${formatStatistic(ranking.kendall)}.`,
    },
    ...sliced,
  ];
}

export function disagreementTable(disagreements: Disagreement[]): TextTable {
  const hasReasons = disagreements.some(({ reason }) => reason);
  return {
    title: "The worst disagreements",
    head: ["Sample", "Label", "Score", ...(hasReasons ? ["The judge's reason"] : [])],
    rows: disagreements.map(({ id, place, model, label, score, reason }) => [
      [id ?? describePlace({ ...place, file: "" }), model].filter(Boolean).join(" · "),
      short(label),
      short(score),
      ...(hasReasons ? [reason ?? ""] : []),
    ]),
  };
}

export function describeAuditGate({
  threshold,
  statistic,
  scores,
}: NonNullable<AuditSummary["gate"]>): string[] {
  return Object.entries(scores).map(([name, { value, passed }]) =>
    limitLine(
      passed,
      `the ${statistic === "auc" ? "AUC" : "Kendall's tau"} of ${name} is ${value === null ? "undefined" : `${short(value)}, counting unscored samples as guesses`}`,
      threshold,
    ),
  );
}
