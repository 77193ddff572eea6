/** JUnit XML: a suite for each metric and a case for each sample. A low score is a failure, and no verdict is an error. */
import { shorten } from "../../../base/text.js";
import { describePlace } from "../../../records/row.js";
import type { Score } from "../../../records/score.js";
import type { Summary } from "../../../runs/summary.js";
import { describeGate } from "../report/wording.js";
import { describeStanding, findBar, holdAgainstBar, type Passes } from "./standing.js";

const LONGEST_TEXT = 8000;
/** XML has no way to write these, even as references. */
const NOT_IN_XML = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

interface Case {
  name: string;
  classname: string;
  trouble?: { tag: "failure" | "error"; type: string; message: string; text: string };
}

interface Counts {
  tests: number;
  failures: number;
  errors: number;
}

export function* junitXml(summary: Summary, results: Passes): Generator<string> {
  const suites = [
    ...Object.keys(summary.metrics).map((name) => ({
      name,
      cases: () => casesOfMetric(name, summary, results),
    })),
    { name: "the run", cases: () => casesOfRun(summary) },
  ]
    .map((suite) => ({ ...suite, counts: countCases(suite.cases()) }))
    .filter(({ counts }) => counts.tests > 0);
  const total = (key: keyof Counts): number => suites.reduce((sum, { counts }) => sum + counts[key], 0);
  const totals = { tests: total("tests"), failures: total("failures"), errors: total("errors") };
  const timestamp = summary.started_at.slice(0, "YYYY-MM-DDTHH:MM:SS".length);

  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites${attributes({ name: "assize", ...totals, time: summary.seconds })}>\n`;
  for (const { name, cases, counts } of suites) {
    yield `  <testsuite${attributes({ name, ...counts, skipped: 0, timestamp })}>\n`;
    for (const testCase of cases()) yield caseXml(testCase);
    yield "  </testsuite>\n";
  }
  yield "</testsuites>\n";
}

function* casesOfMetric(metric: string, summary: Summary, results: Passes): Generator<Case> {
  const bar = findBar(summary, metric);
  for (const { id, model, scores } of results()) {
    const standing = holdAgainstBar(scores[metric] as Score, bar);
    const said = { message: describeStanding(metric, standing, bar), text: standing.reason };
    const testCase: Case = { name: id, classname: `${metric}.${model}` };
    if (standing.kind === "low") testCase.trouble = { tag: "failure", type: "low_score", ...said };
    if (standing.kind === "no verdict") testCase.trouble = { tag: "error", type: standing.cause, ...said };
    yield testCase;
  }
}

/** What can fail a run although every sample's case has passed. */
function* casesOfRun(summary: Summary): Generator<Case> {
  const { gate, stopped, skipped } = summary;
  const classname = "assize";
  const error = (type: string, message: string): Case["trouble"] => ({
    tag: "error",
    type,
    message,
    text: message,
  });
  if (gate) {
    const text = describeGate(gate, summary).join("\n");
    const trouble = { tag: "failure", type: "gate", message: "The gate failed", text } as const;
    yield { name: "gate", classname, trouble: gate.passed ? undefined : trouble };
  }
  if (stopped) yield { name: "completion", classname, trouble: error(stopped.cause, stopped.message) };
  for (const [at, { problem, ...place }] of skipped.entries()) {
    const message = `${describePlace(place)}: ${problem}`;
    yield { name: `skipped row ${at + 1}`, classname, trouble: error("bad_row", message) };
  }
}

function countCases(cases: Iterable<Case>): Counts {
  const counts = { tests: 0, failures: 0, errors: 0 };
  for (const { trouble } of cases) {
    counts.tests++;
    if (trouble) counts[trouble.tag === "failure" ? "failures" : "errors"]++;
  }
  return counts;
}

function caseXml({ name, classname, trouble }: Case): string {
  const start = `    <testcase${attributes({ name, classname })}`;
  if (!trouble) return `${start}/>\n`;
  const { tag, type, message, text } = trouble;
  return `${start}>\n      <${tag}${attributes({ type, message })}>${escaped(text)}</${tag}>\n    </testcase>\n`;
}

function attributes(values: Record<string, string | number>): string {
  // A parser would turn a tab or a line break in an attribute into a space.
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value)).replace(/[\t\n]/g, reference)}"`)
    .join("");
}

function escaped(text: string): string {
  return shorten(text, LONGEST_TEXT)
    .replace(NOT_IN_XML, "\ufffd")
    .replace(/[&<>"\r]/g, (character) => ENTITIES[character] ?? reference(character));
}

function reference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}
