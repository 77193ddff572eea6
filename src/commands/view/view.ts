import { userInfo } from "node:os";
import { AssizeError } from "../../base/errors.js";
import { recent } from "../../base/recent.js";
import { count } from "../../base/text.js";
import { checkOptions } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import { canBeCompared } from "../../runs/diff/side.js";
import {
  findCommand,
  isSynthesized,
  notARunFolder,
  readSummary,
  type StoredSummary,
} from "../../runs/open-run.js";
import { readLabels } from "../../store/labels.js";
import type { Listening } from "../shared/listen.js";
import { choicesFor } from "./choices.js";
import { followRun, type OpenRun } from "./followed-run.js";
import { canBeLabelled, openLabelQueue } from "./label-queue.js";
import { checkScale, countStrays, type Labelling, scaleInUse } from "./labelling.js";
import { VIEW_OPTIONS, type ViewOptions } from "./options.js";

export type Viewer = Listening;

/**
 * Serves run folders on loopback: their reports, and a page for labelling their samples.
 *
 * @example
 * const { url, close } = await view("assize-runs/samples", { label: true });
 */
export async function view(folders: string | string[], options: ViewOptions = {}): Promise<Viewer> {
  checkOptions("view", VIEW_OPTIONS, options);
  const runs = [folders].flat().map((folder) => followRun(folder, () => openRun(folder, options)));
  const opened: OpenRun[] = [];
  for (const { folder, current } of runs) {
    const run = await current();
    if (options.label && !run.labelling)
      throw new AssizeError(
        `${folder} holds no code to label. Name a run of score, rank, test, pairs, generate, reduce or synthesize. If it is one, run its command again; the cache makes that free.`,
      );
    opened.push(run);
  }
  const [{ makeRoutes }, { listen }] = await Promise.all([
    import("./routes.js"),
    import("../shared/listen.js"),
  ]);
  return listen(makeRoutes(runs, chooseHome(opened, options)), options.port);
}

async function openRun(folder: string, options: ViewOptions): Promise<OpenRun> {
  const summary = readSummary(folder);
  if (!summary) throw notARunFolder(folder, "summary.json");
  if (!canBeLabelled(folder, summary)) return { folder, summary };
  const kept = recent<Labelling>(1);
  const labelling = (): Promise<Labelling> => kept.get(folder, () => openLabelling(folder, summary, options));
  // It reads all the code, which a report need not wait for. Mistakes in its options and its labels are told at once.
  if (options.label || options.metric !== undefined || options.scale !== undefined) await labelling();
  else readLabels(folder);
  return { folder, summary, labelling };
}

async function openLabelling(
  folder: string,
  summary: StoredSummary,
  options: ViewOptions,
): Promise<Labelling> {
  const { metric, origin } = withDefaults(VIEW_OPTIONS, options);
  const queue = await openLabelQueue(folder, summary, options);
  const scale = options.scale ?? (metric === undefined ? scaleInUse(folder, queue) : undefined);
  const choices = await choicesFor(folder, summary, metric, scale);
  // Under the account's name, a model's decisions would replace the person's.
  const rater = options.rater?.trim() ?? (origin === "model" ? origin : accountName());
  const labelling = { folder, queue, choices, rater, origin, hasScores: summary.metrics !== undefined };
  checkScale(labelling);
  warnOfStrays(labelling, options);
  return labelling;
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    throw new AssizeError("This account has no name to sign labels with. Pass --rater NAME.");
  }
}

function warnOfStrays(labelling: Labelling, { onWarning }: ViewOptions): void {
  const strays = countStrays(labelling);
  if (strays > 0)
    onWarning?.(
      `${labelling.folder} no longer has the code of ${count(strays, "labelled sample")}. Such labels are kept, but not used.`,
    );
}

function chooseHome([first, ...others]: OpenRun[], { label }: ViewOptions): string {
  if (!first) throw new AssizeError("Name a run folder.");
  const [second, third] = others;
  if (second && !third && !label && canBeCompared(first.summary, second.summary)) return "/diff/1/2";
  if (second) return "/runs";
  if (label || isSynthesized(first.summary)) return "/runs/1/label";
  return first.summary.metrics || findCommand(first.summary) === "audit" ? "/runs/1/report" : "/runs";
}
