/** Argument lists: all of a suite in one process and in order, with the results compared outside it. */

import type { CallSuite, TestPlan } from "../../records/tests/test-plan.js";
import { sum } from "../../stats/describe.js";
import { type Attempt, attemptCalls } from "./call-attempt.js";
import { callCases } from "./call-cases.js";
import type { ReferenceResults } from "./reference-results.js";
import { SetUpFault } from "./set-up-fault.js";
import type { Candidate, FailedCase, SuiteTester, TaskContext } from "./suite.js";

/** Trying known killers first takes a process of its own, which pays only if reaching them in order is slow. */
const WORTH_A_SHORT_CUT_SECONDS = 0.05;
const SHORT_CUT_SECONDS = 1;

const EFFECTS_UNSEEN =
  "Argument lists check only what a function returns, not what it changes or prints. Write these tests as test code.";

export function callSuite(suite: CallSuite, context: TaskContext): SuiteTester {
  const { plan, limits, details } = context;
  const cases = callCases(suite, context);
  const { reference } = cases;
  const inOrder = {
    tests: [...suite.cases.keys()],
    totalSeconds: () => Math.max(limits.suite, limits.factor * sum(reference.results.seconds)),
  };
  /** Tests on which a sample gave a wrong answer only after a long run. */
  const killers = new Set<number>();

  const attempt = async (candidate: Candidate): Promise<Attempt> => {
    if (killers.size > 0 && !details) {
      const first = { tests: [...killers], totalSeconds: () => SHORT_CUT_SECONDS };
      const shortCut = await attemptCalls(candidate, first, cases, context);
      // An error or a timeout proves nothing here: in order, earlier calls might have filled the sample's memo.
      if (shortCut.failures[0]?.outcome === "fail") return shortCut;
    }
    return attemptCalls(candidate, inOrder, cases, context);
  };
  /** Why the outcome says nothing, if the function works by its effects. */
  const doubtAboutEffects = (failure: FailedCase | undefined, candidate: Candidate): string | undefined => {
    if (failure) {
      const isAsAsked = isNothingReturned(failure) && !context.reference && asksForNoResult(plan, candidate);
      return isAsAsked ? "The task asks for no result, but its tests expect one." : undefined;
    }
    const checksNothing =
      !plan.isVetted &&
      !plan.checker &&
      expectsNothing(suite, reference.results) &&
      !hasOtherChecks(plan, suite);
    return checksNothing ? "Every test expects no result, so an empty function passes them." : undefined;
  };
  return {
    name: suite.name,
    prepare: cases.prepare,
    skip: () => reference.release(),
    async test(candidate) {
      if (suite.cases.length === 0) return { failures: [], passed: 0, total: 0 };
      const { failures, passed, secondsToFail } = await attempt(candidate);
      const [first] = failures;
      if (first?.outcome === "fail" && secondsToFail > WORTH_A_SHORT_CUT_SECONDS)
        killers.add(first.index as number);
      if (first) reference.release();
      const doubt = doubtAboutEffects(first, candidate);
      if (doubt) throw new SetUpFault(`${doubt} ${EFFECTS_UNSEEN}`);
      return { failures, passed, total: suite.cases.length };
    },
  };
}

/** Whether every test expects no result, as those of a function that works by its effects do. */
function expectsNothing({ cases }: CallSuite, { values }: ReferenceResults): boolean {
  return cases.every(({ expected }, index) =>
    expected === undefined ? values[index]?.isNull : expected === null,
  );
}

function hasOtherChecks({ suites }: TestPlan, suite: CallSuite): boolean {
  return suites.some(
    (other) =>
      other !== suite && (other.form !== "calls" || other.cases.some(({ expected }) => expected !== null)),
  );
}

function isNothingReturned({ outcome, actual }: FailedCase): boolean {
  return outcome === "fail" && /^(None|null|undefined)$/.test(actual);
}

/** Then the expected value is what the function should leave in its argument, or print. */
function asksForNoResult({ statement = "" }: TestPlan, { entryPoint }: Candidate): boolean {
  const inWords =
    /\b(do not|don't|does not|doesn't|should not) return anything(?! (if|when))|\breturns? nothing(?! (if|when))/i;
  const declarations = statement.split("\n").filter((line) => line.includes(`${entryPoint}(`));
  return inWords.test(statement) || declarations.some((line) => /-> None\b|\bvoid\b/.test(line));
}
