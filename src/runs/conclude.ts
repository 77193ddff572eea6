/** The step after scoring, in which a scorer sees the whole run. */
import { AssizeError, messageOf } from "../base/errors.js";
import { sampleOf } from "./load-input.js";
import { type Conclusion, type Scored, type Scorer, type ScorerContext, toScore } from "./scorer.js";
import type { Spool } from "./spool.js";
import { Recorder } from "./transcripts.js";

/** By the scorers' names. */
export async function concludeAll(
  spool: Spool,
  scorers: Scorer[],
  context: ScorerContext,
  keepsCalls = false,
): Promise<Map<string, Conclusion>> {
  const conclusions = new Map<string, Conclusion>();
  const names = scorers.map(({ name }) => name);
  for (const [metric, scorer] of scorers.entries()) {
    function* scored(): Generator<Scored> {
      for (const spooled of spool.samples("task"))
        yield {
          taskId: spooled.fields.task_id,
          score: spool.score(spooled.seq, metric),
          sample: () => sampleOf(spooled, spool),
          scoreOf: (name) =>
            names.includes(name) ? spool.score(spooled.seq, names.indexOf(name)) : undefined,
          revise: (score) => spool.putScore(spooled.seq, metric, toScore(score, scorer.scale)),
        };
    }
    const recorder = keepsCalls ? new Recorder(scorer.name) : undefined;
    conclusions.set(scorer.name, await finishScorer(scorer, scored, recorder?.listenIn(context) ?? context));
    recorder?.save(spool, metric);
  }
  return conclusions;
}

export async function finishScorer(
  scorer: Scorer,
  scored: () => Iterable<Scored>,
  context: ScorerContext,
): Promise<Conclusion> {
  try {
    return (await scorer.finish?.(scored, context)) ?? {};
  } catch (error) {
    if (error instanceof AssizeError) throw error;
    throw new AssizeError(`${scorer.name} failed to finish: ${messageOf(error)}`, { cause: error });
  }
}
