import type { Result } from "../records/score.js";
import { type Shown, ShownSamples } from "../report/shown-samples.js";
import { sampleOf } from "../runs/load-input.js";
import { results } from "../runs/results.js";
import { writeRunFolder } from "../runs/run-folder.js";
import type { Scorer } from "../runs/scorer.js";
import type { Summary } from "../runs/summary.js";
import type { Spool } from "../store/spool.js";
import type { ScoreOptions } from "./score-options.js";

/** One pass over the results: into the run folder, into memory, or both. */
export async function deliver(
  summary: Summary,
  spool: Spool,
  scorers: Scorer[],
  options: ScoreOptions,
): Promise<{ results: Result[]; shown: Shown[] }> {
  const kept: Result[] = [];
  const picker = new ShownSamples(scorers);
  function* lines(): Generator<string> {
    for (const { result, spooled } of results(spool, scorers)) {
      const line = JSON.stringify(result);
      if (options.keepResults !== false) kept.push(JSON.parse(line));
      if (options.out !== undefined) picker.offer(result, () => sampleOf(spooled, spool));
      yield `${line}\n`;
    }
  }
  if (options.out === undefined) for (const _line of lines());
  else {
    const { reportPage } = await import("../report/page.js");
    writeRunFolder(options.out, {
      "results.jsonl": lines,
      "report.html": () => [reportPage(summary, picker.list())],
      "summary.json": () => [`${JSON.stringify(summary, null, 2)}\n`],
    });
  }
  return { results: kept, shown: picker.list() };
}
