/** pass@k against k, for each model with several samples of every task. */
import type { JSX } from "preact";
import { groupBy } from "../../../../base/group-by.js";
import { mean, sum } from "../../../../stats/describe.js";
import { passAtK } from "../../../../stats/ranking.js";
import type { Finding } from "./findings.js";
import { type ScoreColumns, valuesAt } from "./score-columns.js";

const SIZES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000];
const [LEFT, WIDTH, TOP, HEIGHT] = [44, 244, 12, 200];
/** A shape for each curve, so that colour is not needed to tell them apart. */
const MARKS = [
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "m-4-4h8v8h-8z",
  "m0-5l5 9h-10z",
  "m0-5l5 5l-5 5l-5-5z",
  "m0 5l5-9h-10z",
  "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
];

interface Curve {
  model: string;
  points: { k: number; chance: number }[];
}

export function passCurves({ name, metric, standings }: Finding, columns: ScoreColumns): Curve[] {
  if (!metric.outcomes) return [];
  const passes = columns.metrics.get(name)?.passes ?? [];
  const curves = standings.map(({ model }) => {
    const byTask = groupBy(columns.rowsOf(passes, model), (row) => columns.tasks[row] as number);
    const tasks = [...byTask.values()].map((rows) => ({
      n: rows.length,
      passing: sum(valuesAt(passes, rows)),
    }));
    const fewest = tasks.reduce((least, { n }) => Math.min(least, n), tasks[0]?.n ?? 0);
    const points = [...SIZES.filter((k) => k < fewest), fewest].map((k) => ({
      k,
      chance: mean(tasks.map(({ n, passing }) => passAtK(n, passing, k) as number)),
    }));
    return { model, points };
  });
  return curves.filter(({ points }) => points.length > 1);
}

export function PassCurves({ curves }: { curves: Curve[] }): JSX.Element | null {
  if (curves.length === 0) return null;
  const shown = curves.slice(0, MARKS.length);
  const longest = shown.reduce((a, b) => ((b.points.at(-1)?.k ?? 0) > (a.points.at(-1)?.k ?? 0) ? b : a));
  const largest = longest.points.at(-1)?.k as number;
  const x = (k: number): number => Math.round(LEFT + (WIDTH * Math.log(k)) / Math.log(largest));
  const y = (chance: number): number => Math.round(TOP + HEIGHT * (1 - chance));
  const ticks = longest.points.map(({ k }) => k).filter((k) => k === largest || x(largest) - x(k) > 24);
  const words = shown.map(
    ({ model, points }) =>
      `${model}: ${points.map(({ k, chance }) => `pass@${k} ${chance.toFixed(3)}`).join(", ")}`,
  );
  return (
    <figure>
      <h3>The chance that one of k samples passes</h3>
      <svg class="chart" viewBox="0 0 304 256" role="img" aria-label={words.join("; ")}>
        {[0, 0.25, 0.5, 0.75, 1].map((tick) => (
          <g key={tick}>
            <line class="track" x1={LEFT} x2={LEFT + WIDTH} y1={y(tick)} y2={y(tick)} />
            <text x="18" y={y(tick) + 4}>{`${100 * tick}%`}</text>
          </g>
        ))}
        {ticks.map((k) => (
          <text key={k} x={x(k)} y={y(0) + 20}>
            {k}
          </text>
        ))}
        <text x={LEFT + WIDTH / 2} y={y(0) + 38}>
          k, on a log scale
        </text>
        {shown.map(({ model, points }, at) => (
          <g key={model} class={`series series${at}`}>
            <title>{words[at]}</title>
            <polyline points={points.map(({ k, chance }) => `${x(k)},${y(chance)}`).join(" ")} />
            <path d={points.map(({ k, chance }) => `M${x(k)} ${y(chance)}${MARKS[at]}`).join("")} />
          </g>
        ))}
      </svg>
      <figcaption class="legend">
        {shown.map(({ model }, at) => (
          <span key={model}>
            <svg width="12" height="12" class={`series series${at}`} aria-hidden="true">
              <path d={`M6 6${MARKS[at]}`} />
            </svg>
            {model}
          </span>
        ))}
        {curves.length > shown.length && `These are the first ${shown.length} of ${curves.length} models.`}
      </figcaption>
    </figure>
  );
}
