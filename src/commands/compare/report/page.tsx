import { Fragment, type JSX } from "preact";
import { formatCount, shorten, shortenInside } from "../../../base/text.js";
import { type Choice, type Pair, type PairVerdict, SIDES, type Side } from "../../../records/pair.js";
import { htmlDocument } from "../../../report/document.js";
import { Figures, Findings, Notices, PageTop, SkippedRows } from "../../../report/page-parts.js";
import type { CompareSummary } from "../summary.js";
import { NOT_ASKED } from "../votes.js";
import type { ShownPair } from "./shown.js";
import { type Compared, compareFindings, compareTables, describeCompareGate, describeRun } from "./tables.js";

const TITLE = "Assize comparison";
const LONGEST_REPLY = 4000;
const CHIPS: Partial<Record<ShownPair["result"], string>> = {
  wrong: "bad",
  flipped: "none",
  "no verdict": "none",
  right: "good",
};

export function comparePage(summary: CompareSummary, shown: ShownPair[]): string {
  const { gate } = summary;
  return htmlDocument(
    TITLE,
    <main>
      <PageTop title={TITLE} about={describeRun(summary)} run={summary} />
      <Notices run={summary} gateLines={gate && describeCompareGate(gate)} />
      <section>
        <h2>Findings</h2>
        <Findings findings={compareFindings(summary as Compared)} />
        {compareTables(summary as Compared).map((table) => (
          <Figures key={table.title} {...table} />
        ))}
      </section>
      <SkippedRows skipped={summary.skipped} />
      <section>
        <h2>Pairs</h2>
        <p class="soft">
          Wrong verdicts come first, then those that flipped with the order.
          {shown.length < summary.pairs &&
            ` These are ${shown.length} of ${formatCount(summary.pairs)}; results.jsonl has them all.`}
        </p>
        <input
          type="search"
          aria-label="Filter the pairs"
          placeholder="Filter by id, model, result, code or reason"
        />
        {shown.map((entry) => (
          <PairRow key={entry} {...entry} />
        ))}
      </section>
      <p class="soft">Intervals are at 95%, and resample whole tasks. Assize {summary.assize_version}</p>
    </main>,
  );
}

function PairRow({ pair, decision, result }: ShownPair): JSX.Element {
  const { winner, by, evidence, reason, replies, judges, scores = {} } = decision;
  const authors = [...new Set([pair.model_a, pair.model_b])].filter(Boolean).join(" vs ");
  const isFromReplies = replies?.some((reply) => reply.reason);
  return (
    <details>
      <summary>
        <b>{shorten(pair.id, 200)}</b> <span class="soft">{shorten(authors, 200)}</span>{" "}
        {pair.label && <span class="chip">label {pair.label}</span>}{" "}
        {winner && (
          <span class="chip">
            {winner === "tie" ? "tie" : `${winner} wins`} · by {by}
          </span>
        )}{" "}
        {result !== "decided" && result !== "tie" && <span class={`chip ${CHIPS[result]}`}>{result}</span>}
      </summary>
      {evidence && <p class="prose soft">{evidence}</p>}
      {reason && (winner || !isFromReplies) && <p class="prose">{reason}</p>}
      {by === "judge" &&
        Object.entries(judges ?? { "": decision }).map(([judge, verdict]) => (
          <Replies key={judge} judge={judge} verdict={verdict} />
        ))}
      {Object.entries(scores).map(([name, both]) => (
        <div key={name} class="sides">
          {SIDES.map((side) => (
            <div key={side}>
              <h3>
                {name} of {side}: {both[side].value ?? "unscored"}
              </h3>
              <p class="prose">{shorten(both[side].reason ?? "", LONGEST_REPLY)}</p>
            </div>
          ))}
        </div>
      ))}
      {pair.problem && <Material pair={pair} />}
    </details>
  );
}

function Replies({ judge, verdict }: { judge: string; verdict: PairVerdict }): JSX.Element {
  const said = (choice: Choice | null): string =>
    choice === null ? "no verdict" : choice === "tie" ? "a tie" : `chose ${choice}`;
  return (
    <div class="sides">
      {verdict.replies?.map(
        ({ choice, cause, reason, reply }, order) =>
          cause !== NOT_ASKED.cause && (
            <div key={SIDES[order]}>
              <h3>
                {judge && `${judge}, `}with {SIDES[order]} shown first, as A: {said(choice)}
              </h3>
              {reason && (
                <pre class="prose">
                  {shortenInside([reason, reply].filter(Boolean).join("\n\n"), LONGEST_REPLY)}
                </pre>
              )}
            </div>
          ),
      )}
    </div>
  );
}

function Material({ pair }: { pair: Pair }): JSX.Element {
  const context = { Task: pair.problem, "Faulty code": pair.wrong_code, "How it fails": pair.error };
  const answer = (side: Side): string => {
    const input = pair[`input_${side}`];
    return input === undefined ? pair[side] : `Input:\n${input}\n\nExpected output:\n${pair[side]}`;
  };
  return (
    <>
      <div class="sides">
        {SIDES.map((side) => (
          <div key={side}>
            <h3>
              Answer {side}
              {pair.label === side && ", the right one"}
            </h3>
            <pre class="prose">{answer(side)}</pre>
          </div>
        ))}
      </div>
      {Object.entries(context).map(
        ([heading, text]) =>
          text && (
            <Fragment key={heading}>
              <h3>{heading}</h3>
              <pre class="prose">{text}</pre>
            </Fragment>
          ),
      )}
    </>
  );
}
