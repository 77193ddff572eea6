/** Tests the samples of one task. They share its parsed tests, its reference's results, and identical programs' verdicts. */

import { AssizeError } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import type { CacheEntry } from "../../execution/local-executor.js";
import { unsupportedLanguage } from "../../execution/sandbox/failure.js";
import { confirmed, excuseFor, Witness } from "../../execution/sandbox/witness.js";
import { identityOfTests } from "../../input/read-tests.js";
import type { Language } from "../../languages/language.js";
import { languageNamed, USUAL_LANGUAGE } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import type { Suite, TestPlan } from "../../records/tests/test-plan.js";
import { doubtAboutLanguage } from "../../replies/guessed-language.js";
import {
  type RunnableProgram,
  runnableProgram,
  runnableReference,
  sanitizedProgram,
} from "../../replies/program/program.js";
import { openChecker } from "../checker/open-checker.js";
import { callSuite } from "./call-suite.js";
import { codeSuite } from "./code-suite.js";
import { inputSuite } from "./input-suite.js";
import { errorsIn, withLibraryAdvice } from "./library-advice.js";
import { scoreOf } from "./score-of.js";
import { once, SetUpFault, scoreLastingFault } from "./set-up-fault.js";
import {
  type Candidate,
  candidateFrom,
  type SuiteResult,
  type SuiteTester,
  type TaskContext,
  type TestContext,
} from "./suite.js";

export interface Task {
  plan: TestPlan;
  /** Which of the task's tests the plan has kept, if not all. */
  part?: number[];
  /** Any of its samples, for the task's own fields. */
  example: Sample;
  usesReference: boolean;
}

/** Gives nothing if its language cannot be run. */
export function asCandidate(found: RunnableProgram, plan: TestPlan): Candidate | undefined {
  const language = found.language === undefined ? USUAL_LANGUAGE : languageNamed(found.language);
  return language?.runner && candidateFrom({ ...found, language }, plan);
}

/** Gives nothing if the task has none that can be run on its tests. */
export async function findReference(task: Sample, plan: TestPlan): Promise<Candidate | undefined> {
  const found = await runnableReference(task, plan);
  const reference = found && asCandidate(found, plan);
  const toolchain = await reference?.language.runner?.();
  return plan.suites.every(({ form }) => toolchain?.forms.includes(form)) ? reference : undefined;
}

export class TaskTests {
  /** Rejects with a `SetUpFault` if the reference's toolchain does not work. */
  readonly context: () => Promise<TaskContext> = once(() => this.openContext());
  private readonly suites = once(async () => {
    const context = await this.context();
    return Promise.all(this.task.plan.suites.map((suite) => testerFor(suite, context, this.task.example)));
  });
  private readonly verdicts = new Map<string, Promise<Score>>();

  constructor(
    private readonly task: Task,
    private readonly ofRun: TestContext,
  ) {}

  /** Rejects with a `SetUpFault` if a toolchain does not work. */
  async score(sample: Sample, warn: (message: string) => void, { everySuite = true } = {}): Promise<Score> {
    const { plan } = this.task;
    if (sample.patch !== undefined || sample.files)
      return unscored("unsupported_language", "A patch or several files cannot be run as one program.");
    // Checks were written for programs without their usage lines.
    const found = await (plan.suites.some(hasChecks)
      ? sanitizedProgram(sample, { ...plan, suites: [] })
      : runnableProgram(sample, plan));
    const candidate = asCandidate(found, plan);
    if (!candidate) return unscored("unsupported_language", unsupportedLanguage(found.language ?? "").text);
    await this.requireToolchain(candidate.language);
    const entry = await (await this.context()).entry<Score>({ details: this.ofRun.details }, candidate);
    const verdict =
      this.verdicts.get(entry.key + everySuite) ?? this.storedOrTested(entry, candidate, everySuite);
    this.verdicts.set(entry.key + everySuite, verdict);
    verdict.catch(() => this.verdicts.delete(entry.key + everySuite));
    const score = await verdict.catch(scoreLastingFault);
    // Test code, or its data set, makes the language plain.
    const isOpen = plan.language === undefined && plan.suites.every(({ form }) => form !== "code");
    if (score.outcome === "error" && isOpen) {
      const hasLoaded = score.failures?.[0]?.index !== undefined;
      const doubt = await doubtAboutLanguage(sample, candidate.code, candidate.language, { hasLoaded });
      if (doubt !== undefined) return unscored("unsupported_language", doubt);
    }
    const library = await this.ofRun.executor.missingLibrary(candidate.program, errorsIn(score));
    return library ? withLibraryAdvice(score, library, sample, warn) : score;
  }

  private async storedOrTested(
    entry: CacheEntry<Score>,
    candidate: Candidate,
    everySuite: boolean,
  ): Promise<Score> {
    const stored = entry.get();
    if (stored && !(everySuite && Object.values(stored.suites ?? {}).includes("skipped"))) return stored;
    const [{ reference }, suites] = await Promise.all([this.context(), this.suites()]);
    await Promise.all(suites.map((suite) => suite.prepare())).catch((error) => {
      const excuse =
        error instanceof SetUpFault && this.excuseFor(reference?.witness?.refused ?? [], error.message);
      throw excuse ? new SetUpFault(`${error.message}. ${excuse}`) : error;
    });
    const names = suites.map(({ name }) => name);
    const test = async (witness: Witness): Promise<Score> => {
      const watched = { ...candidate, witness };
      const results = await (everySuite
        ? Promise.all(suites.map((suite) => suite.test(watched)))
        : untilFailure(suites, watched));
      return scoreOf(names, results, this.ofRun.details);
    };
    const { result: score, refused } = await confirmed(test, ({ value }) => value !== 1);
    const excuse = score.value !== 1 && this.excuseFor(refused, score.reason ?? "");
    if (excuse) return unscored("environment", `${excuse} ${score.reason}`);
    entry.put(score);
    return score;
  }

  private excuseFor(refused: Iterable<string>, failure: string): string | undefined {
    const { plan, example } = this.task;
    if (plan.isPuzzle || plan.conventions.isContest) return excuseFor(refused, failure, "");
    const { problem, prompt, reference, tests, exactTests } = example;
    const texts = [problem, prompt, reference, plan.entryPoint, exactTests ?? JSON.stringify(tests)];
    return excuseFor(refused, failure, texts.join("\n").replaceAll("\\n", "\n"));
  }

  private async requireToolchain(language: Language): Promise<void> {
    const fault = await this.ofRun.executor.prepare(language).catch((error) => {
      if (error instanceof AssizeError) return error.message;
      throw error;
    });
    if (fault !== undefined) throw new SetUpFault(fault);
  }

  private async openContext(): Promise<TaskContext> {
    const { plan, example, part, usesReference } = this.task;
    const { executor, limits } = this.ofRun;
    const reference = usesReference ? await findReference(example, plan) : undefined;
    if (reference) await this.requireToolchain(reference.language);
    const checker = plan.checker && openChecker(plan.checker, executor);
    // The cases can be megabytes, and their text is in the identity.
    const suites = plan.suites.map((suite) => ({ ...suite, cases: undefined }));
    const tests = sha256(identityOfTests(example) + JSON.stringify([{ ...plan, suites }, part, limits]));
    return {
      ...this.ofRun,
      plan,
      reference: reference && { ...reference, witness: new Witness() },
      checker: checker && { ...checker, taskId: example.task_id },
      entry(purpose, candidate) {
        const programs = [reference, checker, candidate].flatMap((each) => each?.program ?? []);
        return executor.entry(programs, [tests, reference?.entryPoint, candidate?.entryPoint, purpose]);
      },
    };
  }
}

/** The first suite that fails decides the score. */
async function untilFailure(suites: SuiteTester[], candidate: Candidate): Promise<SuiteResult[]> {
  const results: SuiteResult[] = [];
  for (const suite of suites) {
    if (results.at(-1)?.failures.length) suite.skip?.();
    else results.push(await suite.test(candidate));
  }
  return results;
}

function hasChecks(suite: Suite): boolean {
  return suite.form === "code" && suite.checks !== undefined;
}

async function testerFor(suite: Suite, context: TaskContext, task: Sample): Promise<SuiteTester> {
  if (suite.form === "code" && suite.checks)
    return (await import("./check-suite.js")).checkSuite(suite, context, task);
  if (suite.form === "calls") return callSuite(suite, context);
  return suite.form === "code" ? codeSuite(suite, context) : inputSuite(suite, context);
}
