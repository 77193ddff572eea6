import { formatStatistic, type TextTable } from "../../../report/text-table.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import type { EffortFigures, ScoreAudit } from "../summary.js";

export function effortTables({ effort }: ScoreAudit): TextTable[] {
  if (!effort) return [];
  const makers = Object.entries(effort.made_by ?? {}).sort(([a], [b]) => b.localeCompare(a));
  const apart = makers.length > 1 ? makers : [];
  const groups = [effort, ...apart.map(([, figures]) => figures)];
  const row = (name: string, pick: (figures: EffortFigures) => Statistic): string[] => [
    name,
    ...groups.map((figures) => formatStatistic(pick(figures))),
  ];
  const reasons = new Set(
    groups.flatMap(({ mcc }) => Object.values(mcc).flatMap(({ reason }) => reason ?? [])),
  );
  return [
    {
      title: "On the effort scale",
      head: ["AXIOM's statistics", "All", ...apart.map(([maker]) => `From ${maker} rules`)],
      rows: [
        ["n", ...groups.map(({ n }) => String(n))],
        row("Alpha, ordinal", ({ alpha }) => alpha.ordinal),
        row("Alpha, interval", ({ alpha }) => alpha.interval),
        row("Kendall tau-b", ({ kendall }) => kendall),
        row("Spearman", ({ spearman }) => spearman),
        row("ICC(2,1)", ({ icc }) => icc),
        row("Judge less label", ({ bias }) => bias),
        row("MCC, works: 3-5 against 0-2", ({ mcc }) => mcc.works),
        row("MCC, flawless: 5 against 3-4", ({ mcc }) => mcc.flawless),
        row("MCC, small effort: 2, 4 against 1, 3", ({ mcc }) => mcc.small_effort),
      ],
      note: reasons.size > 0 ? `Where an MCC is undefined: ${[...reasons].join(" ")}` : undefined,
    },
  ];
}
