/** The right results of a suite of argument lists: the stated ones, and the reference's as far as they are needed. */

import { MIB } from "../../base/limits.js";
import type { CallResult } from "../../execution/run-calls.js";
import { framed } from "../../execution/sandbox/frames.js";
import { decodeValue, encodeValue } from "../../execution/sandbox/wire.js";
import type { Program, RunnableLanguage } from "../../languages/parts/runner.js";
import type { Call, CallSuite } from "../../records/tests/test-plan.js";
import { type Failure, type Runnable, type Setting, SetUpFault } from "./bench.js";
import { checkCall } from "./check-call.js";
import {
  digestOf,
  fromStored,
  isDigest,
  isNothing,
  largestNumberIn,
  type ReferenceResults,
  type StoredResults,
  toStored,
} from "./reference-results.js";
import { runReference } from "./reference-run.js";

const SLOWEST_BYTES_PER_SECOND = 20 * MIB;
/** A few of EvalPlus's references take most of a run's time. Past this, a sample runs beside its reference. */
const SLOW_REFERENCE_SECONDS = 0.1;

/** The comparison needs a value of which only the digest is at hand. */
export const UNDECIDED = "undecided";

const nothingKnown = (): ReferenceResults => ({ values: [], seconds: [], sizes: [], firstFloats: -1 });

export class Expectations {
  known: ReferenceResults = nothingKnown();
  /** Until two of them differ, large values travel as digests. */
  takesDigests: boolean;
  private readonly encoded = new Map<boolean, Buffer[]>();
  private running: { isSlow: boolean; isWanted: boolean } | undefined;
  private fault: unknown;
  private largest: number | undefined;
  private samples = 0;
  private waiters: (() => void)[] = [];

  constructor(
    private readonly suite: CallSuite,
    private readonly setting: Setting,
    private readonly programOf: (runnable: Runnable) => Program,
  ) {
    this.takesDigests = setting.plan.conventions === "evalplus";
  }

  /** Once for each sample. Resolves when the sample may start. */
  async prepare(): Promise<void> {
    const { reference, cache, plan } = this.setting;
    if (!reference && this.suite.cases.some(({ expected }) => expected === undefined))
      throw new SetUpFault('A test states no expected value, and the task has no "reference" to give one.');
    const stored = reference && this.samples === 0 && cache.get(`${reference.key} ${this.suite.name}`);
    if (stored) this.known = fromStored(stored as StoredResults);
    this.samples++;
    // Users' own references run to their end first, so that a fault in one always shows.
    await this.until(
      () => this.isComplete() || (plan.conventions === "evalplus" && Boolean(this.running?.isSlow)),
    );
  }

  /** A task's only sample has failed, so the rest of the reference's results would go unused. */
  release(): void {
    if (this.running && this.samples === 1) this.running.isWanted = false;
  }

  has(index: number): boolean {
    return !this.setting.reference || index < this.known.values.length;
  }

  isComplete(): boolean {
    return this.has(this.suite.cases.length - 1);
  }

  /** Afterwards, nothing is undecided. */
  async completeWithValues(): Promise<void> {
    this.takesDigests = false;
    await this.until(() => this.isComplete() && !this.known.values.some(isDigest));
  }

  /** Keeps the reference running until the condition holds. */
  async until(isEnough: () => boolean): Promise<void> {
    while (!isEnough()) {
      const { fault } = this;
      // Only a fault of the set-up is final.
      if (!(fault instanceof SetUpFault)) this.fault = undefined;
      if (fault) throw fault;
      if (this.running) this.running.isWanted = true;
      else void this.start();
      await new Promise<void>((wake) => this.waiters.push(wake));
    }
  }

  /** Handing over a large result takes time that is not the sample's. */
  secondsToSend(index: number): number {
    return (this.known.sizes[index] ?? 0) / SLOWEST_BYTES_PER_SECOND;
  }

  inputsFor(language: RunnableLanguage): Buffer[] {
    const isPython = language === "python";
    const inputs =
      this.encoded.get(isPython) ?? this.suite.cases.map(({ args }) => framed(encodeValue(args, language)));
    this.encoded.set(isPython, inputs);
    return inputs;
  }

  check(
    index: number,
    result: CallResult,
    runnable: Runnable,
    tookDigests: boolean,
  ): Failure | typeof UNDECIDED | undefined {
    const call = this.suite.cases[index] as Call;
    const known = call.expected === undefined ? this.known.values[index] : undefined;
    const own = "value" in result ? result.value : undefined;
    const hasDigest =
      known !== undefined && (isDigest(known) || (tookDigests && own !== undefined && isDigest(own)));
    if (known && own && (hasDigest ? digestOf(known).equals(digestOf(own)) : known.equals(own)))
      return undefined;
    if (hasDigest) return UNDECIDED;
    const followsFloats = this.known.firstFloats >= 0 && index >= this.known.firstFloats;
    const expected = known ? decodeValue(known) : call.expected;
    const largestOfReference = known && (() => (this.largest ??= largestNumberIn(this.known)));
    const checked = { index, call, result, expected, followsFloats, largestOfReference };
    return checkCall(checked, runnable, this.setting);
  }

  /** Whether every test expects `None`, as those of a function that works by its effects do. */
  expectsNothing(): boolean {
    return this.suite.cases.every(({ expected }, index) => {
      const known = this.known.values[index];
      return expected === undefined ? known !== undefined && isNothing(known) : expected === null;
    });
  }

  private async start(): Promise<void> {
    const { setting, suite } = this;
    const reference = setting.reference as NonNullable<Setting["reference"]>;
    const running = { isSlow: false, isWanted: true };
    const results = nothingKnown();
    const onProgress = (seconds: number): boolean => {
      running.isSlow = seconds > SLOW_REFERENCE_SECONDS;
      if (results.values.length >= this.known.values.length) this.known = results;
      if (running.isSlow) this.wakeAll();
      return running.isWanted;
    };
    this.running = running;
    try {
      const contestant = await reference.build(this.programOf(reference.runnable));
      const inputs = this.inputsFor(contestant.language);
      await runReference(
        contestant,
        { cases: suite.cases, inputs, results, onProgress, takesDigests: this.takesDigests },
        setting,
      );
      if (results.values.length === suite.cases.length)
        setting.cache.put(`${reference.key} ${suite.name}`, toStored(results));
    } catch (error) {
      this.fault = error;
    }
    this.running = undefined;
    this.wakeAll();
  }

  private wakeAll(): void {
    for (const wake of this.waiters.splice(0)) wake();
  }
}
