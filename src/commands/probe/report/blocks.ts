import { count, formatCount } from "../../../base/text.js";
import { type Block, list, only, section, sentence, withLead } from "../../../report/blocks.js";
import { runReport } from "../../../report/run.js";
import { gateLine } from "../../../report/run-wording.js";
import { sum } from "../../../stats/describe.js";
import { listSubjects } from "../measures/findings.js";
import type { Probed, ProbeSummary } from "../summary.js";
import { accuracyTable, editsTable, shiftTable } from "./tables.js";

/** A page has `table` after the figures. */
export function probeReport(summary: ProbeSummary, table?: Block): Block[] {
  const { gate, status, metrics } = summary;
  const about = describeProbed(summary);
  return runReport(summary, {
    title: "Assize probe",
    about,
    gate: gate?.checks.map(({ metric, passed, reason }) => gateLine(passed, `${metric}: ${reason}`)),
    body: [
      only("terminal", sentence(status === "dry_run" && "Dry run: ", `${about}.`)),
      withLead(
        section("What moves it?", [list(summary.findings, { hasLead: true })]),
        listSubjects(metrics).map(([name, probed]) => {
          const subject = describeSubject(name, probed);
          return section(subject, [shiftTable(probed), accuracyTable(probed)], { subject });
        }),
      ),
    ],
    appendix: [table, section("The edits", [editsTable(summary)])],
    method: "Intervals are at 95%, from draws of whole tasks. Each p is corrected by Holm's method.",
  });
}

function describeProbed({ input, samples, tasks, truth, edits }: ProbeSummary): string {
  const all = Object.values(edits);
  const [made, checked] = [sum(all.map((each) => each.made)), sum(all.map((each) => each.checked))];
  const known =
    truth.right + truth.wrong > 0 ? `, with ${truth.right} right and ${truth.wrong} wrong answers` : "";
  return `${count(samples, input === "pairs" ? "pair" : "sample")} of ${count(tasks, "task")}${known}. ${count(made, "edit")}, ${formatCount(checked)} of them checked by tests`;
}

function describeSubject(name: string, { scale, threshold }: Probed): string {
  const facts = [
    scale && `${scale.min} to ${scale.max}`,
    typeof threshold === "number" && `a pass is ${Number(threshold.toPrecision(4))} or more`,
  ];
  return threshold === undefined
    ? `${name} (the rate at which the probed answer is picked)`
    : `${name} (${facts.filter(Boolean).join("; ")})`;
}
