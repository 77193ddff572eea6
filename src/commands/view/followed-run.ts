/** A run folder as it is now. Another run may replace it at any time while the server is up. */
import { statSync } from "node:fs";
import { join } from "node:path";
import type { StoredSummary } from "../../runs/open-run.js";
import { GRADED_FILE } from "../../runs/run-folder.js";
import type { Labelling } from "./labelling.js";

export interface OpenRun {
  folder: string;
  summary: StoredSummary;
  /** Absent for a run that has no samples to label, such as an audit. */
  labelling?(): Promise<Labelling>;
}

export interface FollowedRun {
  folder: string;
  /** Opens the folder again if its files have changed. */
  current(): Promise<OpenRun>;
}

export function followRun(folder: string, open: () => Promise<OpenRun>): FollowedRun {
  let latest: { stamp: string; run: Promise<OpenRun> } | undefined;
  async function current(): Promise<OpenRun> {
    const stamp = readStamp(folder);
    if (latest?.stamp !== stamp) latest = { stamp, run: open() };
    const run = await latest.run.catch((error) => {
      latest = undefined;
      if (readStamp(folder) === stamp) throw error;
    });
    // It may have been replaced while it was read.
    return run && readStamp(folder) === stamp ? run : current();
  }
  return { folder, current };
}

/** It changes when another run is written into the folder, or one of its files is edited. */
export function readStamp(folder: string): string {
  return ["summary.json", "results.jsonl", GRADED_FILE]
    .map((name) => statSync(join(folder, name), { throwIfNoEntry: false }))
    .flatMap((found) => [found?.ino, found?.size, found?.ctimeMs])
    .join("-");
}
