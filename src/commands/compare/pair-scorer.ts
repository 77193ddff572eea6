/** Decides the spooled pairs: by running them if asked to, and then by the judges or their recorded verdicts. */
import type { Pair, PairVerdict } from "../../records/pair.js";
import type { SampleScorer, ScorerContext } from "../../runs/scorer.js";
import { workersOf } from "../../scorers/tests/open-bench.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import type { PairExaminer, PairFinding } from "./finding.js";
import { judgeByPanel, type PairJudging } from "./judge-pair.js";
import { decided, scoreOfDecision, storedIn, undecided } from "./pair-spool.js";
import { type Recorded, recordedVerdict } from "./recorded.js";

export interface PairScorerOptions extends TestsOptions, Pick<PairJudging, "view" | "steps"> {
  evidence?: boolean;
}

export function pairScorer(options: PairScorerOptions, recorded?: Recorded): SampleScorer {
  const { evidence, view, steps } = options;
  let examiner: PairExaminer | undefined;
  const ask = async (
    pair: Pair,
    { difference, faults }: Partial<PairFinding>,
    { judges, repeat }: ScorerContext,
  ): Promise<PairVerdict | undefined> => {
    if (recorded) return recordedVerdict(recorded, pair.id);
    return judges.length > 0
      ? judgeByPanel(pair, judges, { view, steps, repeat, difference, faults })
      : undefined;
  };
  return {
    name: "compare",
    usesJudge: recorded ? false : evidence ? "optional" : true,
    concurrency: evidence ? workersOf(options) : undefined,
    async setUp(run) {
      if (evidence) examiner = await (await import("./by-evidence.js")).openPairExaminer(options, run);
    },
    tearDown: () => examiner?.close(),
    async score(sample, context) {
      const pair = { ...storedIn(sample).pair, label: undefined };
      const { stored: _stored, ...ofTask } = sample.columns;
      const finding = await examiner?.examine({ ...pair, columns: { ...ofTask, ...pair.columns } });
      if (finding?.winner) return scoreOfDecision(decided("evidence", finding.winner, finding.reason));
      // A judge's verdict without the runs would be paid for, and then replaced when the run is resumed.
      if (finding?.unfinished) return scoreOfDecision(undecided("evidence", finding.unfinished));
      const verdict =
        (await ask(pair, finding ?? {}, context)) ??
        undecided("judge", {
          cause: "no_judge",
          reason: "Running the two left it open, and there is no judge.",
        });
      return scoreOfDecision({ ...verdict, by: "judge", evidence: finding?.reason });
    },
  };
}
