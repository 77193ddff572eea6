import type { JSX } from "preact";
import { groupBy } from "../../../../base/group-by.js";
import { formatTick } from "../../../../report/wording.js";
import { distinct } from "../../../../stats/cross-table.js";
import { CalibrationPlot } from "../../../audit/report/plots.js";
import type { AgainstLabels } from "./against-labels.js";
import type { Finding } from "./findings.js";
import { countNearest, type Group, Histograms, ticksOf } from "./histograms.js";
import { nearestTick, roundTicks } from "./round-ticks.js";
import { type ScoreColumns, valuesAt } from "./score-columns.js";

const MOST_GROUPS = 6;

export function MetricPlots({ finding, columns }: { finding: Finding; columns: ScoreColumns }): JSX.Element {
  const { name, metric, standings, against } = finding;
  const values = columns.metrics.get(name)?.values ?? [];
  const valuesOf = (model?: string): number[] => valuesAt(values, columns.rowsOf(values, model));
  const ticks = ticksOf(metric, valuesOf());
  const scored = standings.filter(({ stats }) => stats.n > 0);
  const byModel = (): Group[] =>
    scored
      .slice(0, MOST_GROUPS)
      .map(({ model, stats }) => ({
        name: model,
        counts: stats.distribution?.map(({ count }) => count) ?? countNearest(valuesOf(model), ticks),
      }))
      .filter(({ counts }) => counts.some(Boolean));
  return (
    <div class="plots">
      {/* Of passes and failures, the mean says it all. */}
      {!metric.outcomes && ticks.length > 2 && scored.length > 0 && (
        <Histograms
          title={scored.length > 1 ? "Scores by model" : "Scores"}
          ticks={ticks}
          groups={byModel()}
          note={scored.length > MOST_GROUPS ? `These are the first ${MOST_GROUPS} models.` : undefined}
        />
      )}
      {against && ticks.length > 1 && (
        <Histograms
          title={against.truth === "tests" ? "Scores by test result" : "Scores by label"}
          ticks={ticks}
          groups={byLabel(against, ticks)}
          note="The less these overlap, the better the score tells them apart."
        />
      )}
      {against?.calibration && <CalibrationPlot {...against.calibration} />}
    </div>
  );
}

/** Highest label first. Labels with many values are rounded. */
function byLabel({ points: { scores, labels } }: AgainstLabels, ticks: number[]): Group[] {
  const levels = distinct(labels);
  const [min, max] = [levels[0], levels.at(-1)] as [number, number];
  const rounds = levels.length > MOST_GROUPS ? roundTicks(min, max, MOST_GROUPS - 1) : [];
  const rounded = (label: number): number => rounds[nearestTick(label, rounds)] ?? label;
  const nameOf = (label: number): string => {
    if (levels.length === 2 && min === 0 && max === 1) return label ? "Pass" : "Fail";
    return `Label ${rounds.length > 0 ? "near " : ""}${formatTick(label)}`;
  };
  return [...groupBy(labels.keys(), (row) => rounded(labels[row] as number))]
    .sort(([a], [b]) => b - a)
    .map(([label, rows]) => ({ name: nameOf(label), counts: countNearest(valuesAt(scores, rows), ticks) }));
}
