/** All that one score says of its sample. A user's scorer may have put anything in any field. */
import { count, isRecord, shorten } from "../../../../base/text.js";
import { type Check, type Conflict, isChecked } from "../../../../records/check.js";
import { asShown } from "../../../../records/field-values.js";
import type { NamedTest, Score, TestFailure } from "../../../../records/score.js";
import {
  type Block,
  type Content,
  fold,
  group,
  heading,
  note,
  passage,
  passages,
  sentence,
  terms,
} from "../../../../report/blocks.js";
import { chip, quoted, strong, toned, withCode } from "../../../../report/text.js";
import { formatPassedTests } from "../pass-tables.js";
import { describeLines, describeStage } from "../wording.js";
import { chooseTone, describeValue } from "./entries.js";
import { patchFindings, testsInFindings } from "./patch-findings.js";
import { furtherFindings, hasMoves, movesTable, unreadExamples } from "./workings.js";

const LONGEST_REASON = 8000;
const LONGEST_VALUE = 2000;
const MOST_FAULTS = 20;
const MOST_CHECKS = 200;
const MOST_FAILURES = 10;
const MOST_PASSED_OPEN = 5;

/** `shownReplies` stand elsewhere on the page, and are not repeated. */
export function explanation(name: string, score: Score, shownReplies: unknown[] = []): Content {
  const { judges, reply, details } = score;
  const reason = score.reason ?? "";
  const facts = listFacts(score).join(" · ");
  const opinions = Object.entries(isRecord(score.opinions) ? score.opinions : {});
  const faults = Array.isArray(score.faults) ? score.faults.filter(isRecord).slice(0, MOST_FAULTS) : [];
  const failures = Array.isArray(score.failures) ? score.failures : [];
  const shown = testsInFindings(score);
  const isNew = (test: unknown): boolean => isRecord(test) && !shown.has(test.name);
  return [
    heading(`${name} `, chip(valueWithCause(score), chooseTone(score))),
    facts && note(facts),
    !judges && sentence(withCode(shorten(reason, LONGEST_REASON))),
    Object.entries(judges ?? {}).map(([judge, own]) =>
      saying(`${judge}: ${valueWithCause(own)}.`, own.reason),
    ),
    opinions.map(
      ([judge, own]) => own?.reason && !reason.includes(own.reason) && saying(`${judge}:`, own.reason),
    ),
    faults.map((each) => saying(`${asShown(each.severity ?? "fault")}:`, each.fault ?? each)),
    isChecked(score) && [
      score.checks.slice(0, MOST_CHECKS).map((each, at) => check(each, at, score.conflicts)),
      score.checks.length > MOST_CHECKS && note("The rest are in results.jsonl."),
    ],
    patchFindings(score),
    unreadExamples(score),
    movesTable(score),
    furtherFindings(score),
    failures
      .filter((failure) => isNew(failure) && typeof failure.actual === "string")
      .slice(0, MOST_FAILURES)
      .map(failedTest),
    Array.isArray(score.tests) && namedTests(score.tests.filter(isNew)),
    Boolean(reply) && !shownReplies.includes(reply) && passages({ Reply: asShown(reply) }),
    details !== undefined &&
      fold("Details", [passage(shorten(JSON.stringify(details, null, 2), LONGEST_REASON))]),
  ];
}

function saying(who: string, what: unknown = ""): Block {
  return sentence(strong(who), ` ${shorten(asShown(what), LONGEST_REASON)}`);
}

function check(made: Check, at: number, conflicts: Conflict[] = []): Content {
  const { text, passed, by, reason, syntax } = made;
  const verdict =
    passed === null ? chip("open", "warn") : passed ? chip("followed", "good") : chip("broken", "bad");
  const disputed = syntax && syntax.passed !== passed ? syntax : undefined;
  const { line, source = "" } = disputed ?? made;
  return [
    sentence(`${at + 1}. `, verdict, " ", withCode(shorten(text, 1000))),
    note([passed !== null && `By ${by === "syntax" ? "syntax" : "the judge"}. `, shorten(reason, 2000)]),
    disputed &&
      note(toned(`By syntax it is ${disputed.passed ? "followed" : "broken"}. ${disputed.reason}`, "warn")),
    line !== undefined &&
      note([`${describeLines((!disputed && made.lines) || [line])} `, quoted(shorten(source, 300))]),
    conflicts
      .filter(({ between }) => between.includes(at))
      .slice(0, 3)
      .map(({ between, reason }) =>
        note(toned(`Contradicts instruction ${between[between[0] === at ? 1 : 0] + 1}. ${reason}`, "warn")),
      ),
  ];
}

/** The failed ones come first, so that none is cut off. */
function namedTests(tests: NamedTest[]): Content {
  const rank = ({ outcome }: NamedTest): number => ["skipped", "pass"].indexOf(outcome);
  const lines = tests
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MOST_CHECKS)
    .map(
      ({ name, outcome, reason }): Content => [
        sentence(
          chip(asShown(outcome), outcome === "pass" ? "good" : outcome === "skipped" ? "warn" : "bad"),
          ` ${shorten(asShown(name), LONGEST_VALUE)}`,
        ),
        reason !== undefined && note(shorten(asShown(reason), LONGEST_VALUE)),
      ],
    );
  const passed = tests.filter(({ outcome }) => outcome === "pass").length;
  const open = passed > MOST_PASSED_OPEN ? tests.length - passed : tests.length;
  const rest = tests.length > MOST_CHECKS && note("The rest are in results.jsonl.");
  return [
    lines.slice(0, open),
    open < lines.length ? fold(`${count(passed, "test")} passed`, [lines.slice(open), rest]) : rest,
  ];
}

function failedTest({ suite, index, name, outcome, input, expected, actual }: TestFailure): Block {
  const parts = Object.entries({ Name: name, Input: input, Expected: expected, Actual: actual });
  return group(
    "failure",
    sentence(strong(`${suite}${index === undefined ? "" : `, test ${index + 1}`}: ${outcome}`)),
    terms(
      parts.map(
        ([name, text]) => text !== undefined && [name, passage(shorten(String(text), LONGEST_VALUE))],
      ),
    ),
  );
}

function listFacts(score: Score): unknown[] {
  return [
    describeStage(score) && `decided by ${describeStage(score)}`,
    typeof score.evidence === "number" &&
      !hasMoves(score) &&
      `built-in evidence alone gives ${score.evidence.toFixed(3)}`,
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
  return score.value === null ? `unscored (${score.cause})` : describeValue(score);
}
