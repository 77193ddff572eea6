/** Several groups' scores, one above the other on one axis. */
import type { JSX } from "preact";
import { count } from "../../../../base/text.js";
import { formatTick } from "../../../../report/wording.js";
import type { MetricSummary } from "../../../../runs/summary.js";
import { rangeOf } from "../../../audit/points.js";
import { nearestTick, roundTicks } from "./round-ticks.js";

const STEPS = 10;
const [TALLEST, BASE] = [34, 48];
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export interface Group {
  name: string;
  /** The samples nearest to each tick. */
  counts: number[];
}

/** The scale's own points or, for a metric with no scale, round steps over its values. */
export function ticksOf({ distribution }: MetricSummary, values: number[]): number[] {
  if (distribution) return distribution.map(({ value }) => value);
  const { min, max } = rangeOf(values);
  return roundTicks(min, max, STEPS, values.every(Number.isInteger) ? 1 : 0);
}

export function countNearest(values: number[], ticks: number[]): number[] {
  const counts = ticks.map(() => 0);
  for (const value of values) (counts[nearestTick(value, ticks)] as number)++;
  return counts;
}

export function Histograms(props: {
  title: string;
  ticks: number[];
  groups: Group[];
  note?: string;
}): JSX.Element {
  const { title, ticks, groups, note } = props;
  const sizeOf = ({ counts }: Group): number => counts.reduce((total, n) => total + n, 0);
  // Heights are shares of a group, so that groups of different sizes compare.
  const largestShare = Math.max(...groups.map((group) => Math.max(...group.counts) / sizeOf(group)));
  const across = (slots: number): string => `${((100 * slots) / ticks.length).toFixed(2)}%`;
  const isLabelled = (at: number): boolean => ticks.length <= 7 || at % (ticks.length === 11 ? 5 : 2) === 0;
  return (
    <figure class="ridges">
      <h3>{title}</h3>
      {groups.map((group) => {
        const filled = [...group.counts.entries()].filter(([, n]) => n > 0);
        const words = filled.map(([at, n]) => `${n} near ${formatTick(ticks[at] as number)}`);
        return (
          <div key={group.name} class="ridge">
            <p>
              {group.name} <small>{count(sizeOf(group), "sample")}</small>
            </p>
            <svg width="100%" height={BASE + 1} role="img" aria-label={`${group.name}: ${words.join(", ")}`}>
              <line class="track" x1="0" x2="100%" y1={BASE} y2={BASE} />
              {filled.map(([at, n]) => {
                const height = Math.max(1, Math.round((TALLEST * n) / sizeOf(group) / largestShare));
                return (
                  <g key={at}>
                    <rect
                      x={across(at + 0.1)}
                      width={across(0.8)}
                      y={BASE - height}
                      height={height}
                      rx="1.5"
                    />
                    <text x={across(at + 0.5)} y={BASE - height - 3}>
                      {compact.format(n)}
                    </text>
                  </g>
                );
              })}
            </svg>
          </div>
        );
      })}
      <svg class="axis" width="100%" height="22" aria-hidden="true">
        {ticks.map(
          (tick, at) =>
            isLabelled(at) && (
              <text key={tick} x={across(at + 0.5)} y="15">
                {formatTick(tick)}
              </text>
            ),
        )}
      </svg>
      {note && <figcaption>{note}</figcaption>}
    </figure>
  );
}
