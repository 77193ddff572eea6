/** Scores batches. Each is a run of its own, on a sandbox, judges and a cost limit that all share. */

import { AssizeError } from "../../base/errors.js";
import type { Warm } from "../../base/warm.js";
import { USUAL_LANGUAGE } from "../../languages/list.js";
import { UnusableQueue } from "../../queue/queue.js";
import { checkColumnMap } from "../../records/field-names.js";
import { ReadRow } from "../../records/read/read-rows.js";
import { InputError, type Row } from "../../records/row.js";
import { Reading } from "../../runs/reading.js";
import type { Picked } from "../score/output.js";
import { runScore, type ScoreRun } from "../score/score.js";
import { withJob } from "../shared/job.js";
import { judgeAll } from "../shared/judge-all.js";
import { judgesFor, toInput } from "../shared/setup.js";
import { type BatchRules, type CheckedBatch, readBatch, refusalOfRows } from "./batch.js";
import { type Menu, openMenu } from "./metrics.js";
import type { ScoringOptions } from "./options.js";
import { Refusal } from "./refusal.js";
import { requestSchemas } from "./schemas.js";

export interface Service extends Pick<Menu, "names" | "defaults">, Pick<BatchRules, "schemas"> {
  /** `text` is the body of a request. */
  answer(
    text: string,
    command: "score" | "rank",
    signal: AbortSignal,
  ): Promise<ScoreRun & { picks?: Picked[]; best?: Picked }>;
}

export async function openService(
  options: ScoringOptions,
  { maxSamples, allowDownloads }: { maxSamples: number; allowDownloads: boolean },
  warm: Warm,
): Promise<Service> {
  const menu = await openMenu(options, warm);
  const known = await warmUp(options, menu, warm);
  const rules = {
    schemas: requestSchemas(menu.names),
    columns: checkColumnMap(options.columns ?? {}),
    maxSamples,
  };
  // A request's warnings are in its summary, and there is nobody to ask or to show progress to.
  const quiet = { ...options, onWarning: undefined, onProgress: undefined, confirm: () => allowDownloads };
  const answer: Service["answer"] = async (text, command, signal) => {
    const batch = readBatch(text, rules);
    let isAccepted = false;
    try {
      const metrics = await menu.scorersFor(batch.metrics ?? menu.defaults);
      const { results, summary, picks } = await runScore(
        batch.samples.map((row) => new ReadRow(row)),
        { ...quiet, metrics, tasks: tasksFor(batch, known), signal },
        {
          command,
          warm,
          afterLoading(_spool, skipped) {
            // A client pairs results with samples by position, so none may be left out.
            if (skipped.length > 0) throw new InputError(skipped);
            isAccepted = true;
          },
        },
      );
      return { results, summary, ...(command === "rank" && { picks, best: picks[0] }) };
    } catch (error) {
      if (error instanceof InputError) throw refusalOfRows(error.rows);
      if (!(error instanceof AssizeError)) throw error;
      throw new Refusal(isAccepted || error instanceof UnusableQueue ? 503 : 400, error.message);
    }
  };
  return { names: menu.names, defaults: menu.defaults, schemas: rules.schemas, answer };
}

/** A run of no samples, so that a missing key or sandbox shows now. Gives the server's own tasks, by their ids. */
function warmUp(options: ScoringOptions, menu: Menu, warm: Warm): Promise<Map<string, Row>> {
  return withJob(options, async (job) => {
    const known = new Map<string, Row>();
    const onTask = (row: Row, id: string): void => void known.set(id, row);
    // Not `loadTasks`, which would miss the columns that only samples have.
    await new Reading({ ...toInput([], options, job.feedback), onTask }).tasks(job.spool, () => {});
    const scorers = await menu.scorersFor(menu.defaults);
    job.spool.statedLanguages.add(options.language ?? USUAL_LANGUAGE.name);
    await judgeAll(judgesFor(scorers, options), [], { ...job, scorers, warm });
    return known;
  });
}

/** The request's own tasks, and those of the server's that its samples name. */
function tasksFor({ tasks, taskIds }: CheckedBatch, known: Map<string, Row>): ReadRow[] | undefined {
  const sent = new Set(tasks.map(([id]) => id));
  const named = [...taskIds].flatMap((id) => (sent.has(id) ? [] : (known.get(id) ?? [])));
  const rows = [...tasks.map(([, row]) => row), ...named];
  return rows.length > 0 ? rows.map((row) => new ReadRow(row)) : undefined;
}
