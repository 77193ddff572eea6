/** All about one metric. Which tables and plots it has follows from what its summary holds. */
import { type Block, type Content, group, note, only, section, sentence } from "../../../report/blocks.js";
import { figure, formatScore } from "../../../report/figures.js";
import { type ColumnOf, column, table } from "../../../report/table.js";
import { soft, strong } from "../../../report/text.js";
import { MOST_RANKED } from "../../../runs/ranking.js";
import type { RatingSeparation } from "../../../runs/scorer.js";
import type { MetricSummary } from "../../../runs/summary.js";
import { checkTables, notesOnChecks } from "./check-tables.js";
import { meansTable } from "./means-table.js";
import { MOST_IN_ANSWER } from "./overview/answer-section.js";
import { describeAgreement, type Finding } from "./overview/findings.js";
import { metricPlots } from "./overview/metric-plots.js";
import { passCurves } from "./overview/pass-curves.js";
import type { ScoreColumns } from "./overview/score-columns.js";
import { notesOnPassAtK, outcomeTable, passAtKTable } from "./pass-tables.js";
import { ruleCounts } from "./rule-counts.js";
import { describeScale, listParts, notesOn } from "./wording.js";

export function metricSection(finding: Finding, at: number, columns: ScoreColumns): Block {
  const { name, metric, standings, against } = finding;
  const isInAnswer = at === 0 && standings.length <= MOST_IN_ANSWER && listParts(metric).length === 0;
  const [agreement, meaning = ""] = against && at > 0 ? describeAgreement(against) : [];
  return section(
    [`${name} `, soft(describeScale(metric))],
    [
      only(
        "page",
        metric.description && sentence(soft(metric.description)),
        at > 0 && ruleCounts(metric),
        !isInAnswer && meansTable([finding], { most: MOST_RANKED, withParts: true }),
        agreement &&
          sentence(`Agreement with the ${against?.truth}: `, strong(agreement), ". ", soft(meaning)),
        metricPlots(finding, columns),
      ),
      checkTables(metric),
      metric.outcomes &&
        group(
          "beside",
          passCurves(finding, columns),
          group("stack", outcomeTable(metric), passAtKTable(metric, MOST_RANKED)),
        ),
      separationTable(metric),
      only("page", notesOnMetric(metric, MOST_RANKED).map(note)),
    ],
    { id: `metric-${at}`, subject: name },
  );
}

export function notesOnMetric(metric: MetricSummary, mostModels: number): string[] {
  return [...notesOnChecks(metric), ...notesOn(metric), ...notesOnPassAtK(metric, mostModels)];
}

function separationTable(metric: MetricSummary): Content {
  if (!metric.separation) return undefined;
  const { by, dimensions, models = {} } = metric.separation;
  const ratings = [["", dimensions] as const, ...Object.entries(models)].flatMap(([model, own]) =>
    Object.entries(own).map(([name, rating]) => ({ model, name, ...rating })),
  );
  const format = (value: number): string => formatScore(value, metric);
  const columnsOn = (side: "passed" | "failed"): ColumnOf<RatingSeparation>[] => [
    column(side, (rating) => rating[side].n),
    column("their mean", ({ [side]: { mean, low, high } }) => figure({ value: mean, low, high }, format)),
  ];
  return table(
    ratings,
    [
      column(`by ${by}`, ({ name }) => name),
      ratings.some(({ model }) => model) &&
        column("model", ({ model }) => model || "all models", { holds: "names" }),
      ...columnsOn("passed"),
      ...columnsOn("failed"),
      column("AUC", ({ auc }) => figure(auc, format)),
    ],
    {
      title: "Ratings of the samples that passed and of those that failed",
      isWhole: true,
      note: [...new Set(ratings.flatMap(({ auc }) => auc.reason ?? []))]
        .map((reason) => `No AUC: ${reason}`)
        .join("\n"),
    },
  );
}
