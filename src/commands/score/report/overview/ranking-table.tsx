import type { JSX } from "preact";
import { count, formatCount } from "../../../../base/text.js";
import { formatInterval, formatScore, formatTick, partsOf, scaleOf } from "../../../../report/wording.js";
import type { Scale } from "../../../../runs/scorer.js";
import type { Stats } from "../../../../runs/tally.js";
import type { Finding } from "./findings.js";
import { roundTicks } from "./round-ticks.js";
import type { Standing } from "./standings.js";

/** The first `most` models, best first, and the mean of all. `withParts` adds the metric's dimensions and judges. */
export function RankingTable(props: { finding: Finding; most: number; withParts?: boolean }): JSX.Element {
  const { name, metric, standings } = props.finding;
  const shown = standings.slice(0, props.most);
  const models = Object.keys(metric.models).length;
  const axis = metric.scale ?? axisFor([metric, ...shown.map(({ stats }) => stats)]);
  const row = (label: JSX.Element | string, stats: Stats, kind?: "part", isPlotted = true): JSX.Element => (
    <tr class={kind}>
      <th scope="row">{label}</th>
      <td>{formatCount(stats.n)}</td>
      <td class={stats.unscored > 0 ? "warn" : undefined}>{formatCount(stats.unscored)}</td>
      <td>
        <b>{formatScore(stats.mean, metric)}</b>
      </td>
      <td>{formatInterval(stats, metric)}</td>
      <td class="plot">{isPlotted && <Interval stats={stats} axis={axis} />}</td>
    </tr>
  );
  const isUnsure = shown.some(({ places }) => places && places[0] !== places[1]);
  return (
    <>
      <table class="ranked" aria-label={`Models by ${name} ${scaleOf(metric)}`}>
        <thead>
          <tr>
            <th>{models > 1 ? "Place and model" : "Model"}</th>
            <th>n</th>
            <th>Unscored</th>
            <th>Mean</th>
            <th>95% interval</th>
            <th class="plot">
              <span class="ends">
                <span>{formatTick(axis.min)}</span>
                <span>{formatTick((axis.min + axis.max) / 2)}</span>
                <span>{formatTick(axis.max)}</span>
              </span>
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map((each) => row(models > 1 ? <Placed {...each} /> : each.model, each.stats))}
          {models > 1 && row("All models", metric, "part")}
          {/* A dimension may have a scale of its own. */}
          {props.withParts &&
            partsOf(metric).map(([part, stats]) =>
              row(part, stats, "part", !Object.hasOwn(metric.dimensions ?? {}, part)),
            )}
        </tbody>
      </table>
      <p class="note">
        {models > 1 && "Places compare each two models on the tasks that they share. "}
        {models > 1 && metric.unscored > 0 && "The order counts unscored samples as the lowest score. "}
        {isUnsure &&
          `Where a place is a range, the order is within noise${metric.unscored > 0 ? ", or unscored samples could change it" : ""}. `}
        {models > shown.length &&
          `Not shown: ${count(models - shown.length, "more model")}. See ${props.withParts ? "summary.json" : "below"}.`}
      </p>
    </>
  );
}

function Placed({ model, places }: Standing): JSX.Element {
  return (
    <span class="placed">
      <span class="place">{places ? [...new Set(places)].join("–") : "–"}</span> <span>{model}</span>
    </span>
  );
}

function axisFor(all: Stats[]): Scale {
  const values = all.flatMap(({ low, mean, high }) => [low, mean, high]).filter((value) => value !== null);
  const ticks = roundTicks(Math.min(...values), Math.max(...values), 4);
  const only = values[0] ?? 0;
  return { min: ticks[0] ?? only - 1, max: ticks.at(-1) ?? only + 1 };
}

/** The cells beside it say the same in figures. */
function Interval({ stats: { low, mean, high }, axis }: { stats: Stats; axis: Scale }): JSX.Element | null {
  if (mean === null) return null;
  const x = (value: number): string => {
    const share = (value - axis.min) / (axis.max - axis.min);
    return `${(100 * Math.min(1, Math.max(0, share))).toFixed(1)}%`;
  };
  return (
    <svg width="100%" height="16" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="8" y2="8" />
      {["0%", "50%", "100%"].map((tick) => (
        <line key={tick} class="track" x1={tick} x2={tick} y1="3" y2="13" />
      ))}
      <line class="range" x1={x(low ?? mean)} x2={x(high ?? mean)} y1="8" y2="8" />
      <circle cx={x(mean)} cy="8" r="4.5" />
    </svg>
  );
}
