import { userInfo } from "node:os";
import { z } from "zod";
import { AssizeError } from "../base/errors.js";
import { count } from "../base/text.js";
import { choicesFor } from "../report/view/choices.js";
import { canBeLabelled, keyOf, openDocket } from "../report/view/docket.js";
import { checkScale, type Labelling, scaleInUse } from "../report/view/labelling.js";
import type { Listening } from "../report/view/listen.js";
import type { OpenRun } from "../report/view/runs-page.js";
import { canBeCompared } from "../runs/diff/side.js";
import { notARunFolder, readSummary, type StoredSummary } from "../runs/open-run.js";
import { LABEL_ORIGINS, type LabelOrigin, readLabels, sampleKey } from "../store/labels.js";
import type { Hooks } from "./shared/options.js";
import { checkOptions, PORT, someText } from "./shared/settings.js";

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
  const runs: OpenRun[] = [];
  const closeRuns = (): void => {
    for (const { labelling } of runs) labelling?.docket.close();
  };
  try {
    for (const folder of [folders].flat()) await addRun(runs, folder, options);
    const [{ routesOf }, { listen }] = await Promise.all([
      import("../report/view/routes.js"),
      import("../report/view/listen.js"),
    ]);
    const { url, close } = await listen(routesOf(runs, homeOf(runs, options)), options.port);
    return { url, close: () => close().finally(closeRuns) };
  } catch (error) {
    closeRuns();
    throw error;
  }
}

async function addRun(runs: OpenRun[], folder: string, options: ViewOptions): Promise<void> {
  const summary = readSummary(folder, "Run the command that wrote it again.");
  if (!summary) throw notARunFolder(folder, "summary.json");
  const labelling = canBeLabelled(folder, summary) ? await labellingOf(folder, summary, options) : undefined;
  runs.push({ folder, summary, labelling });
  if (labelling) warnOfStrays(labelling, options);
  else if (options.label)
    throw new AssizeError(
      `${folder} holds no code to label. Name a run of score, rank, test, pairs, generate, reduce or synthesize. If it is one, run its command again; the cache makes that free.`,
    );
}

async function labellingOf(folder: string, summary: StoredSummary, options: ViewOptions): Promise<Labelling> {
  const { metric, origin = "person" } = options;
  const docket = await openDocket(folder, summary, options.all ?? false);
  try {
    const scale = options.scale ?? (metric === undefined ? scaleInUse(folder, docket) : undefined);
    const choices = await choicesFor(folder, summary, metric, scale);
    // Under the account's name, a model's decisions would replace the person's.
    const rater = options.rater?.trim() ?? (origin === "model" ? origin : accountName());
    const labelling = { folder, docket, choices, rater, origin, hasScores: summary.metrics !== undefined };
    checkScale(labelling);
    return labelling;
  } catch (error) {
    docket.close();
    throw error;
  }
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    throw new AssizeError("This account has no name to sign labels with. Pass --rater NAME.");
  }
}

function warnOfStrays({ folder, docket }: Labelling, { onWarning }: ViewOptions): void {
  const strays = new Set(readLabels(folder).map(sampleKey));
  if (strays.size > 0) for (const item of docket.all()) strays.delete(keyOf(item));
  if (strays.size > 0)
    onWarning?.(
      `${folder} no longer has the code of ${count(strays.size, "labelled sample")}. Such labels are kept, but not used.`,
    );
}

function homeOf([first, ...others]: OpenRun[], { label }: ViewOptions): string {
  if (!first) throw new AssizeError("Name a run folder.");
  const [second, third] = others;
  if (second && !third && !label && canBeCompared(first.summary, second.summary)) return "/diff/1/2";
  if (second) return "/runs";
  if (label || first.labelling?.docket.calibrates) return "/runs/1/label";
  return first.summary.metrics ? "/runs/1/report" : "/runs";
}
