import type { JSX } from "preact";
import { shorten } from "../../../base/text.js";
import type { RankSummary } from "../../../runs/picks.js";
import { notesOnRank, qualityTable } from "./rank-wording.js";
import type { Shown } from "./shown-samples.js";

const MOST_PICKS = 50;

export function RankSection(props: { rank: RankSummary; shown: Shown[]; tasks: number }): JSX.Element {
  const { rank, shown, tasks } = props;
  const picks = shown.filter(({ result }) => result.best).slice(0, MOST_PICKS);
  const quality = rank.labels && qualityTable(rank.labels);
  const metric = rank.by[0] as string;
  return (
    <section>
      <h2>
        Picks <small>by {rank.by.join(", then ")}</small>
      </h2>
      {quality && (
        <table class="passes">
          <thead>
            <tr>
              {quality.head.map((text) => (
                <th key={text}>{text.replace(/^./, (first) => first.toUpperCase())}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {quality.rows.map(([name, value, interval]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>
                  <b>{value}</b>
                </td>
                <td>{interval}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <th>Best sample</th>
              <th>Model</th>
              <th>{metric}</th>
              <th class="words">Reason</th>
            </tr>
          </thead>
          <tbody>
            {picks.map(({ result: { id, model, doubt, scores } }) => (
              <tr key={id}>
                <th scope="row">{shorten(id, 80)}</th>
                <td>{shorten(model, 40)}</td>
                <td>
                  <b>{scores[metric]?.value?.toFixed(3) ?? "unscored"}</b>
                </td>
                <td class="words">
                  {doubt && <div class="warn">{doubt.reason}</div>}
                  {shorten(scores[metric]?.reason ?? "", 300)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {picks.length < tasks && <p class="soft">The other picks are marked in results.jsonl.</p>}
      {notesOnRank(rank).map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </section>
  );
}
