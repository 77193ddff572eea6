/** The few lines in which `check` ends. */
import { capitalised, count, shorten } from "../../base/text.js";
import type { Check } from "../../records/check.js";
import type { BrokenTest } from "../../records/patch-findings.js";
import { type Block, blocks, type Content, list, only, sentence, title } from "../../report/blocks.js";
import { describeStop, describeUsage } from "../../report/run-wording.js";
import { named, quoted, strong, type Text, withCode } from "../../report/text.js";
import { WORKING_TREE } from "./changes.js";
import type { CheckedChange } from "./gate.js";
import type { CheckRun } from "./summary.js";

const MOST_STRETCHES = 12;
const LONGEST = { rule: 100, reason: 300 };
const BLANK_LINE = only("terminal", sentence(""));

export function checkReport(run: CheckRun): Block[] {
  const { changes, usage, stopped, warnings, doubt } = run;
  const [best] = changes as [CheckedChange];
  const isRanking = changes.length > 1;
  return blocks(
    title(`Assize: the check ${outcomeOf(run)}`),
    changes.map((change) => [
      describeChange(change, run),
      isRanking && [
        change.faults.length > 0 && sentence(`It fails for ${listed(change.faults)}.`),
        BLANK_LINE,
      ],
    ]),
    isRanking && sentence("The best is ", named(best.name), ".", doubt && ` ${doubt}`),
    adviceOn(run).map((line) => sentence(line)),
    usage.calls + usage.cached > 0 && sentence(describeUsage(run)),
    stopped && sentence(describeStop(stopped)),
    only("markdown", findings("Warnings:", warnings)),
    sentence(
      strong(`The check ${outcomeOf(run)}`),
      best.faults.length > 0 && `: ${listed(best.faults)}`,
      ".",
    ),
  );
}

function outcomeOf({ passed, stopped }: CheckRun): string {
  if (stopped) return "is incomplete";
  return passed === null ? "cannot tell" : passed ? "passed" : "failed";
}

function adviceOn({ changes, passed, has_problem, has_waivers, has_tests }: CheckRun): string[] {
  const [{ obstacle, verdict, weakened, untested }] = changes as [CheckedChange];
  const cannotRun = obstacle !== undefined || verdict.cause === "environment";
  return [
    passed === null &&
      !has_tests &&
      "No tests were found. Add some, or say how to run them with --test-command.",
    cannotRun &&
      "The tests need their packages: install them in the repository's .venv or node_modules, or name an environment with --environment. They run with no network.",
    passed === null &&
      has_tests &&
      untested &&
      "The tests of only one language are found and run. To cover the rest, give a --test-command that runs them all.",
    has_waivers &&
      weakened.length > 0 &&
      "If a test is meant to change, say so in the request: 'Update NAME' or 'Remove NAME'.",
    !has_problem && passed && "Without --problem, nothing shows whether it does what was asked.",
  ].filter((line) => typeof line === "string");
}

function describeChange(change: CheckedChange, { base, has_tests }: CheckRun): Content {
  const {
    name,
    files,
    ran = 0,
    errors,
    unmet,
    broke,
    unfixed,
    weakened,
    unrun = {},
    rules,
    verdict,
  } = change;
  const { failing = [], untested = [], obstacle } = change;
  const open = rules.filter(({ passed }) => passed === null);
  // The verdict's reason would only repeat these.
  const isExplained = verdict.value !== null && [errors, unmet, broke, unfixed, weakened].flat().length > 0;
  return [
    sentence(
      name === WORKING_TREE ? capitalised(name) : named(name),
      " against ",
      named(base.name),
      `: ${count(files.length, "file")} changed, `,
      // Tests that cannot pass say nothing of the change, however many were started.
      obstacle ? "but no related test passes on the base." : `${count(ran, "test")} run.`,
    ),
    findings("Errors:", errors.map(inOneLine)),
    findings("Now fails:", [...broke, ...unfixed].map(describeTest)),
    findings("Not as asked:", unmet.map(inOneLine)),
    findings("Fails, as it did before:", obstacle ? [] : failing.map(quoted)),
    findings("Fixed:", change.fixed.map(quoted)),
    findings("Weakened:", weakened.map(describeTest)),
    findings(
      "Changed as asked:",
      change.asked.map(({ name }) => quoted(name)),
    ),
    findings(
      "No test runs:",
      Object.entries(unrun).map(([path, lines]) => quoted(`${path}:${stretchesOf(lines)}`)),
    ),
    findings("In a language that was not tested:", has_tests ? untested.map(quoted) : []),
    findings("Breaks the rules:", rules.filter(({ passed }) => passed === false).flatMap(describeBreaches)),
    open[0] &&
      sentence(
        `${count(open.length, "rule")} left open${open.length > 1 ? ", such as" : ":"} ${describeRule(open[0])} ${open[0].reason}`,
      ),
    sentence(
      "Verdict: ",
      strong(verdict.value?.toFixed(2) ?? "none"),
      ".",
      !isExplained && inOneLine(` ${verdict.reason ?? ""}`),
    ),
  ];
}

function findings(heading: string, items: Text[]): Block {
  return list(items, { title: heading, rest: `… of ${items.length} in all; --json lists them` });
}

function listed(faults: string[]): string {
  return new Intl.ListFormat("en-GB").format(faults);
}

function inOneLine(text: string): Text {
  return withCode(text.replaceAll("\n", " "));
}

function describeTest({ name, reason }: BrokenTest): Text {
  return [quoted(name), reason && `: ${shorten(reason.replace(/\s+/g, " "), LONGEST.reason)}`];
}

function describeRule({ text }: Check): string {
  return `"${shorten(text.replace(/\s+/g, " "), LONGEST.rule)}"`;
}

/** What is missing has no line. */
function describeBreaches(rule: Check): Text[] {
  const said = (reason: string): string => `${describeRule(rule)} ${shorten(reason, LONGEST.reason)}`;
  return (
    rule.breaches?.map(({ file, line, reason }) => [quoted(`${file}:${line}`), ": ", said(reason)]) ?? [
      said(rule.reason),
    ]
  );
}

/** 3, 4, 5 and 9 become "3-5, 9". */
function stretchesOf(lines: number[]): string {
  const all = new Set(lines);
  const ends = lines.filter((line) => !all.has(line + 1));
  const stretches = lines
    .filter((line) => !all.has(line - 1))
    .map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`));
  return [...stretches.slice(0, MOST_STRETCHES), ...(stretches.length > MOST_STRETCHES ? ["…"] : [])].join(
    ", ",
  );
}
