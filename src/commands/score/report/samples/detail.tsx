/** What a row of the table opens. */
import type { JSX } from "preact";
import { isRecord, shorten } from "../../../../base/text.js";
import { isChecked } from "../../../../records/check.js";
import { asShown } from "../../../../records/field-values.js";
import type { Score } from "../../../../records/score.js";
import { describeStage } from "../../../../report/wording.js";
import { Checks } from "../check-section.js";
import { formatPassedTests } from "../pass-wording.js";
import { TestFailures } from "../test-failures.js";
import { Calls, Passage } from "./calls.js";
import { Code } from "./code.js";
import { type Listed, toneOf, wordOf } from "./entries.js";
import type { Transcript } from "./transcript.js";

const LONGEST_REASON = 8000;
const MOST_FAULTS = 20;

export interface Opened {
  result: Listed;
  problem?: string;
  /** With checks, the whole answer, since they cite its lines. Absent if the run folder has no code. */
  code?: string;
  language?: string;
  /** The code or the task is longer than what is here. */
  isCut?: boolean;
  transcript?: Transcript;
}

export function Detail({ result, problem, code, language, isCut, transcript }: Opened): JSX.Element {
  const checks = Object.values(result.scores).flatMap((score) => (isChecked(score) ? [score.checks] : []));
  const replies = transcript?.calls.map(({ reply }) => reply) ?? [];
  return (
    <div class="detail">
      <div class="halves">
        <div>
          <h3>Code</h3>
          {code === undefined ? (
            <p class="soft">This run folder does not have the code. Run its command again to keep it.</p>
          ) : (
            <Code code={code} language={language} isAnswer={checks.length > 0} checks={checks} />
          )}
          {isCut && <p class="warn">Only the start of a long text is shown.</p>}
        </div>
        <div>
          {Object.entries(result.scores).map(([name, score]) => (
            <Explanation key={name} name={name} score={score} replies={replies} />
          ))}
          {problem && <Passage title="Task" text={problem} />}
        </div>
      </div>
      {transcript && <Calls {...transcript} />}
    </div>
  );
}

export function Explanation(props: { name: string; score: Score; replies: unknown[] }): JSX.Element {
  const { name, score, replies } = props;
  const facts = factsOf(score);
  const opinions = Object.entries(isRecord(score.opinions) ? score.opinions : {});
  const faults = Array.isArray(score.faults) ? score.faults.filter(isRecord).slice(0, MOST_FAULTS) : [];
  return (
    <>
      <h3>
        {name} <span class={`chip ${toneOf(score) ?? ""}`}>{valueWithCause(score)}</span>
      </h3>
      {facts.length > 0 && <p class="soft">{facts.join(" · ")}</p>}
      {!score.judges && <p class="prose">{shorten(score.reason ?? "", LONGEST_REASON)}</p>}
      {Object.entries(score.judges ?? {}).map(([judge, own]) => (
        <Saying key={judge} who={`${judge}: ${valueWithCause(own)}.`} what={own.reason} />
      ))}
      {opinions.map(
        ([judge, own]) =>
          own?.reason &&
          !score.reason?.includes(own.reason) && <Saying key={judge} who={`${judge}:`} what={own.reason} />,
      )}
      {faults.map((each) => (
        <Saying key={each} who={`${asShown(each.severity ?? "fault")}:`} what={each.fault ?? each} />
      ))}
      <Checks score={score} />
      <TestFailures failures={score.failures} />
      {score.reply && !replies.includes(score.reply) && <Passage title="Reply" text={asShown(score.reply)} />}
      {score.details !== undefined && (
        <details>
          <summary>Details</summary>
          <pre class="prose">{shorten(JSON.stringify(score.details, null, 2), LONGEST_REASON)}</pre>
        </details>
      )}
    </>
  );
}

function Saying({ who, what = "" }: { who: string; what: unknown }): JSX.Element {
  return (
    <p class="prose">
      <b>{who}</b> {shorten(asShown(what), LONGEST_REASON)}
    </p>
  );
}

function factsOf(score: Score): unknown[] {
  return [
    describeStage(score) && `decided by ${describeStage(score)}`,
    typeof score.evidence === "number" && `built-in evidence alone gives ${score.evidence.toFixed(3)}`,
    typeof score.unfinished?.reason === "string" && `unfinished: ${shorten(score.unfinished.reason, 300)}`,
    typeof score.expected === "number" && `expected ${score.expected.toFixed(2)}`,
    Array.isArray(score.repeats) &&
      `repeats ${score.repeats.map((value) => asShown(value ?? "none")).join(", ")}`,
    ...Object.entries(isRecord(score.suites) ? score.suites : {}).map(
      ([name, outcome]) => `${name}: ${asShown(outcome)}`,
    ),
    formatPassedTests(score) && `${formatPassedTests(score)} tests passed`,
    ...Object.entries(score.dimensions ?? {}).map(([name, part]) => `${name} ${valueWithCause(part)}`),
  ].filter(Boolean);
}

function valueWithCause(score: Score): string {
  return score.value === null ? `unscored (${score.cause})` : wordOf(score);
}
