import { isChecked } from "../../records/check.js";
import type { Sample } from "../../records/sample.js";
import type { Decided, Result } from "../../records/score.js";
import { answerText } from "../../replies/answer.js";
import type { ExampleList } from "../../runs/diff/examples.js";
import { gradedLines } from "../../runs/graded-code.js";
import { sampleOf } from "../../runs/load-input.js";
import type { Picks } from "../../runs/picks.js";
import { results } from "../../runs/results.js";
import { type Files, GRADED_FILE } from "../../runs/run-folder.js";
import type { Scorer } from "../../runs/scorer.js";
import type { Spool } from "../../runs/spool.js";
import type { Summary } from "../../runs/summary.js";
import { callsFile } from "../../runs/transcripts.js";
import { deliver } from "../shared/deliver.js";
import { writeExports } from "./exports/exports.js";
import type { ScoreOptions } from "./options.js";
import { ScoreColumns } from "./report/overview/score-columns.js";
import { withTranscripts } from "./report/samples/transcript.js";
import { type Shown, ShownSamples } from "./report/shown-samples.js";

/** The best sample of a task. */
export interface Picked<Metric extends string = never>
  extends Pick<Result<Metric>, "id" | "task_id" | "model" | "doubt" | "scores"> {
  /** Why it won. */
  decided: Decided;
  /** Its position in the input, and in `results`. */
  index: number;
  /** The program, taken out of the chat reply if it came in one. */
  code: string;
  /** What the model wrote, untouched. */
  raw: string;
}

export interface Delivered {
  results: Result[];
  picks: Picked[];
  shown: Shown[];
}

interface Scored {
  spool: Spool;
  scorers: Scorer[];
  options: ScoreOptions;
  files: Files;
}

/** Writes the run folder and the exports, and notes on the way what the report and the terminal will show. */
export async function deliverScores(
  summary: Summary,
  { spool, scorers, options, files }: Scored,
  best: Picks["best"] | undefined,
  moved?: ExampleList[],
): Promise<Delivered> {
  const { keepResults = true } = options;
  const out = summary.diff?.written_to ?? options.out;
  const picked: Pick<Picked, "index" | "code" | "raw">[] = [];
  const picker = new ShownSamples(scorers, best !== undefined);
  const columns = new ScoreColumns(scorers.map(({ name }) => name));
  function* noted(): Generator<Result> {
    let index = 0;
    for (const { result, spooled } of results(spool, scorers, best)) {
      if (keepResults && best?.has(spooled.seq)) {
        const { code, raw } = sampleOf(spooled, spool);
        picked.push({ index, code, raw });
      }
      if (out !== undefined) {
        picker.offer(result, spooled.seq, () => asShown(sampleOf(spooled, spool), result));
        columns.offer(result, spooled.cluster);
      }
      index++;
      yield result;
    }
  }
  const hasChecks = Object.values(summary.metrics).some(({ checks }) => checks);
  const kept = await deliver(
    { out, keepResults, onWarning: options.onWarning },
    {
      summary,
      results: noted(),
      async report() {
        const { scoreReport } = await import("./report/blocks.js");
        return scoreReport(summary, { shown: withTranscripts(picker.list(), spool), columns, moved });
      },
      own: {
        ...files,
        [GRADED_FILE]: () => gradedLines(spool, { keepsAnswers: hasChecks }),
        ...callsFile(spool),
      },
    },
  );
  await writeExports(options, summary, function* () {
    for (const { result } of results(spool, scorers, best)) yield result;
  });
  const picks = picked.map((pick) => {
    const { id, task_id, model, decided, doubt, scores } = kept[pick.index] as Result;
    return { id, task_id, model, ...pick, decided: decided as Decided, ...(doubt && { doubt }), scores };
  });
  return { results: kept, picks, shown: picker.list() };
}

/** Checks cite the lines of the whole answer, with its prose and fences. */
function asShown(sample: Sample, { scores }: Result): Sample {
  return Object.values(scores).some(isChecked) ? { ...sample, code: answerText(sample) } : sample;
}
