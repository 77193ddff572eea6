/** The report of `score`, and of `rank`, `test` and `pairs`, which build on it. */
import { groupBy } from "../../../base/group-by.js";
import { count, shorten } from "../../../base/text.js";
import {
  type Block,
  type Content,
  list,
  note,
  only,
  section,
  sentence,
  withLead,
} from "../../../report/blocks.js";
import { runReport } from "../../../report/run.js";
import { describeSize } from "../../../report/run-wording.js";
import { column, table } from "../../../report/table.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { PairsSummary, Summary } from "../../../runs/summary.js";
import { diffSection } from "../../diff/report/section.js";
import { meansTable } from "./means-table.js";
import { metricSection, notesOnMetric } from "./metric-section.js";
import { answerSection } from "./overview/answer-section.js";
import { type Finding, findingsOfRun } from "./overview/findings.js";
import { ScoreColumns } from "./overview/score-columns.js";
import { describeStandings } from "./overview/standings.js";
import { picksSection } from "./picks.js";
import { reasons } from "./reasons.js";
import { describeRuleCounts, ruleCounts } from "./rule-counts.js";
import { type LiveSamples, samplesSection } from "./samples/section.js";
import type { Shown } from "./shown-samples.js";
import { describeGate, MODELS_IN_TERMINAL } from "./wording.js";

/** What a report shows that the summary lacks. The terminal needs only `shown`. */
interface Samples {
  shown: Shown[];
  columns?: ScoreColumns;
  /** The tasks that moved from the baseline. */
  moved?: ExampleList[];
  live?: LiveSamples;
}

export function scoreReport(summary: Summary, samples: Samples): Block[] {
  const { shown, columns = new ScoreColumns([]), moved = [], live } = samples;
  const { status, gate, diff, pairs, rank, tasks } = summary;
  const size = describeSize(summary);
  const findings = findingsOfRun(summary, columns);
  // Of one task, the pick is the whole answer, and an order of models would seem to doubt it.
  const ranksModels = !rank || tasks > 1;
  const figures = [
    only(
      "terminal",
      findings.map(
        ({ metric }) => metric.by_rule && [sentence(describeRuleCounts(metric)), ruleCounts(metric)],
      ),
    ),
    only("terminal", meansTable(findings, { most: MODELS_IN_TERMINAL, withParts: true })),
    findings.map((finding, at) => metricSection(finding, at, columns)),
    only("terminal", reasons(summary, shown), mergedNotes(findings), ranksModels && standings(findings)),
  ];
  const picks = rank && picksSection(rank, shown, tasks);
  const outcomes = [diff && diffSection(diff, moved), pairs && pairsSection(pairs), only("terminal", picks)];
  return runReport(summary, {
    title: "Assize report",
    about: size,
    gate: gate && describeGate(gate, summary),
    answer: [picks, ranksModels && answerSection(summary, findings)],
    body: withLead(outcomes, status === "dry_run" ? sentence(`Dry run: ${size} can be scored.`) : figures),
    appendix: [
      columns.share < 1 &&
        note(
          `The run is large, so pass@k curves, agreement and the plots of metrics with no scale rest on a random 1 in ${1 / columns.share} of its tasks.`,
        ),
      samplesSection(summary, shown, live),
    ],
    method: "Means leave unscored samples out. Intervals resample whole tasks.",
  });
}

/** What holds for several metrics is said once. */
function mergedNotes(findings: Finding[]): Block {
  const notes = findings.flatMap(({ name, metric }) =>
    notesOnMetric(metric, MODELS_IN_TERMINAL).map((text) => ({ name, text })),
  );
  const alike = groupBy(notes, ({ text }) => text);
  return list(Array.from(alike, ([text, same]) => `${same.map(({ name }) => name).join(", ")}: ${text}`));
}

function standings(findings: Finding[]): Block {
  return list(
    findings.map(({ name, metric }) => metric.ranking && describeStandings(name, metric).join(" ").trim()),
  );
}

function pairsSection({ total, tasks, counts }: PairsSummary): Content {
  return section("Pairs", [
    sentence(`Built ${count(total, "pair")} of a right and a wrong answer, on ${count(tasks, "task")}.`),
    table(counts, [
      column("kind", ({ kind, origin }) => (origin === "derived" ? `${kind}, derived from programs` : kind)),
      column("author", ({ author }) => shorten(author ?? "two authors", 200), { holds: "names" }),
      column("pairs", ({ pairs }) => pairs),
    ]),
  ]);
}
