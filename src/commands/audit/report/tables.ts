/** Tables that set scores, models, slices or samples side by side. */
import { count } from "../../../base/text.js";
import { figure, formatFigure, formatValue } from "../../../report/figures.js";
import { column, type Table, table } from "../../../report/table.js";
import { named } from "../../../report/text.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { rankedScores } from "../findings.js";
import type { AuditSummary, EffortFigures, ScoreAudit } from "../summary.js";

const EFFORT_STATISTICS: Record<string, (figures: EffortFigures) => Statistic | number> = {
  n: ({ n }) => n,
  "Alpha, ordinal": ({ alpha }) => alpha.ordinal,
  "Alpha, interval": ({ alpha }) => alpha.interval,
  "Kendall tau-b": ({ kendall }) => kendall,
  Spearman: ({ spearman }) => spearman,
  "ICC(2,1)": ({ icc }) => icc,
  "Judge less label": ({ bias }) => bias,
  "MCC, works: 3-5 against 0-2": ({ mcc }) => mcc.works,
  "MCC, flawless: 5 against 3-4": ({ mcc }) => mcc.flawless,
  "MCC, small effort: 2, 4 against 1, 3": ({ mcc }) => mcc.small_effort,
};

export function overviewTable(summary: AuditSummary): Table {
  const hasPass = summary.label.pass_at !== null;
  return table(
    rankedScores(summary),
    [
      column("score", ([name]) => name),
      column("n", ([, { n }]) => n),
      column("unscored", ([, { unscored }]) => unscored),
      column(hasPass ? "AUC" : "Spearman", ([, { auc, corpus }]) => figure(hasPass ? auc : corpus.spearman)),
      column("Kendall", ([, { corpus }]) => figure(corpus.kendall)),
      column(hasPass ? "MCC" : "weighted kappa", ([, { mcc, weighted_kappa }]) =>
        figure(hasPass ? mcc : weighted_kappa),
      ),
    ],
    { title: "Overview" },
  );
}

export function comparisonTable({ comparisons }: AuditSummary): Table {
  return table(
    comparisons,
    [
      column("pair", ({ a, b }) => `${a} less ${b}`),
      column("n", ({ n }) => n),
      column(`difference in ${comparisons[0]?.statistic === "auc" ? "AUC" : "Kendall"}`, ({ difference }) =>
        figure(difference),
      ),
      column("p", ({ p }) => (p !== null && p < 0.001 ? "<0.001" : formatValue(p))),
      column(
        "result",
        ({ better, p }) => (better ? `${better} is better` : p === null ? "not tested" : "within noise"),
        { holds: "words" },
      ),
    ],
    {
      title: "Judges in pairs",
      note: "On the samples that both scored. Each p is corrected for the number of pairs.",
    },
  );
}

export function effortTable(effort: NonNullable<ScoreAudit["effort"]>): Table {
  const makers = Object.entries(effort.made_by ?? {}).sort(([a], [b]) => b.localeCompare(a));
  const groups = [
    { head: "all", figures: effort },
    ...(makers.length > 1 ? makers : []).map(([maker, figures]) => ({
      head: `from ${maker} rules`,
      figures,
    })),
  ];
  const reasons = new Set(
    groups.flatMap(({ figures }) => Object.values(figures.mcc).flatMap(({ reason }) => reason ?? [])),
  );
  const rows = Object.entries(EFFORT_STATISTICS);
  return table(
    rows,
    [
      column("AXIOM's statistics", ([name]) => name),
      ...groups.map(({ head, figures }) =>
        column<(typeof rows)[number]>(head, ([, pick]) => {
          const picked = pick(figures);
          return typeof picked === "number" ? picked : figure(picked);
        }),
      ),
    ],
    {
      title: "On the effort scale",
      note: reasons.size > 0 && `Where an MCC is undefined: ${[...reasons].join(" ")}`,
    },
  );
}

export function rankingTable({ models, tasks, kendall }: NonNullable<ScoreAudit["ranking"]>): Table {
  const counted = models.some(({ unscored }) => unscored > 0)
    ? ", with unscored samples ranked as the lowest score"
    : "";
  return table(
    models,
    [
      column("model", ({ model }) => model),
      column("n", ({ n }) => n),
      column("unscored", ({ unscored }) => unscored),
      column("mean label", ({ mean_label }) => figure(mean_label)),
      column("mean score", ({ mean_score }) => figure(mean_score)),
      column("by label", ({ label_rank }) => label_rank),
      column("by score", ({ score_rank }) => score_rank),
    ],
    {
      title: "Does it rank the models rightly?",
      note:
        models.length === 0
          ? kendall.reason
          : `On the ${count(tasks, "task")} that all models share${counted}. Kendall's tau between the two orders: ${formatFigure(kendall)}.`,
    },
  );
}

export function sliceTables(slices: NonNullable<ScoreAudit["slices"]>): Table[] {
  return Object.entries(slices).map(([name, groups]) => {
    const rows = Object.entries(groups).map(([value, slice]) => ({ value, ...slice }));
    const hasAuc = rows.some(({ auc }) => auc.value !== null);
    return table(
      rows,
      [
        column(named(name), ({ value }) => value),
        column("n", ({ n }) => n),
        column("unscored", ({ unscored }) => unscored),
        column("mean label", ({ mean_label }) => formatValue(mean_label.value)),
        column("mean score", ({ mean_score }) => formatValue(mean_score.value)),
        column(hasAuc ? "AUC" : "Kendall", ({ auc, kendall }) => figure(hasAuc ? auc : kendall)),
        rows.some(({ corrected }) => corrected) &&
          column("true pass rate", ({ corrected }) => figure(corrected?.estimate)),
      ],
      { title: `By ${name}` },
    );
  });
}
