/** Tests the samples of one task. They share its parsed tests, its reference's results, and identical programs' verdicts. */
import { AssizeError } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import { isRunnable, USUAL_LANGUAGE } from "../../execution/runnable.js";
import { excuseFor, Witness } from "../../execution/sandbox/witness.js";
import type { Tools } from "../../execution/workbench.js";
import { type Built, isBuildFailure, type Program } from "../../languages/parts/runner.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import { identityOfTests } from "../../records/tests/read-tests.js";
import type { Suite, TestPlan } from "../../records/tests/test-plan.js";
import { doubtAboutLanguage } from "../../replies/guessed-language.js";
import { runnableProgram, runnableReference } from "../../replies/program/program.js";
import {
  type Bench,
  once,
  type Runnable,
  type Setting,
  SetUpFault,
  type SuiteResult,
  type SuiteRunner,
} from "./bench.js";
import { callSuite } from "./call-suite.js";
import { codeSuite } from "./code-suite.js";
import { inputSuite } from "./input-suite.js";
import { withLibraryAdvice } from "./missing-library.js";
import { scoreOf } from "./score-of.js";

export interface Task {
  plan: TestPlan;
  /** Which of the task's tests the plan has kept, if not all. */
  part?: number[];
  /** Any of its samples, for the task's own fields. */
  example: Sample;
  usesReference: boolean;
}

export class TaskTests {
  /** Covers the tests, all that was concluded from the task about how to run them, and the limits. */
  readonly key: string;
  private readonly verdicts = new Map<string, Promise<Score>>();
  private readonly ofReference = new Witness();
  private readonly reference = once(() => this.findReference());
  private readonly suites = once(async () => {
    const setting = await this.setting();
    return this.task.plan.suites.map((suite) => runnerOf(suite, setting));
  });

  constructor(
    private readonly task: Task,
    private readonly bench: Bench,
  ) {
    const { plan, example, part } = task;
    // The cases can be megabytes, and their text is in the identity.
    const suites = plan.suites.map((suite) => ({ ...suite, cases: undefined }));
    this.key = sha256(identityOfTests(example) + JSON.stringify([{ ...plan, suites }, part, bench.limits]));
  }

  async setting(): Promise<Setting> {
    return { ...this.bench, plan: this.task.plan, reference: await this.reference() };
  }

  /** Rejects with a `SetUpFault` if a toolchain does not work. */
  async score(sample: Sample, warn = this.bench.warn): Promise<Score> {
    if (sample.patch !== undefined || sample.files)
      return unscored("unsupported_language", "A patch or several files cannot be run as one program.");
    const found = await runnableProgram(sample, this.task.plan);
    const language = found.language ?? USUAL_LANGUAGE;
    if (!isRunnable(language))
      return unscored(
        "unsupported_language",
        `Code in ${language} cannot be run. If it is not in that language, state its "language".`,
      );
    const runnable = { ...found, language };
    const tools = await this.toolsFor(runnable);
    const { runner } = tools;
    const referenceKey = (await this.reference())?.key;
    const key = sha256(
      JSON.stringify([this.key, referenceKey, runner.fingerprint, runnable, this.bench.details]),
    );
    const verdict = this.verdicts.get(key) ?? this.storedOrRun(key, runnable);
    this.verdicts.set(key, verdict);
    verdict.catch(() => this.verdicts.delete(key));
    const score = await verdict.catch((error) => {
      if (error instanceof SetUpFault) return unscored("environment", error.message);
      throw error;
    });
    const { conventions, suites } = this.task.plan;
    // Test code, or a data set's conventions, make the language plain.
    const isOpen = ["plain", "contest"].includes(conventions) && suites.every(({ form }) => form !== "code");
    if (score.outcome === "error" && isOpen) {
      const hasLoaded = score.failures?.[0]?.index !== undefined;
      const doubt = await doubtAboutLanguage(sample, runnable.code, language, hasLoaded);
      if (doubt !== undefined) return unscored("unsupported_language", doubt);
    }
    return withLibraryAdvice(score, sample, tools, warn);
  }

  private async storedOrRun(key: string, runnable: Runnable): Promise<Score> {
    const stored = this.bench.cache.get(key) as Score | undefined;
    if (stored) return stored;
    const suites = await this.suites();
    await Promise.all(suites.map((suite) => suite.prepare())).catch((error) => {
      const excuse = error instanceof SetUpFault && this.excuseFor(this.ofReference, error.message);
      throw excuse ? new SetUpFault(`${error.message}. ${excuse}`) : error;
    });
    const witness = new Witness();
    let score = await this.run(suites, runnable, witness);
    if (score.value !== 1 && witness.hadChildren) score = await this.run(suites, runnable, witness);
    const excuse = score.value !== 1 && this.excuseFor(witness, score.reason ?? "");
    if (excuse) return unscored("environment", `${excuse} ${score.reason}`);
    this.bench.cache.put(key, score);
    return score;
  }

  private excuseFor({ refused }: Witness, failure: string): string | undefined {
    const { plan, example } = this.task;
    // The puzzles of the other conventions speak of servers and ports, and need none.
    if (plan.conventions !== "plain") return excuseFor(refused, failure, "");
    const { problem, prompt, reference, tests, exactTests } = example;
    const texts = [problem, prompt, reference, plan.entryPoint, exactTests ?? JSON.stringify(tests)];
    return excuseFor(refused, failure, texts.join("\n").replaceAll("\\n", "\n"));
  }

  private async run(suites: SuiteRunner[], runnable: Runnable, witness: Witness): Promise<Score> {
    const build = this.builder();
    const results = await Promise.all(
      suites.map(async (suite): Promise<SuiteResult> => {
        const built = await build(suite.programOf(runnable));
        if (!isBuildFailure(built)) return suite.run({ ...runnable, launch: { ...built, witness } });
        await suite.checkBuildFailure?.(runnable, built.problem);
        return { failures: [{ outcome: "error", actual: built.problem }], passed: 0, total: suite.size ?? 1 };
      }),
    );
    return scoreOf(
      suites.map(({ name }) => name),
      results,
      this.bench.details,
    );
  }

  /** Suites of one form share a build. */
  builder(): (program: Program) => Promise<Built> {
    const builds = new Map<string, Promise<Built>>();
    const build = async (program: Program): Promise<Built> => {
      const { runner } = await this.toolsFor(program);
      return runner.build(program).catch((error) => {
        throw error instanceof AssizeError ? new SetUpFault(error.message) : error;
      });
    };
    return (program) => {
      const key = JSON.stringify(program);
      const built = builds.get(key) ?? build(program);
      builds.set(key, built);
      built.catch(() => builds.delete(key));
      return built;
    };
  }

  private async toolsFor({ language }: Pick<Runnable, "language">): Promise<Tools> {
    const tools = await this.bench.workbench.toolsFor(language).catch((error) => {
      throw error instanceof AssizeError ? new SetUpFault(error.message) : error;
    });
    if (tools.fault !== undefined) throw new SetUpFault(tools.fault);
    return tools;
  }

  private async findReference(): Promise<Setting["reference"]> {
    const { example, plan, usesReference } = this.task;
    const found = usesReference ? await runnableReference(example, plan) : undefined;
    const language = found?.language ?? USUAL_LANGUAGE;
    if (!found || !isRunnable(language)) return undefined;
    const runnable = { ...found, language };
    const { runner } = await this.toolsFor(runnable);
    const build = this.builder();
    return {
      runnable,
      key: sha256(JSON.stringify([this.key, runner.fingerprint, runnable])),
      build: async (program) => {
        const built = await build(program);
        if (isBuildFailure(built))
          throw new SetUpFault(`The task's reference does not compile: ${built.problem}`);
        return { ...runnable, launch: { ...built, witness: this.ofReference } };
      },
    };
  }
}

function runnerOf(suite: Suite, setting: Setting): SuiteRunner {
  if (suite.form === "calls") return callSuite(suite, setting);
  return suite.form === "code" ? codeSuite(suite, setting) : inputSuite(suite, setting);
}
