/** Test code. It shares the sample's process, so all that is checked outside is that it came to its end. */

import { runTestCode, type TestCodeResult, type TestRun } from "../../execution/run-test-code.js";
import { isBuildFailure, type Program } from "../../languages/parts/runner.js";
import type { CodeSuite } from "../../records/tests/test-plan.js";
import { withTaskHelpers } from "../../replies/program/task-helpers.js";
import { syntaxProblem } from "../../replies/syntax-check.js";
import {
  type Contestant,
  once,
  type Runnable,
  referenceFault,
  referenceLimits,
  type Setting,
  SetUpFault,
  type SuiteRunner,
  secondsAllowed,
} from "./bench.js";

/** How the runners say that test code does not parse, or holds no test. */
const BROKEN_TESTS =
  /^(Syntax|Indentation|Tab)Error: .*\(line \d+ of the tests\)$|the test code has n(o|either) /i;
/** A C++ compiler's words do not tell a syntax error from a type that the sample lacks, so a parser has to agree. */
const MAY_BE_CPP_SYNTAX = /^tests\.cpp:(?!.*(?:not declared|undeclared|no match|no member))/;
/** How Python's harness says that tests were left out. The sample can cause that too, as by returning nothing to loop over. */
const INCOMPLETE = /^AssertionError: (no assertion ran|the tests ended early)/;
/** The harnesses of these languages cannot see whether anything is asserted, so the text of the tests must show it. */
const BLIND_TO_ASSERTIONS = ["java", "cpp", "go"];
const CAN_FAIL =
  /assert|expect|require|verify|throw(?!s)|panic|exit|abort|terminate|\.(error|fatal|fail)|\bfail\w*\(|\/\/\s*(unordered )?output:|\breturn\s+(?!0\s*;)/i;
const STRINGS = /"(?:[^"\\\n]|\\.)*"/g;

type RunTests = (built: Pick<Contestant, "language" | "launch">, allowed: TestRun) => Promise<TestCodeResult>;

export function codeSuite({ name, code: tests, pieceLines }: CodeSuite, setting: Setting): SuiteRunner {
  const { workbench, plan, reference, limits, cache } = setting;
  const programOf = (runnable: Runnable): Program & { form: "code" } => ({
    ...runnable,
    conventions: plan.conventions,
    form: "code",
    ...withTaskHelpers(plan, tests, runnable),
  });
  const task = JSON.stringify({ statement: plan.statement, starter: plan.starter, pieceLines });
  const run: RunTests = ({ language, launch }, allowed) =>
    runTestCode(workbench.sandbox, launch, { ...allowed, task: language === "python" ? task : undefined });
  const referenceSeconds = once(async (): Promise<number> => {
    if (!reference) return 0;
    const key = `${reference.key} ${name}`;
    const stored = cache.get(key);
    if (typeof stored === "number") return stored;
    const built = await reference.build(programOf(reference.runnable));
    const { failed, unsupported, cpuSeconds } = await run(built, {
      ...referenceLimits(limits),
      goOn: false,
    });
    if (unsupported) throw unsupportedTests(unsupported);
    if (failed[0]) throw referenceFault(failed[0]);
    cache.put(key, cpuSeconds);
    return cpuSeconds;
  });
  const ofEmptySample = new Map<string, Promise<string | undefined>>();
  /** The tests alone must show their fault, since a sample could fake it to escape a failure. */
  const checkTests = async (runnable: Runnable, hasPassed = false): Promise<void> => {
    const fault =
      ofEmptySample.get(runnable.language) ??
      faultOfTests(programOf({ ...runnable, code: "" }), setting, run);
    ofEmptySample.set(runnable.language, fault);
    fault.catch(() => ofEmptySample.delete(runnable.language));
    const found = await fault;
    // Their assertions have run if a sample has passed them.
    if (found && !(hasPassed && INCOMPLETE.test(found)))
      throw new SetUpFault(`The task's tests are at fault: ${found}`);
  };
  return {
    name,
    async checkBuildFailure(runnable, problem) {
      if (BROKEN_TESTS.test(problem)) await checkTests(runnable);
      if (!reference && MAY_BE_CPP_SYNTAX.test(problem) && (await isBrokenCpp(tests)))
        throw new SetUpFault(`The task's tests are at fault: ${problem.split("\n")[0]}`);
    },
    programOf,
    prepare: referenceSeconds,
    async run(contestant) {
      const seconds = secondsAllowed(limits, await referenceSeconds());
      const { passed, failed, unsupported } = await run(contestant, {
        seconds,
        totalSeconds: Math.max(limits.suite, seconds),
        goOn: setting.details,
      });
      // A test that has already failed settles it, whatever the rest would do.
      if (unsupported && failed.length === 0) throw unsupportedTests(unsupported);
      // The JavaScript harness counts test code in which nothing was asserted as one test.
      const isQuietPass = failed.length === 0 && passed <= (contestant.language.endsWith("script") ? 1 : 0);
      const isBlindPass = failed.length === 0 && BLIND_TO_ASSERTIONS.includes(contestant.language);
      if (isBlindPass && !CAN_FAIL.test(tests.replace(STRINGS, "")))
        throw new SetUpFault("The task's tests are at fault: they assert nothing.");
      // The reference, if there is one, has run them to their end.
      const isSuspect = (text: string): boolean =>
        BROKEN_TESTS.test(text) || (!reference && INCOMPLETE.test(text));
      if (isQuietPass || failed.some(({ actual }) => isSuspect(actual)))
        await checkTests(contestant, passed > 0 && isQuietPass);
      // Test code with no assertion that the harness can see is one test.
      return {
        failures: failed,
        passed: isQuietPass ? 1 : passed,
        total: Math.max(1, passed + failed.length),
      };
    },
  };
}

/** Test code may begin by closing the sample's function, and may be bare statements. */
async function isBrokenCpp(tests: string): Promise<boolean> {
  const code = tests.replace(/^\s*\}/, "");
  return Boolean(
    (await syntaxProblem(code, "cpp")) && (await syntaxProblem(`void f() {\n${code}\n}`, "cpp")),
  );
}

function unsupportedTests(why: string): SetUpFault {
  return new SetUpFault(`The task's tests cannot be run as they are written: ${why}`);
}

async function faultOfTests(
  program: Program & { form: "code" },
  { workbench, limits }: Setting,
  run: RunTests,
): Promise<string | undefined> {
  const { language } = program;
  const built = await (await workbench.toolsFor(language)).runner.build(program);
  if (isBuildFailure(built)) return BROKEN_TESTS.test(built.problem) ? built.problem : undefined;
  const allowed = { seconds: limits.least, totalSeconds: limits.suite, goOn: true };
  const { failed, unsupported } = await run({ language, launch: built }, allowed);
  if (failed.length === 0)
    return unsupported ?? "an empty program passes them. Is a test function never called?";
  return failed.find(({ actual }) => BROKEN_TESTS.test(actual) || INCOMPLETE.test(actual))?.actual;
}
