/** The report's first screen. */

import type { ComponentChildren, JSX } from "preact";
import { count, formatCount } from "../../../../base/text.js";
import { describeUsage, formatCost } from "../../../../report/run-wording.js";
import { describeCauses } from "../../../../report/wording.js";
import type { Summary } from "../../../../runs/summary.js";
import { describeAgreement, type Finding } from "./findings.js";
import { RankingTable } from "./ranking-table.js";
import { describeStandings } from "./standings.js";

/** More would push the cost off the first screen. */
export const MOST_IN_ANSWER = 8;
const MOST_CAUSES = 4;

export function AnswerSection({
  summary,
  findings,
}: {
  summary: Summary;
  findings: Finding[];
}): JSX.Element | null {
  const [first, ...others] = findings;
  if (!first) return null;
  const [answer, certainty] = describeStandings(first.name, first.metric);
  const audited = findings.find(({ against }) => against);
  const [agreement, meaning] = audited?.against ? describeAgreement(audited.against) : [];
  return (
    <section class="answer">
      <h2>{answer}</h2>
      <p class="certainty">{certainty}</p>
      <RankingTable finding={first} most={MOST_IN_ANSWER} />
      <div class="facts">
        <Unscored summary={summary} />
        <Cost summary={summary} />
        {agreement && (
          <Fact title={`${audited?.name} against the ${audited?.against?.truth}`} figure={agreement}>
            <p>{meaning}</p>
          </Fact>
        )}
      </div>
      {others.length > 0 && (
        <ul class="others">
          {others.map((finding, at) => (
            <li key={finding.name}>
              {describeStandings(finding.name, finding.metric).join(" ")}{" "}
              <a href={`#metric-${at + 1}`}>See {finding.name}</a>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function Fact(props: {
  title: string;
  figure: string;
  warns?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div>
      <h3>{props.title}</h3>
      <strong class={props.warns ? "warn" : undefined}>{props.figure}</strong>
      {props.children}
    </div>
  );
}

function Unscored({ summary: { metrics, samples, skipped } }: { summary: Summary }): JSX.Element {
  const all = Object.entries(metrics);
  const unscored = all.reduce((total, [, metric]) => total + metric.unscored, 0);
  const causes = all.flatMap(([name, metric]) =>
    describeCauses(metric).map((cause) => (all.length > 1 ? `${name}: ${cause}` : cause)),
  );
  const open = all.reduce((total, [, { checks }]) => total + (checks?.open ?? 0), 0);
  const outOf = count(samples * all.length, all.length > 1 ? "score" : "sample");
  return (
    <Fact
      title="Unscored"
      figure={unscored === 0 ? "None" : `${formatCount(unscored)} of ${outOf}`}
      warns={unscored > 0}
    >
      {causes.slice(0, MOST_CAUSES).map((cause) => (
        <p key={cause}>{cause}</p>
      ))}
      {causes.length > MOST_CAUSES && <p>The other causes are under each metric.</p>}
      <p>
        {unscored === 0
          ? `${skipped.length > 0 ? "Every valid" : "Every"} sample has a score.`
          : "The means leave these out."}
      </p>
      {open > 0 && <p class="warn">Left open, and in no score: {count(open, "instruction check")}.</p>}
      {skipped.length > 0 && (
        <p class="warn">Skipped before scoring: {count(skipped.length, "invalid row")}.</p>
      )}
    </Fact>
  );
}

function Cost({ summary }: { summary: Summary }): JSX.Element {
  const { cost, judges } = summary.usage;
  return (
    <Fact title="Cost" figure={cost === null ? "Unknown" : formatCost(cost)} warns={cost === null}>
      <p>{Object.keys(judges).length > 0 ? describeUsage(summary) : "No judge was called."}</p>
    </Fact>
  );
}
