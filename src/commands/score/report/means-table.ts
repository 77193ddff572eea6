import { count, formatCount } from "../../../base/text.js";
import { formatScore, formatTick, NO_VALUE } from "../../../report/figures.js";
import { column, intervalColumn, type RowStyle, type Table, table } from "../../../report/table.js";
import { chip, named, strong, type Text, toned } from "../../../report/text.js";
import type { Scale } from "../../../runs/scorer.js";
import type { Stats } from "../../../runs/tally.js";
import type { Finding } from "./overview/findings.js";
import { roundTicks } from "./overview/round-ticks.js";
import { listStandings, type Standing } from "./overview/standings.js";
import { describeScale, formatScoreInterval, listParts } from "./wording.js";

type Metric = Pick<Finding, "name" | "metric">;

interface Row extends Metric, RowStyle {
  label: Text;
  stats: Stats;
  /** A dimension may have a scale of its own, so it has no place on the axis. */
  isDimension?: boolean;
}

interface Options {
  /** Of each metric's models. */
  most: number;
  /** Adds each metric's dimensions and judges. */
  withParts?: boolean;
  /** Where the models past `most` are. */
  rest?: string;
}

/** The best models first, and then the mean of all. Only the terminal sets several metrics in one table. */
export function meansTable(metrics: Metric[], options: Options): Table {
  const { most, rest = "summary.json" } = options;
  const rows = metrics.flatMap((each) => meanRows(each, options));
  const { scale, unscored = 0, models = {}, ranking } = metrics[0]?.metric ?? {};
  const axis = scale ?? axisFor(rows.filter(({ role }) => role !== "part").map(({ stats }) => stats));
  const size = Object.keys(models).length;
  const isUnsure = ranking?.models.slice(0, most).some(({ places }) => places && places[0] !== places[1]);
  const onPlaces = [
    "Places compare each two models on the tasks that they share.",
    unscored > 0 && "The order counts unscored samples as the lowest score.",
    isUnsure &&
      `Where a place is a range, the order is within noise${unscored > 0 ? ", or unscored samples could change it" : ""}.`,
  ];
  return table(
    rows,
    [
      column("metric", ({ name, metric }) => (metric.scale ? `${name} (${describeScale(metric)})` : name), {
        only: "terminal",
        isGrouped: true,
      }),
      column("model", ({ label }) => label, { holds: "names" }),
      column("n", ({ stats }) => stats.n),
      column("unscored", ({ stats: { unscored } }) =>
        unscored > 0 ? toned(formatCount(unscored), "warn") : 0,
      ),
      column("mean", ({ stats, metric }) => strong(formatScore(stats.mean, metric))),
      intervalColumn(({ stats, metric }) => formatScoreInterval(stats, metric)),
      column(
        [axis.min, (axis.min + axis.max) / 2, axis.max].map(formatTick),
        ({ stats: { mean, low, high }, isDimension }) =>
          !isDimension && { plot: { value: mean, low, high, axis } },
        { holds: "plots" },
      ),
    ],
    {
      styleRow: ({ role }) => ({ role }),
      isWhole: true,
      note: size > 1 && [
        { text: `${onPlaces.filter(Boolean).join(" ")} `, only: "page" },
        size > most && `Not shown: ${count(size - most, "more model")}. See ${rest}.`,
      ],
    },
  );
}

function meanRows({ name, metric }: Metric, { most, withParts }: Options): Row[] {
  const hasSeveral = Object.keys(metric.models).length > 1;
  const place = ({ places }: Standing): Text => [
    { ...chip(places ? [...new Set(places)].join("–") : NO_VALUE), only: "page" },
    { text: " ", only: "page" },
  ];
  const rows: Omit<Row, keyof Metric>[] = listStandings(metric)
    .slice(0, most)
    .map((standing) => ({
      label: [hasSeveral && place(standing), named(standing.model)],
      stats: standing.stats,
    }));
  if (hasSeveral) rows.push({ label: "all models", stats: metric, role: "total" });
  for (const [part, stats] of withParts ? listParts(metric) : [])
    rows.push({
      label: named(part),
      stats,
      role: "part",
      isDimension: Object.hasOwn(metric.dimensions ?? {}, part),
    });
  return rows.map((row) => ({ ...row, name, metric }));
}

function axisFor(all: Stats[]): Scale {
  const values = all.flatMap(({ low, mean, high }) => [low, mean, high]).filter((value) => value !== null);
  const ticks = roundTicks(Math.min(...values), Math.max(...values), 4);
  const only = values[0] ?? 0;
  return { min: ticks[0] ?? only - 1, max: ticks.at(-1) ?? only + 1 };
}
