/** The first screen of a page. */
import { count, formatCount } from "../../../../base/text.js";
import {
  type Block,
  type Content,
  group,
  heading,
  note,
  section,
  sentence,
} from "../../../../report/blocks.js";
import { formatCost } from "../../../../report/run-wording.js";
import { link, type Span, strong, type Text, toned } from "../../../../report/text.js";
import type { Summary } from "../../../../runs/summary.js";
import { meansTable } from "../means-table.js";
import { describeRuleCounts, ruleCounts } from "../rule-counts.js";
import { describeCauses } from "../wording.js";
import { describeAgreement, type Finding } from "./findings.js";
import { describeStandings } from "./standings.js";

/** More would push the cost off the first screen. */
export const MOST_IN_ANSWER = 8;
const MOST_CAUSES = 4;

export function answerSection(summary: Summary, findings: Finding[]): Content {
  const [first, ...others] = findings;
  if (!first) return undefined;
  const [answer, certainty] = describeStandings(first.name, first.metric);
  const ofRules = describeRuleCounts(first.metric);
  return section(
    ofRules ?? answer,
    [
      ofRules
        ? [ruleCounts(first.metric), sentence(`${answer} ${certainty}`.trim())]
        : certainty && sentence(certainty),
      meansTable([first], { most: MOST_IN_ANSWER, rest: "below" }),
      group("tiles", unscoredTile(summary), costTile(summary), agreementTile(findings)),
      others.map(({ name, metric }, at) =>
        sentence(`${describeStandings(name, metric).join(" ")} `, link(`See ${name}`, `#metric-${at + 1}`)),
      ),
    ],
    { isAnswer: true },
  );
}

function tile(title: string, figure: Span, notes: Text[]): Block {
  return group("stack", heading(title), sentence(figure), notes.filter(Boolean).map(note));
}

function unscoredTile({ metrics, samples, skipped }: Summary): Block {
  const all = Object.entries(metrics);
  const unscored = all.reduce((total, [, metric]) => total + metric.unscored, 0);
  const causes = all.flatMap(([name, metric]) =>
    describeCauses(metric).map((cause) => (all.length > 1 ? `${name}: ${cause}` : cause)),
  );
  const open = all.reduce((total, [, { checks }]) => total + (checks?.open ?? 0), 0);
  const outOf = count(samples * all.length, all.length > 1 ? "score" : "sample");
  return tile(
    "Unscored",
    unscored === 0 ? strong("None") : strong(`${formatCount(unscored)} of ${outOf}`, "warn"),
    [
      ...causes.slice(0, MOST_CAUSES),
      causes.length > MOST_CAUSES && "The other causes are under each metric.",
      unscored === 0
        ? `${skipped.length > 0 ? "Every valid" : "Every"} sample has a score.`
        : "The means leave these out.",
      open > 0 && toned(`Left open, and in no score: ${count(open, "instruction check")}.`, "warn"),
      skipped.length > 0 && toned(`Skipped before scoring: ${count(skipped.length, "invalid row")}.`, "warn"),
    ],
  );
}

function costTile({ usage: { cost, judges } }: Summary): Block {
  if (cost === null) return tile("Cost", strong("Unknown", "warn"), ["Give the judge's price with --price."]);
  const hasJudges = Object.keys(judges).length > 0;
  return tile("Cost", strong(formatCost(cost)), [
    hasJudges ? "Of every call, whether it was paid for now or came from the cache." : "No judge was called.",
  ]);
}

function agreementTile(findings: Finding[]): Content {
  const { name, against } = findings.find(({ against }) => against) ?? {};
  if (!against) return undefined;
  const [agreement, meaning] = describeAgreement(against);
  return tile(`${name} against the ${against.truth}`, strong(agreement), [meaning]);
}
