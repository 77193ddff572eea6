/** The rows of the kill matrix. A wrong program may loop for ever on every test, so each kind has a way to end soon. */
import type { Candidate } from "../../../scorers/tests/suite.js";
import { secondsAllowed } from "../../../scorers/tests/time-limits.js";
import type { Kills } from "./matrix.js";
import type { TaskTrials, TestVerdict, Trial } from "./task-trials.js";
import { toTestSet } from "./test-set.js";

/** The first pass over a sample only sorts the quick tests from the slow ones. */
const FIRST_PASS = { least: 0.01, factor: 4 };
const MOST_FIRST_PASS_OVERRUN_SECONDS = 20;
/** A mutant that reaches this limit is killed. */
const MUTANT_LIMIT = { least: 0.05, factor: 10 };
const MOST_MUTANT_TIMEOUTS = 3;

type Verdicts = Map<number, TestVerdict>;
type StoredKills = Record<keyof Kills, string>;

function secondsUnder(trials: TaskTrials, limits: { least: number; factor: number }): Trial["secondsFor"] {
  const own = { ...trials.context.limits, ...limits };
  return (test) => secondsAllowed(own, trials.tests[test]?.seconds);
}

/**
 * Every test runs under a short limit, which decides nothing if it is reached. Those tests run again under the real
 * limit, for `slowSeconds` in all. `timeouts` are tests that are already known to reach the real limit.
 */
export async function killsOfSample(
  trials: TaskTrials,
  candidate: Candidate,
  timeouts: number[],
  slowSeconds: number,
): Promise<Kills> {
  const stored = await trials.cached(["sample", timeouts, slowSeconds], candidate, async () => {
    const all = [...trials.tests.keys()];
    const verdicts: Verdicts = new Map(timeouts.map((test) => [test, "timeout"]));
    const open = (): number[] => all.filter((test) => !verdicts.has(test));
    const afterOverrun: number[] = [];
    let overrun = 0;
    const firstPass = (tests: number[]): Trial => ({
      tests,
      secondsFor: secondsUnder(trials, FIRST_PASS),
      isQuick: true,
      onVerdict(test, verdict, seconds) {
        if (verdict === "timeout") overrun += seconds;
        else if (verdict === "fail" && overrun > 0) afterOverrun.push(test);
        else verdicts.set(test, verdict);
        return overrun < MOST_FIRST_PASS_OVERRUN_SECONDS;
      },
    });
    if (!(await trials.run(candidate, firstPass(open()))))
      return toStored(new Map(all.map((test) => [test, "fail"])), trials);

    // An interrupted call may have left the program's state in pieces, so later failures are checked in a new process.
    const doubted = new Set(afterOverrun);
    let spent = 0;
    const underRealLimits = (tests: number[]): Trial => ({
      tests,
      secondsFor: secondsUnder(trials, trials.context.limits),
      isQuick: false,
      onVerdict(test, verdict, seconds) {
        verdicts.set(test, verdict);
        if (!doubted.has(test) || verdict === "timeout") spent += seconds;
        return doubted.has(test) ? verdict !== "timeout" : spent < slowSeconds;
      },
    });
    await trials.run(candidate, underRealLimits(afterOverrun));
    if (spent < slowSeconds) await trials.run(candidate, underRealLimits(open()));
    return toStored(verdicts, trials);
  });
  return fromStored(stored);
}

export interface MutantOrder {
  base: number[];
  /** Each runs on every mutant that the base tests do not kill with ease. */
  cheap: number[];
  /** The cheapest first. They run only until the mutant is killed. */
  dear: number[];
}

/** Gives nothing for a mutant that does not compile or load, which no test can take the credit for. */
export async function killsOfMutant(
  trials: TaskTrials,
  candidate: Candidate,
  { base, cheap, dear }: MutantOrder,
): Promise<Kills | undefined> {
  const purpose = ["mutant", toTestSet(base).toString(16), dear];
  const stored = await trials.cached(purpose, candidate, async () => {
    const verdicts: Verdicts = new Map();
    const seen = { pass: 0, fail: 0, timeout: 0 };
    const run = (tests: number[], isEnough: () => boolean): Promise<boolean> | boolean =>
      isEnough() ||
      trials.run(candidate, {
        tests,
        secondsFor: secondsUnder(trials, MUTANT_LIMIT),
        isQuick: true,
        onVerdict(test, verdict) {
          verdicts.set(test, verdict);
          seen[verdict]++;
          return !isEnough();
        },
      });
    if (!(await run(base, () => seen.timeout > 0))) return null;
    const isEasy = seen.timeout > 0 || seen.fail > base.length / 2;
    if (!(await run(cheap, () => isEasy || seen.timeout >= MOST_MUTANT_TIMEOUTS))) return null;
    if (!(await run(dear, () => seen.fail + seen.timeout > 0))) return null;
    return toStored(verdicts, trials);
  });
  return stored === null ? undefined : fromStored(stored);
}

function toStored(verdicts: Verdicts, { tests }: TaskTrials): StoredKills {
  const having: Record<TestVerdict | "none", number[]> = { pass: [], fail: [], timeout: [], none: [] };
  for (const test of tests.keys()) having[verdicts.get(test) ?? "none"].push(test);
  const stored = (some: number[]): string => toTestSet(some).toString(16);
  return { failed: stored(having.fail), timedOut: stored(having.timeout), undecided: stored(having.none) };
}

function fromStored({ failed, timedOut, undecided }: StoredKills): Kills {
  return {
    failed: BigInt(`0x${failed}`),
    timedOut: BigInt(`0x${timedOut}`),
    undecided: BigInt(`0x${undecided}`),
  };
}
