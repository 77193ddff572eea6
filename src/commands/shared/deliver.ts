import { jsonLines } from "../../base/text.js";
import type { Block } from "../../report/blocks.js";
import { isPending } from "../../runs/pending.js";
import { type PathOf, prepareRunFolder, type RunContents, writeRunFolder } from "../../runs/run-folder.js";
import { type Progress, placeOfRun } from "../../runs/run-place.js";
import type { Heading, RunFrame } from "../../runs/summary.js";
import type { RunOptions } from "./options.js";

interface Delivery<Result> extends Omit<RunContents, "lines" | "report"> {
  summary: Heading &
    Progress &
    Partial<Pick<RunFrame, "warnings" | "stopped">> & { gate?: { passed: boolean } };
  results: Iterable<Result>;
  /** Called when the results have been read, so that it can show some of them. */
  report(pathOf: PathOf): Promise<Block[]>;
}

type Target = Pick<RunOptions, "out" | "dryRun" | "keepResults" | "onWarning">;

/** Fails now if `deliver` could not write the run folder later. `own` names the files that the command adds. */
export function prepareDelivery({ out, dryRun }: Target, inputs: string[], own?: string[]): void {
  if (out !== undefined && !dryRun) prepareRunFolder(out, inputs, own);
}

/** One pass over the results: into the run folder, into memory, or both. Callers get exactly what the file holds. */
export async function deliver<Result>(
  { out, dryRun, keepResults = true, onWarning }: Target,
  { results, report, ...contents }: Delivery<Result>,
): Promise<Result[]> {
  if (dryRun) return [];
  if (isPending(contents.summary) && contents.summary.gate) contents.summary.gate.passed = false;
  const kept: Result[] = [];
  function* lines(): Generator<string> {
    for (const line of jsonLines(results)) {
      if (keepResults) kept.push(JSON.parse(line));
      yield line;
    }
  }
  if (out !== undefined) {
    const { summary, own = {} } = contents;
    const { folder, notice } = placeOfRun(out, summary, Object.keys(own));
    if (notice) {
      summary.written_to = folder;
      summary.warnings?.push(notice);
      onWarning?.(notice);
    }
    const { renderPage } = await import("../../report/page/document.js");
    await writeRunFolder(folder, {
      ...contents,
      lines: lines(),
      report: async (pathOf) => renderPage(await report(pathOf)),
    });
  } else if (keepResults) for (const _line of lines());
  return kept;
}
