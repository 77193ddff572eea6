import type { JSX } from "preact";
import { Figures } from "../../../report/page-parts.js";
import { notesOn, partsOf, scaleOf } from "../../../report/wording.js";
import { MOST_RANKED } from "../../../runs/ranking.js";
import { CheckTables } from "./check-section.js";
import { notesOnChecks } from "./check-wording.js";
import { MOST_IN_ANSWER } from "./overview/answer-section.js";
import { describeAgreement, type Finding } from "./overview/findings.js";
import { MetricPlots } from "./overview/metric-plots.js";
import { PassCurves, passCurves } from "./overview/pass-curves.js";
import { RankingTable } from "./overview/ranking-table.js";
import type { ScoreColumns } from "./overview/score-columns.js";
import { OutcomeTable, PassAtKTable } from "./pass-section.js";
import { notesOnPassAtK } from "./pass-wording.js";
import { separationTable } from "./separation-wording.js";

export function MetricSection(props: { finding: Finding; at: number; columns: ScoreColumns }): JSX.Element {
  const { finding, at, columns } = props;
  const { name, metric, standings, against } = finding;
  const separation = separationTable(metric);
  const isInAnswer = at === 0 && standings.length <= MOST_IN_ANSWER && partsOf(metric).length === 0;
  const [agreement, meaning] = against && at > 0 ? describeAgreement(against) : [];
  return (
    <section id={`metric-${at}`}>
      <h2>
        {name} <small>{scaleOf(metric)}</small>
      </h2>
      {metric.description && <p class="soft">{metric.description}</p>}
      {!isInAnswer && <RankingTable finding={finding} most={MOST_RANKED} withParts />}
      {agreement && (
        <p>
          Agreement with the {against?.truth}: <b>{agreement}</b>. <span class="soft">{meaning}</span>
        </p>
      )}
      <MetricPlots finding={finding} columns={columns} />
      <CheckTables metric={metric} mostModels={MOST_RANKED} />
      {metric.outcomes && (
        <div class="beside">
          <PassCurves curves={passCurves(finding, columns)} />
          <PassAtKTable metric={metric} mostModels={MOST_RANKED} />
          <OutcomeTable metric={metric} mostModels={MOST_RANKED} />
        </div>
      )}
      {separation && <Figures {...separation} />}
      <div class="notes">
        {[...notesOnChecks(metric), ...notesOn(metric), ...notesOnPassAtK(metric, MOST_RANKED)].map(
          (note) => (
            <p key={note} class="note">
              {note}
            </p>
          ),
        )}
      </div>
    </section>
  );
}
