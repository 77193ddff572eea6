/** Plots as SVG. */
import type { JSX } from "preact";
import { count } from "../../base/text.js";
import { sum } from "../../stats/describe.js";
import { formatTick } from "../figures.js";
import type { Chart, Histograms, IntervalPlot, Point } from "../plots.js";
import { classes, PageText } from "./text.js";

const CHART = { left: 44, width: 244, top: 12, height: 200 };
const BARS = { tallest: 34, base: 48 };
/** A shape for each of `MOST_CURVES`, so that colour is not needed to tell them apart. */
const MARKS = [
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "m-4-4h8v8h-8z",
  "m0-5l5 9h-10z",
  "m0-5l5 5l-5 5l-5-5z",
  "m0 5l5-9h-10z",
  "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
];
const COMPACT = { notation: "compact", maximumSignificantDigits: 3 } as const;

/** The cells beside it say the same in figures, so screen readers skip it. */
export function IntervalLine({
  value,
  low,
  high,
  axis,
  isChange,
  noise,
  isBad,
}: IntervalPlot): JSX.Element | null {
  if (value === null) return null;
  const x = (place: number | null): string => {
    const share = ((place ?? value) - axis.min) / (axis.max - axis.min);
    return `${(100 * Math.min(1, Math.max(0, share))).toFixed(1)}%`;
  };
  return (
    <svg width="100%" height="16" class={classes(isBad && "worse")} aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="8" y2="8" />
      {["0%", "50%", "100%"].map((tick) => (
        <line key={tick} class="track" x1={tick} x2={tick} y1="3" y2="13" />
      ))}
      {noise && noise.low !== null && (
        <line class="noise" x1={x(noise.low)} x2={x(noise.high)} y1="8" y2="8" />
      )}
      {isChange && <line class="ideal" x1={x(0)} x2={x(0)} y1="-6" y2="22" />}
      <line class="range" x1={x(low)} x2={x(high)} y1="8" y2="8" />
      <circle cx={x(value)} cy="8" r="4.5" />
    </svg>
  );
}

export function ChartFigure({ title, axis, ticks, curves = [], dots, note }: Chart): JSX.Element {
  const across = (x: number): number => Math.round(CHART.left + CHART.width * x);
  const up = (y: number): number => Math.round(CHART.top + CHART.height * (1 - y));
  const place = ({ x, y }: Point): string => `${across(x)} ${up(y)}`;
  const ofCurves = curves.map(
    ({ name, points }) => `${name}: ${points.map(({ label }) => label).join(", ")}`,
  );
  const words = [...ofCurves, ...(dots ?? []).map(({ label }) => label)];
  return (
    <figure>
      <h3>{title}</h3>
      <svg class="chart" viewBox={`0 0 304 ${axis ? 256 : 240}`} role="img" aria-label={words.join("; ")}>
        {[0, 0.25, 0.5, 0.75, 1].map((share) => (
          <g key={share}>
            <line class="track" x1={across(0)} x2={across(1)} y1={up(share)} y2={up(share)} />
            <text x="18" y={up(share) + 4}>{`${100 * share}%`}</text>
          </g>
        ))}
        {ticks.map(({ x, label }) => (
          <text key={x} x={across(x)} y={up(0) + 20}>
            {label}
          </text>
        ))}
        <text x={across(0.5)} y={up(0) + 38}>
          {axis}
        </text>
        {curves.map(({ name, points }, at) => (
          <g key={name} class={`series series${at}`}>
            <title>{ofCurves[at]}</title>
            <polyline points={points.map(place).join(" ")} />
            <path d={points.map((point) => `M${place(point)}${MARKS[at]}`).join("")} />
          </g>
        ))}
        {dots && <line class="ideal" x1={across(0)} y1={up(0)} x2={across(1)} y2={up(1)} />}
        {dots?.map(({ x, y, size = 0, label }) => (
          <circle key={x} cx={across(x)} cy={up(y)} r={(3 + 7 * Math.sqrt(size)).toFixed(1)}>
            <title>{label}</title>
          </circle>
        ))}
      </svg>
      <figcaption class="legend">
        {curves.map(({ name }, at) => (
          <span key={name}>
            <svg width="12" height="12" class={`series series${at}`} aria-hidden="true">
              <path d={`M6 6${MARKS[at]}`} />
            </svg>
            {name}
          </span>
        ))}
        <PageText text={note} />
      </figcaption>
    </figure>
  );
}

export function HistogramsFigure({ title, ticks, groups, note }: Histograms): JSX.Element {
  // Heights are shares of a group, so that groups of different sizes compare.
  const largestShare = Math.max(...groups.map(({ counts }) => Math.max(...counts) / sum(counts)));
  const across = (slots: number): string => `${((100 * slots) / ticks.length).toFixed(2)}%`;
  const isLabelled = (at: number): boolean => ticks.length <= 7 || at % (ticks.length === 11 ? 5 : 2) === 0;
  const bar = (at: number, n: number, size: number): JSX.Element => {
    const height = Math.max(1, Math.round((BARS.tallest * n) / size / largestShare));
    return (
      <g>
        <rect x={across(at + 0.1)} width={across(0.8)} y={BARS.base - height} height={height} rx="1.5" />
        <text x={across(at + 0.5)} y={BARS.base - height - 3}>
          {n < 1000 ? n : n.toLocaleString("en-US", COMPACT)}
        </text>
      </g>
    );
  };
  return (
    <figure class="ridges">
      <h3>{title}</h3>
      {groups.map(({ name, counts }) => {
        const filled = [...counts.entries()].filter(([, n]) => n > 0);
        const words = filled.map(([at, n]) => `${n} near ${formatTick(ticks[at] as number)}`);
        return (
          <div key={name} class="ridge">
            <p>
              {name} <small>{count(sum(counts), "sample")}</small>
            </p>
            <svg width="100%" height={BARS.base + 1} role="img" aria-label={`${name}: ${words.join(", ")}`}>
              <line class="track" x1="0" x2="100%" y1={BARS.base} y2={BARS.base} />
              {filled.map(([at, n]) => bar(at, n, sum(counts)))}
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
      {note && (
        <figcaption>
          <PageText text={note} />
        </figcaption>
      )}
    </figure>
  );
}
