/** Decides the spooled pairs: by running them if asked to, and then by the judges or their recorded verdicts. */

import { workersOf } from "../../../execution/context.js";
import { joinTask } from "../../../input/interpret.js";
import type { Pair, PairVerdict } from "../../../records/pair.js";
import { keepsCalls, Recorder } from "../../../runs/transcripts.js";
import { concurrencyOf, paceFor, startRun } from "../../shared/job.js";
import { openJudges, takesPart } from "../../shared/judge-all.js";
import { type JudgeUser, judgesFor } from "../../shared/setup.js";
import type { LoadedPairs, Loading } from "../input/input.js";
import { recordedVerdict } from "../input/recorded.js";
import { type Decision, decided, type StoredPair, undecided } from "../pair-spool.js";
import type { PairFinding } from "./finding.js";
import { judgeByPanel } from "./judge-pair.js";

const NO_JUDGE = { cause: "no_judge", reason: "Running the two left it open, and there is no judge." };

export async function decidePairs({ recorded, paths }: LoadedPairs, job: Loading): Promise<void> {
  const { options, spool, pairs } = job;
  const { evidence, view, steps, repeat } = options;
  const user: JudgeUser = { name: "compare", usesJudge: recorded ? false : evidence ? "optional" : true };
  const specs = judgesFor([user], options);
  const judges = await openJudges(job, specs, [user], () => 2 * spool.totals().samples);
  if (!takesPart(user, job, specs)) return;
  const examine =
    evidence && !options.dryRun
      ? await (await import("./by-evidence.js")).openPairExaminer(options, startRun(job, paths, judges))
      : undefined;

  const ask = async (pair: Pair, seq: number, finding?: PairFinding): Promise<PairVerdict | undefined> => {
    if (recorded) return recordedVerdict(recorded, pair.id);
    if (judges.length === 0) return undefined;
    const { difference, faults } = finding ?? {};
    const recorder = keepsCalls(options) ? new Recorder(user.name, [{ seq, sample: pair }]) : undefined;
    const verdict = await judgeByPanel(pair, judges, { view, steps, repeat, difference, faults, recorder });
    recorder?.save(spool, 0);
    return verdict;
  };
  const withTaskColumns = (pair: Pair): Pair => {
    const { columns } = joinTask({ columns: {} }, spool.task(pair.task_id));
    return { ...pair, columns: { ...columns, ...pair.columns } };
  };
  const decide = async (stored: StoredPair, seq: number): Promise<Decision> => {
    const pair = { ...stored.pair, label: undefined };
    const finding = await examine?.(withTaskColumns(pair));
    if (finding?.winner) return decided("evidence", finding.winner, finding.reason);
    // A judge's verdict without the runs would be paid for, and then replaced when the run is resumed.
    if (finding?.unfinished) return undecided("evidence", finding.unfinished);
    const verdict = (await ask(pair, seq, finding)) ?? undecided("judge", NO_JUDGE);
    return { ...verdict, by: "judge", evidence: finding?.reason };
  };

  const workers = Math.max(concurrencyOf(options), evidence ? workersOf(options) : 0);
  await pairs.workThrough(
    { name: user.name, isPaid: !recorded, run: decide, without: (trouble) => undecided("judge", trouble) },
    paceFor(job, workers, { label: "Scoring", total: spool.totals().samples, unit: "scores" }),
  );
}
