/** The figures of `probe` as text, for the terminal and the page alike. */

import { count, formatCount } from "../../../base/text.js";
import { gateLine } from "../../../report/run-wording.js";
import type { TextTable } from "../../../report/text-table.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { sum } from "../../../stats/describe.js";
import { percent, signed } from "../findings.js";
import type { Group, GroupFigures, Probed, ProbeFigures, ProbeGate, ProbeSummary } from "../summary.js";

export interface ProbeRow {
  probe: string;
  figures: ProbeFigures;
  group: Group;
  own: GroupFigures;
  /** The first row of its probe. */
  isFirst: boolean;
}

/** Right and wrong code apart, and all together where some is neither. */
export function probeRows({ probes }: Probed): ProbeRow[] {
  return Object.entries(probes).flatMap(([probe, figures]) => {
    const { all, right, wrong } = figures;
    const isWhole = (right || wrong) && (right?.n ?? 0) + (wrong?.n ?? 0) === all.n;
    const groups = (["right", "wrong", "all"] as const).filter(
      (group) => figures[group] && !(group === "all" && isWhole),
    );
    return groups.map((group, at) => ({
      probe,
      figures,
      group,
      own: figures[group] as GroupFigures,
      isFirst: at === 0,
    }));
  });
}

/** The value, and its interval apart. */
export function shiftParts(statistic: Statistic | undefined): [string, string] {
  if (!statistic || statistic.value === null) return ["–", ""];
  const { value, low, high } = statistic;
  return [
    signed(value),
    low === null || high === null || low === high ? "" : `(${signed(low)} to ${signed(high)})`,
  ];
}

export function rateParts({ value, low, high }: Statistic): [string, string] {
  const interval =
    low === null || low === high ? "" : `(${percent({ value: low })} to ${percent({ value: high })})`;
  return [percent({ value }), interval];
}

export function describeNoise({ noise }: GroupFigures): string {
  return `${shiftParts(noise.shift)[0]}, ${percent(noise.flip_rate)}`;
}

export function describeVerdict({ verdict, p_holm }: ProbeFigures): [string, string] {
  const words = { biased: "biased", not_shown: "not shown", too_few: "too few" }[verdict];
  if (p_holm === null || verdict === "too_few") return [words, ""];
  return [words, p_holm < 0.001 ? "p < 0.001" : `p = ${Number(p_holm.toPrecision(2))}`];
}

export function titleOf(name: string, { scale, threshold }: Probed): string {
  const facts = [
    scale && `${scale.min} to ${scale.max}`,
    typeof threshold === "number" && `a pass is ${Number(threshold.toPrecision(4))} or more`,
  ];
  return threshold === undefined
    ? `${name} (the rate at which the probed answer is picked)`
    : `${name} (${facts.filter(Boolean).join("; ")})`;
}

export function accuracyTable({ probes, mean }: Probed): TextTable {
  const points = ({ value, low, high }: Statistic): string => {
    const [centre, from, to] = [value, low, high].map((share) => Math.round(100 * (share ?? 0)));
    return low === null || low === high ? `${centre}` : `${centre} (${from} to ${to})`;
  };
  return {
    title: `Accuracy with each probe on one answer; ${percent({ value: mean })} with none`,
    head: ["probe", "on the right answer", "on the wrong answer", "gap, in points"],
    rows: Object.entries(probes).flatMap(([probe, { accuracy }]) =>
      accuracy
        ? [
            [
              probe,
              rateParts(accuracy.on_right).join(" ").trim(),
              rateParts(accuracy.on_wrong).join(" ").trim(),
              points(accuracy.gap),
            ],
          ]
        : [],
    ),
  };
}

export function editsTable({ edits }: ProbeSummary): TextTable {
  return {
    title: "Each probe",
    head: ["Probe", "Meaning", "Made", "Checked by tests", "Dropped by tests", "Not possible"],
    rows: Object.entries(edits).map(([probe, { description, made, checked, skipped }]) => {
      const { changed_outcome: dropped = 0, per_task: _limit, ...impossible } = skipped;
      return [probe, description, ...[made, checked, dropped, sum(Object.values(impossible))].map(String)];
    }),
  };
}

export function describeProbed({ input, samples, tasks, truth, edits }: ProbeSummary): string {
  const all = Object.values(edits);
  const [made, checked] = [sum(all.map((each) => each.made)), sum(all.map((each) => each.checked))];
  const known =
    truth.right + truth.wrong > 0 ? `, with ${truth.right} right and ${truth.wrong} wrong answers` : "";
  return `${count(samples, input === "pairs" ? "pair" : "sample")} of ${count(tasks, "task")}${known}. ${count(made, "edit")}, ${formatCount(checked)} of them checked by tests.`;
}

export function describeProbeGate({ checks }: ProbeGate): string[] {
  return checks.map(({ metric, passed, reason }) => gateLine(passed, `${metric}: ${reason}`));
}
