import { jsonLines } from "../../base/text.js";
import { type RunContents, writeRunFolder } from "../../runs/run-folder.js";
import type { RunOptions } from "./options.js";

interface Outcome<Result> extends Omit<RunContents, "lines"> {
  results: Iterable<Result>;
}

/** One pass over the results: into the run folder, into memory, or both. Callers get exactly what the file holds. */
export async function deliver<Result>(
  { out, keepResults = true }: Pick<RunOptions, "out" | "keepResults">,
  { results, ...contents }: Outcome<Result>,
): Promise<Result[]> {
  const kept: Result[] = [];
  function* lines(): Generator<string> {
    for (const line of jsonLines(results)) {
      if (keepResults) kept.push(JSON.parse(line));
      yield line;
    }
  }
  if (out !== undefined) await writeRunFolder(out, { ...contents, lines: lines() });
  else if (keepResults) for (const _line of lines());
  return kept;
}
