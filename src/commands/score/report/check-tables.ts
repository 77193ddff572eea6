/** The tables and sentences about checks of instructions. */
import { count, formatCount } from "../../../base/text.js";
import { RATES } from "../../../records/check.js";
import type { Content } from "../../../report/blocks.js";
import { figure, formatPercent } from "../../../report/figures.js";
import { column, type RowStyle, type Table, table } from "../../../report/table.js";
import { remark, type Text } from "../../../report/text.js";
import type { Bounded, CheckStats, RateStats } from "../../../runs/check-stats.js";
import { MOST_RANKED } from "../../../runs/ranking.js";
import type { MetricSummary } from "../../../runs/summary.js";
import type { Stats } from "../../../runs/tally.js";
import type { Estimate } from "../../../stats/clustered-mean.js";
import { rankedModels, styleByPlace } from "./wording.js";

function hasChecks<T extends Stats>(stats: T): stats is T & CheckStats {
  return stats.checks !== undefined;
}

export function checkTables(metric: MetricSummary): Content {
  if (!hasChecks(metric)) return undefined;
  const types = Object.entries(metric.by_type);
  return [
    rateTable(metric),
    table(
      types.length > 1 && metric.n > 1 && !metric.by_rule ? types : [],
      [
        column("type", ([type]) => type),
        column("decided", ([, { n }]) => n),
        column("open", ([, { checks }]) => checks.open),
        column("followed", ([, stats]) => bounded(stats)),
        column("by syntax", ([, { checks }]) => formatPercent(checks.syntax_share)),
      ],
      { title: "Checks by type of instruction" },
    ),
    metric.judge_audit && auditTable(metric.judge_audit),
  ];
}

function rateTable(metric: MetricSummary & CheckStats): Table {
  type Row = [label: string, stats: RateStats, style?: RowStyle];
  const models = rankedModels(metric).flatMap(([model, stats], place): Row[] =>
    hasChecks(stats) ? [[model, stats, styleByPlace(place)]] : [],
  );
  const slices = Object.entries({ language: metric.by_language, difficulty: metric.by_difficulty })
    .map(([kind, groups]) => Object.entries(groups).map(([name, stats]): Row => [`${kind}: ${name}`, stats]))
    .filter(({ length }) => length > 1);
  const total: Row[] = models.length > 1 ? [["all models", metric, { role: "total" }]] : [];
  return table(
    [...models.slice(0, MOST_RANKED), ...total, ...slices.flat()],
    [
      column("", ([label]) => label),
      column("n", ([, { n }]) => n),
      ...RATES.map((name) => column<Row>(name.toUpperCase(), ([, stats]) => bounded(stats[name]))),
      column("by syntax", ([, { checks }]) => formatPercent(checks.syntax_share)),
    ],
    {
      title: metric.ssr.low === null ? "Rates" : "Rates, with 95% intervals",
      isWhole: true,
      styleRow: ([, , style = {}]) => style,
    },
  );
}

function auditTable({ by_rule, ...all }: NonNullable<CheckStats["judge_audit"]>): Table {
  const worstFirst = Object.entries(by_rule).sort(([, a], [, b]) => (b.mean ?? 0) - (a.mean ?? 0));
  return table(
    [["all rules", all] as const, ...worstFirst],
    [
      column("rule", ([rule]) => rule),
      column("checks", ([, { n }]) => n),
      column("judge wrong", ([, stats]) => estimated(stats)),
      column("wrongly passed", ([, stats]) => stats.wrongly_passed),
      column("wrongly failed", ([, stats]) => stats.wrongly_failed),
    ],
    { title: "The judge against the syntax tree" },
  );
}

function estimated({ mean, low, high }: Estimate): Text {
  return figure({ value: mean, low, high });
}

function bounded(rate: Bounded): Text {
  const { least, most } = rate;
  return [estimated(rate), least !== most && remark(`[${least.toFixed(2)}, ${most.toFixed(2)}]`)];
}

export function notesOnChecks(metric: MetricSummary): string[] {
  if (!hasChecks(metric)) return [];
  const { checks, conflicting_tasks: conflicting } = metric;
  const [syntax, judge, open] = [checks.syntax, checks.judge, checks.open].map((n) => formatCount(n));
  return [
    "CSR: every instruction is followed. SSR: the share followed. RSR: the share followed along with their prerequisites. CCSR: the longest run followed, as a share.",
    `Of ${count(checks.total, "check")}, syntax decided ${syntax} and the judge ${judge}.`,
    checks.open > 0 &&
      `${open} ${checks.open === 1 ? "is" : "are"} open and left out of the rates. [Brackets] give a rate with all of those failed, and with all passed.`,
    conflicting > 0 &&
      `${count(conflicting, "task")} ${conflicting === 1 ? "has" : "have"} instructions that contradict each other, so that no answer can follow them all.`,
  ].filter((note) => typeof note === "string");
}
