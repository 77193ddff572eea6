/** Decides when a reference runs on a suite of argument lists: once for all samples, and only as far as they need it. */
import type { CallSuite } from "../../records/tests/test-plan.js";
import {
  fromStored,
  noResults,
  type ReferenceResults,
  type StoredResults,
  toStored,
} from "./reference-results.js";
import { runReference } from "./reference-run.js";
import { once, SetUpFault } from "./set-up-fault.js";
import type { Candidate, TaskContext } from "./suite.js";

/** A few references take most of a run's time. Past this, a sample runs beside a vetted one. */
const SLOW_REFERENCE_SECONDS = 0.1;

const opened = new WeakMap<Candidate, Map<CallSuite, SharedReference>>();

/** All who go through a task's suite share one, since the cache keeps only digests of large results. */
export function referenceFor(suite: CallSuite, context: TaskContext): SharedReference {
  const { reference } = context;
  const bySuite = (reference && opened.get(reference)) ?? new Map<CallSuite, SharedReference>();
  if (reference) opened.set(reference, bySuite);
  if (!bySuite.has(suite)) bySuite.set(suite, new SharedReference(suite, context));
  return bySuite.get(suite) as SharedReference;
}

export class SharedReference {
  private known = noResults();
  private allowsDigests: boolean;
  private running: { isSlow: boolean; isWanted: boolean } | undefined;
  private fault: unknown;
  private samples = 0;
  private readonly waiters: (() => void)[] = [];
  private readonly entry = once(async () => {
    const entry = await this.context.entry<StoredResults>(this.suite.name);
    const stored = entry.get();
    if (stored) this.known = fromStored(stored);
    return entry;
  });

  constructor(
    private readonly suite: CallSuite,
    private readonly context: TaskContext,
  ) {
    this.allowsDigests = Boolean(context.plan.isVetted && !context.checker);
  }

  /** As far as they have come. They stay empty in a task that has no reference. */
  get results(): Readonly<ReferenceResults> {
    return this.known;
  }

  /** Until two of them differ, large values travel as digests. */
  get takesDigests(): boolean {
    return this.allowsDigests;
  }

  /** Once for each sample. Resolves when the sample may start. */
  async join(): Promise<void> {
    const { reference, checker, plan } = this.context;
    if (!reference && !checker && this.suite.cases.some(({ expected }) => expected === undefined))
      throw new SetUpFault('A test states no expected value, and the task has no "reference" to give one.');
    this.samples++;
    if (reference) await this.entry();
    // Users' own references run to their end first, so that a fault in one always shows.
    await this.runUntil(() => this.isComplete() || Boolean(plan.isVetted && this.running?.isSlow));
  }

  /** A sample has failed. If it is the task's only one, the rest of the results would go unused. */
  release(): void {
    if (this.running && this.samples === 1) this.running.isWanted = false;
  }

  has(index: number): boolean {
    return !this.context.reference || index < this.known.values.length;
  }

  isComplete(): boolean {
    return this.has(this.suite.cases.length - 1);
  }

  /** Afterwards, all results are there, and none is a digest. */
  async fetchValues(): Promise<void> {
    this.allowsDigests = false;
    await this.runUntil(() => this.isComplete() && !this.known.values.some(({ isDigest }) => isDigest));
  }

  async runUntil(isEnough: () => boolean): Promise<void> {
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

  private async start(): Promise<void> {
    const { context, takesDigests } = this;
    const { cases } = this.suite;
    const running = { isSlow: false, isWanted: true };
    const onProgress = (results: ReferenceResults, seconds: number): boolean => {
      running.isSlow = seconds > SLOW_REFERENCE_SECONDS;
      if (results.values.length >= this.known.values.length) this.known = results;
      if (running.isSlow) this.wakeAll();
      return running.isWanted;
    };
    this.running = running;
    try {
      const results = await runReference(
        context.reference as Candidate,
        { cases, takesDigests, onProgress },
        context,
      );
      if (results.values.length === cases.length) (await this.entry()).put(toStored(results));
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
