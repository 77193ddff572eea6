import { userInfo } from "node:os";
import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { count } from "../../base/text.js";
import { canBeCompared } from "../../runs/diff/side.js";
import { notARunFolder, readSummary, type StoredSummary } from "../../runs/open-run.js";
import { LABEL_ORIGINS, type LabelOrigin } from "../../store/labels.js";
import type { Hooks } from "../shared/options.js";
import { checkOptions, PORT, someText } from "../shared/settings.js";
import { choicesFor } from "./choices.js";
import { followRun } from "./followed-run.js";
import { canBeLabelled, openLabelQueue } from "./label-queue.js";
import { checkScale, countStrays, type Labelling, scaleInUse } from "./labelling.js";
import type { Listening } from "./listen.js";
import type { OpenRun } from "./runs-page.js";

/** The flags of `assize view`, in camel case. */
export interface ViewOptions extends Hooks {
  /** Start at the labelling page, as a run of `synthesize` does anyway. */
  label?: boolean;
  /** Label on this metric's scale. The default is that of the labels so far, or the run's first metric's. */
  metric?: string;
  /** Label with these whole numbers instead, such as "1-5". */
  scale?: string;
  /** Who decides. The default is the name of the user's account, or "model" for a model. */
  rater?: string;
  /** Whether the rater is a person, which is the default, or a model. */
  origin?: LabelOrigin;
  /** Of a run of `synthesize`: every program, and not just the calibration subset. */
  all?: boolean;
  /** 0 takes any free one. */
  port?: number;
}

export type Viewer = Listening;

const SCALE = /^(\d)-(\d|10)$/;
const OPTIONS = z
  .strictObject({
    label: z.boolean(),
    metric: someText,
    all: z.boolean(),
    scale: z
      .string()
      .refine(
        (text) => Number(SCALE.exec(text)?.[1]) < Number(SCALE.exec(text)?.[2]),
        "must be two whole numbers from 0 to 10, such as 1-5",
      ),
    rater: z.string().regex(/\S/, "must not be empty"),
    origin: z.enum(LABEL_ORIGINS, `must be ${LABEL_ORIGINS.join(" or ")}`),
    port: PORT,
  })
  .partial();

/**
 * Serves run folders on loopback: their reports, and a page for labelling their samples.
 *
 * @example
 * const { url, close } = await view("assize-runs/samples", { label: true });
 */
export async function view(folders: string | string[], options: ViewOptions = {}): Promise<Viewer> {
  checkOptions("view", OPTIONS, options);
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
  const [{ routesOf }, { listen }] = await Promise.all([import("./routes.js"), import("./listen.js")]);
  return listen(routesOf(runs, homeOf(opened, options)), options.port);
}

async function openRun(folder: string, options: ViewOptions): Promise<OpenRun> {
  const summary = readSummary(folder, "Run the command that wrote it again.");
  if (!summary) throw notARunFolder(folder, "summary.json");
  const labelling = canBeLabelled(folder, summary) ? await labellingOf(folder, summary, options) : undefined;
  if (labelling) warnOfStrays(labelling, options);
  return { folder, summary, labelling };
}

async function labellingOf(folder: string, summary: StoredSummary, options: ViewOptions): Promise<Labelling> {
  const { metric, origin = "person" } = options;
  const queue = await openLabelQueue(folder, summary, options.all ?? false);
  const scale = options.scale ?? (metric === undefined ? scaleInUse(folder, queue) : undefined);
  const choices = await choicesFor(folder, summary, metric, scale);
  // Under the account's name, a model's decisions would replace the person's.
  const rater = options.rater?.trim() ?? (origin === "model" ? origin : accountName());
  const labelling = { folder, queue, choices, rater, origin, hasScores: summary.metrics !== undefined };
  checkScale(labelling);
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

function homeOf([first, ...others]: OpenRun[], { label }: ViewOptions): string {
  if (!first) throw new AssizeError("Name a run folder.");
  const [second, third] = others;
  if (second && !third && !label && canBeCompared(first.summary, second.summary)) return "/diff/1/2";
  if (second) return "/runs";
  if (label || first.labelling?.queue.calibrates) return "/runs/1/label";
  return first.summary.metrics ? "/runs/1/report" : "/runs";
}
