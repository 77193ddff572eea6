/** pytest. It writes JUnit XML where its flags can be set; otherwise its output is read. */
import { quotePaths } from "../../../base/shell.js";
import { type Tree, textAt } from "../../../patches/tree.js";
import type { ProjectCommand, TestOutcome, TestReport, TestRunner } from "../../parts/projects.js";
import { readTestCases, type TestCase } from "../../shared/projects/junit.js";
import {
  asPrinted,
  asReason,
  linesOf,
  reportIn,
  reporting,
  reportPath,
  worstOfEach,
} from "../../shared/projects/reports.js";
import { commandsLike, withFlags } from "../../shared/projects/shell.js";
import { settings } from "./settings.js";
import { holdsTests } from "./test-files.js";

const REPORT = "pytest.xml";
/** The older family says which file each test is in. */
const FLAGS = `--junitxml=${reportPath(REPORT)} -o junit_family=xunit1 --maxfail=0 --continue-on-collection-errors`;
const STARTS_IT =
  /^(?:\w+=\S* )*(?:\S+ run (?:-\S+ )*|timeout \S+ |xvfb-run )?(?:\S*\/)?py\.?test(?: |$)| -m pytest(?: |$)/;
const CONFIGURATION = ["pyproject.toml", "setup.cfg", "tox.ini"];
const FILES_LOOKED_AT = 30;

const WORD = "(PASSED|FAILED|ERROR|XPASS|XFAIL|SKIPPED)";
const SUMMARY_LINE = new RegExp(
  `^${WORD} ([^\\s[]+?\\.\\w+(?:::[^\\s[]+(?:\\[.*?\\](?= |$))?)?)(?: (?:- )?(.*))?$`,
);
const VERBOSE_LINE = new RegExp(`^(\\S+\\.\\w+::.+?) ${WORD}(?: \\(.*\\))?(?: +\\[ *\\d+%\\])?$`);
const CLOSING = /^=* ?(?:\d+ \w+(?:, )?)+ in [\d.]+ ?s/;
const OUTCOMES: Record<string, TestOutcome> = {
  PASSED: "pass",
  XPASS: "pass",
  FAILED: "fail",
  ERROR: "fail",
};

export const pytest: TestRunner = {
  name: "pytest",
  isUsedBy: (tree) => isConfigured(tree) || hasItsTests(tree),
  command(_, files) {
    const { line, keep } = reporting(`python3 -m pytest -q --tb=short ${FLAGS} ${quotePaths(files)}`, REPORT);
    return { line: settings() + line, keep };
  },
  adapt(_, line): ProjectCommand | undefined {
    const [only, ...others] = commandsLike(line, STARTS_IT);
    // A second run would write over the first one's report.
    if (!only || others.length > 0 || only.words.includes("--")) return undefined;
    return reporting(withFlags(line, only, FLAGS), REPORT);
  },
  read(output) {
    const xml = reportIn(output, REPORT);
    return xml ? worstOfEach(readTestCases(xml).flatMap(fromTestCase)) : asPrinted(readPrinted(output.text));
  },
};

export function isConfigured(tree: Tree): boolean {
  return (
    tree.paths().some((path) => /^(?:[^/]+\/){0,2}(?:conftest\.py|\.?pytest\.(?:ini|toml))$/.test(path)) ||
    CONFIGURATION.some((path) => /^\[(?:tool[.:])?pytest\b/m.test(textAt(tree, path) ?? ""))
  );
}

function hasItsTests(tree: Tree): boolean {
  const files = tree.paths().filter(holdsTests).slice(0, FILES_LOOKED_AT);
  const sign = /^(?:(?:import|from) pytest\b|(?:async )?def test|class Test\w*(?:\((?:object)?\))?:)/m;
  return files.some((path) => sign.test(textAt(tree, path) ?? ""));
}

/** SWE-bench's lists cut a name at its first space. */
function named(name: string): Pick<TestReport, "name" | "aliases" | "file"> {
  const [start = ""] = name.split(/\s/);
  return { name, file: name.split("::")[0], ...(start !== name && { aliases: [start] }) };
}

function fromTestCase(each: TestCase): TestReport[] {
  const { classname, name, outcome } = each;
  if (!name) return [];
  const reason = outcome === "fail" ? reasonOf(each) : undefined;
  if (classname) return [{ ...named(`${pathOf(each)}::${name}`), outcome, reason }];
  return [{ ...named(pathOf({ ...each, classname: name })), outcome, reason, isWhole: true }];
}

/** From "tests.test_a.TestB" to "tests/test_a.py::TestB". The `file` of an inherited test is its base class's. */
function pathOf({ classname, file = "" }: TestCase): string {
  const dotted = file.replace(/\.py$/, "").replaceAll("/", ".");
  if (`${classname}.`.startsWith(`${dotted}.`))
    return file + classname.slice(dotted.length).replaceAll(".", "::");
  const parts = classname.split(".");
  const modules = parts.findLastIndex((part) => !/^[A-Z]/.test(part)) + 1 || 1;
  return [`${parts.slice(0, modules).join("/")}.py`, ...parts.slice(modules)].join("::");
}

function reasonOf({ message, details }: TestCase): string | undefined {
  if (message && !/^(?:collection failure|test \w+ failure)/.test(message)) return asReason(message);
  const marked = linesOf(details).findLast((line) => /^E +\S/.test(line));
  return asReason(marked?.slice(1) ?? message);
}

/** What a test prints is shown between the progress and the short summary, so that part is passed over. */
function readPrinted(text: string): TestReport[] {
  const reports: TestReport[] = [];
  let open: TestReport[] = [];
  let part: "progress" | "details" | "summary" = "progress";
  for (const line of linesOf(text)) {
    if (CLOSING.test(line)) {
      for (const report of open) reports.push(report);
      [open, part] = [[], "progress"];
    } else if (/^=+ short test summary info =+$/.test(line)) part = "summary";
    else if (/^=+ (?:FAILURES|ERRORS|PASSES|warnings summary) =+$/.test(line)) part = "details";
    const [, verboseName, verboseWord] = (part === "progress" && VERBOSE_LINE.exec(line)) || [];
    const [, word = verboseWord, name = verboseName, said] =
      (part === "summary" && SUMMARY_LINE.exec(line)) || [];
    if (!word || !name) continue;
    const outcome = OUTCOMES[word] ?? "skipped";
    const reason = outcome === "fail" ? asReason(said) : undefined;
    open.push({ ...named(name), outcome, reason, ...(!name.includes("::") && { isWhole: true }) });
  }
  return [...reports, ...open.filter(({ outcome }) => outcome === "fail")];
}
