import { Fragment, type JSX } from "preact";
import { isRecord, shorten } from "../../../base/text.js";
import type { Score, TestFailure } from "../../../records/score.js";

const MOST_FAILURES = 10;
const LONGEST_VALUE = 2000;

/** A user's scorer may have put anything under `failures`. */
export function TestFailures({ failures }: Pick<Score, "failures">): JSX.Element | null {
  if (!Array.isArray(failures)) return null;
  return (
    <>
      {failures
        .filter((failure) => isRecord(failure) && typeof failure.actual === "string")
        .slice(0, MOST_FAILURES)
        .map((failure) => (
          <Failure key={failure} {...failure} />
        ))}
    </>
  );
}

function Failure({ suite, index, outcome, input, expected, actual }: TestFailure): JSX.Element {
  const parts = Object.entries({ Input: input, Expected: expected, Actual: actual });
  return (
    <div class="failure">
      <p>
        <b>{`${suite}${index === undefined ? "" : `, test ${index + 1}`}: ${outcome}`}</b>
      </p>
      <dl>
        {parts
          .filter(([, text]) => text !== undefined)
          .map(([name, text]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <pre class="prose">{shorten(String(text), LONGEST_VALUE)}</pre>
              </dd>
            </Fragment>
          ))}
      </dl>
    </div>
  );
}
