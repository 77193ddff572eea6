/** The tables and sentences about checks of instructions, which the terminal and the page share. */
import { count, formatCount } from "../../../base/text.js";
import { RATES } from "../../../records/check.js";
import { rankedModels } from "../../../report/wording.js";
import type { Bounded, CheckCounts, CheckStats, Miscounts, RateStats } from "../../../runs/check-stats.js";
import type { MetricSummary } from "../../../runs/summary.js";
import type { Stats } from "../../../runs/tally.js";
import type { Estimate } from "../../../stats/clustered-mean.js";

/** A value, and what stands small beside or under it. */
type Figure = [value: string, ...remarks: string[]];

export interface CheckTable {
  title: string;
  head: string[];
  rows: [label: string, ...figures: Figure[]][];
}

function hasChecks<T extends Stats>(stats: T): stats is T & CheckStats {
  return stats.checks !== undefined;
}

export function checkTables(metric: MetricSummary, mostModels: number): CheckTable[] {
  if (!hasChecks(metric)) return [];
  const models = rankedModels(metric).flatMap(([model, stats]) =>
    hasChecks(stats) ? [[model, stats] as const] : [],
  );
  const slices = Object.entries({ language: metric.by_language, difficulty: metric.by_difficulty })
    .map(([kind, groups]) =>
      Object.entries(groups).map(([name, stats]) => [`${kind}: ${name}`, stats] as const),
    )
    .filter(({ length }) => length > 1);
  const types = Object.entries(metric.by_type);
  const tables: CheckTable[] = [
    {
      title: "Rates, with 95% intervals",
      head: ["", "n", ...RATES.map((name) => name.toUpperCase()), "by syntax"],
      rows: [
        ...models.slice(0, mostModels),
        ...(models.length > 1 ? [["all models", metric] as const] : []),
        ...slices.flat(),
      ].map(([label, stats]: readonly [string, RateStats]) => [
        label,
        [String(stats.n)],
        ...RATES.map((name) => bounded(stats[name])),
        syntaxShare(stats.checks),
      ]),
    },
  ];
  if (types.length > 1 && metric.n > 1)
    tables.push({
      title: "Checks by type of instruction",
      head: ["type", "decided", "open", "followed", "by syntax"],
      rows: types.map(([type, stats]) => [
        type,
        [String(stats.n)],
        [String(stats.checks.open)],
        bounded(stats),
        syntaxShare(stats.checks),
      ]),
    });
  if (metric.judge_audit) tables.push(auditTable(metric.judge_audit));
  return tables;
}

function auditTable({ by_rule, ...all }: NonNullable<CheckStats["judge_audit"]>): CheckTable {
  const worstFirst = Object.entries(by_rule).sort(([, a], [, b]) => (b.mean ?? 0) - (a.mean ?? 0));
  return {
    title: "The judge against the syntax tree",
    head: ["rule", "checks", "judge wrong", "wrongly passed", "wrongly failed"],
    rows: [["all rules", all] as const, ...worstFirst].map(([rule, stats]: readonly [string, Miscounts]) => [
      rule,
      [String(stats.n)],
      estimated(stats),
      [String(stats.wrongly_passed)],
      [String(stats.wrongly_failed)],
    ]),
  };
}

function estimated({ mean, low, high }: Estimate): Figure {
  const value = mean?.toFixed(3) ?? "–";
  return low === null || high === null ? [value] : [value, `${low.toFixed(2)} to ${high.toFixed(2)}`];
}

function bounded(rate: Bounded): Figure {
  const { least, most } = rate;
  return least === most ? estimated(rate) : [...estimated(rate), `[${least.toFixed(2)}, ${most.toFixed(2)}]`];
}

function syntaxShare({ syntax_share }: CheckCounts): Figure {
  return [`${(100 * syntax_share).toFixed(1)}%`];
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
