import { answerText } from "../../code/answer.js";
import { isChecked } from "../../records/check.js";
import type { Result } from "../../records/score.js";
import { ScoreColumns } from "../../report/overview/score-columns.js";
import { withTranscripts } from "../../report/samples/transcript.js";
import { type Shown, ShownSamples } from "../../report/score/shown-samples.js";
import type { ExampleList } from "../../runs/diff/examples.js";
import { gradedLines } from "../../runs/graded-code.js";
import { sampleOf } from "../../runs/load-input.js";
import { results } from "../../runs/results.js";
import { CALLS_FILE, type Files, GRADED_FILE, writeRunFolder } from "../../runs/run-folder.js";
import type { Scorer } from "../../runs/scorer.js";
import type { Summary } from "../../runs/summary.js";
import { callLines } from "../../runs/transcripts.js";
import type { Spool } from "../../store/spool.js";
import { writeExports } from "./exports.js";
import type { ScoreOptions } from "./options.js";

/** The best sample of a task. */
export interface Picked extends Pick<Result, "id" | "task_id" | "model" | "scores"> {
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

/** One pass over the results: into the run folder, into memory, or both. */
export async function deliver(
  summary: Summary,
  spool: Spool,
  scorers: Scorer[],
  options: ScoreOptions,
  best: Set<number> | undefined,
  files: Files,
  moved?: ExampleList[],
): Promise<Delivered> {
  const kept: Result[] = [];
  const picks: Picked[] = [];
  const picker = new ShownSamples(scorers, best !== undefined);
  const columns = new ScoreColumns(scorers.map(({ name }) => name));
  function* lines(): Generator<string> {
    for (const { result, spooled } of results(spool, scorers, best)) {
      const line = JSON.stringify(result);
      if (options.keepResults !== false) kept.push(JSON.parse(line));
      if (options.keepResults !== false && best?.has(spooled.seq)) {
        const { id, task_id, model, scores } = kept.at(-1) as Result;
        const { code, raw } = sampleOf(spooled, spool);
        picks.push({ id, task_id, model, index: kept.length - 1, code, raw, scores });
      }
      if (options.out !== undefined)
        picker.offer(result, spooled.seq, () => {
          const sample = sampleOf(spooled, spool);
          // Checks cite the lines of the whole answer, with its prose and fences.
          return Object.values(result.scores).some(isChecked)
            ? { ...sample, code: answerText(sample) }
            : sample;
        });
      if (options.out !== undefined) columns.offer(result, spooled.cluster);
      yield `${line}\n`;
    }
  }
  if (options.out === undefined) for (const _line of lines());
  else {
    const { reportPage } = await import("../../report/score/page.js");
    const hasChecks = Object.values(summary.metrics).some(({ checks }) => checks);
    writeRunFolder(
      options.out,
      {
        "results.jsonl": lines,
        "report.html": () => [
          reportPage(summary, withTranscripts(picker.list(), spool), columns, undefined, moved),
        ],
        "summary.json": () => [`${JSON.stringify(summary, null, 2)}\n`],
      },
      {
        ...files,
        [GRADED_FILE]: () => gradedLines(spool, hasChecks),
        ...(spool.hasCalls() && { [CALLS_FILE]: () => callLines(spool) }),
      },
    );
  }
  await writeExports(options, summary, function* () {
    for (const { result } of results(spool, scorers, best)) yield result;
  });
  return { results: kept, picks, shown: picker.list() };
}
