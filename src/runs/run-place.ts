/** Keeps a run from replacing one that holds more, by giving it a folder inside that one's. */
import { join } from "node:path";
import { isDirectory } from "../base/paths.js";
import { sum } from "../stats/describe.js";
import { foreignFile, isTaken, ownSummary } from "./own-files.js";
import { SHARED_FILES } from "./run-folder.js";

interface Counts {
  n: number;
  unscored: number;
  causes?: Record<string, number | undefined>;
}

/** What any command's summary says of how far it got. */
export interface Progress {
  status?: string;
  nothing_scored?: string;
  metrics?: Record<string, Counts>;
  samples?: number;
  programs?: number;
}

export interface RunPlace {
  folder: string;
  /** What to tell the user, if that is not the folder that was asked for. */
  notice?: string;
}

/** Where a run that has ended goes. `own` names the files that its command adds. */
export function placeOfRun(out: string, summary: Progress, own: string[] = []): RunPlace {
  const obstacleIn = (folder: string): string | undefined => {
    if (isTaken(folder) && !isDirectory(folder)) return `${folder} is not a folder`;
    const foreign = foreignFile(folder, [...SHARED_FILES, ...own]);
    if (foreign) return `${foreign} is not as Assize wrote it, and is kept`;
    const earlier = ownSummary(folder);
    const shortfall = earlier && findShortfall(summary, earlier);
    return shortfall && `The run in ${folder} is kept, since this one ${shortfall}`;
  };
  const obstacle = obstacleIn(out);
  if (!obstacle) return { folder: out };
  const name = findShortfall(summary, ownSummary(out) ?? {}) ? "incomplete" : "latest";
  let folder = join(out, name);
  for (let number = 2; isDirectory(out) && obstacleIn(folder); number++)
    folder = join(out, `${name}-${number}`);
  return { folder, notice: `${obstacle}. This run is in ${folder}.` };
}

export function isComplete(summary: Progress): boolean {
  return summary.status !== "incomplete" && !summary.nothing_scored && countResults(summary) !== 0;
}

function findShortfall(run: Progress, earlier: Progress): string | undefined {
  if (!isComplete(run) && (isComplete(earlier) || (countResults(earlier) ?? 0) > (countResults(run) ?? 0)))
    return run.status === "incomplete" ? "is incomplete" : "has no results";
  if (!isComplete(earlier)) return undefined;
  const before = countsByMetric(earlier);
  const [lost] =
    [...countsByMetric(run)].find(
      ([name, now]) => isLost(now) && before.has(name) && !isLost(before.get(name) as Counts),
    ) ?? [];
  return lost && `has few or no scores of ${lost}`;
}

/** A machine that cannot run the samples may still score some, such as those that do not parse. */
function isLost({ n, causes }: Counts): boolean {
  return n === 0 || (causes?.environment ?? 0) > n;
}

/** The scores, samples or programs that a run gave; `undefined` for a command that does not count them. */
function countResults(summary: Progress): number | undefined {
  const counts = [...countsByMetric(summary).values()].map(({ n }) => n);
  if (counts.length > 0) return sum(counts);
  // `reduce` needs no samples.
  return summary.metrics ? undefined : (summary.programs ?? summary.samples);
}

/** Of the metrics that had anything to score. */
function countsByMetric({ metrics }: Progress): Map<string, Counts> {
  return new Map(Object.entries(metrics ?? {}).filter(([, metric]) => metric?.n + metric?.unscored > 0));
}
