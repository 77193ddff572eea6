/** A run folder of `generate` as the input of another command. It remembers its tasks, so that users need not. */

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { z } from "zod";
import { AssizeError } from "../base/errors.js";
import { count, isRecord, tryParseJson } from "../base/text.js";
import { isFolder } from "../records/read/folder.js";
import type { RowSource } from "../records/read/read-rows.js";
import { isSynthesized } from "./open-run.js";
import { RUN_FORMAT_VERSION } from "./summary.js";

export interface TasksOfRun {
  /** A data set's name. */
  dataset?: string;
  /** A file, relative to the run folder. With neither, the tasks came from memory or a pipe. */
  tasks?: string;
  columns?: Record<string, string>;
  encoding?: string;
  sheet?: string;
  /** Invalid rows of the file were skipped, and will be again. */
  skips?: boolean;
  sees_tests?: boolean;
  /** The sizes for pass@k that the samples were made for. */
  k?: number[];
}

const TASKS_OF_RUN: z.ZodType<TasksOfRun> = z
  .object({
    dataset: z.string(),
    tasks: z.string(),
    columns: z.record(z.string(), z.string()),
    encoding: z.string(),
    sheet: z.string(),
    skips: z.boolean(),
    sees_tests: z.boolean(),
    k: z.array(z.int().min(1)).min(1),
  })
  .partial();

const SUMMARY = z.object({
  format_version: z.number(),
  generated: TASKS_OF_RUN,
  missing: z.array(z.unknown()),
});

interface Run extends TasksOfRun {
  folder: string;
  missing: number;
}

/** How a summary in `folder` refers to the tasks. */
export function referTo(tasks: RowSource, folder: string): Pick<TasksOfRun, "dataset" | "tasks"> {
  if (typeof tasks !== "string" || /^(-$|\/dev\/(fd\/|stdin)|\/proc\/)/.test(tasks)) return {};
  return existsSync(tasks) && !isFolder(tasks)
    ? { tasks: relative(resolve(folder), resolve(tasks)) }
    : { dataset: tasks };
}

/** The file of samples that a source stands for. */
export function findSamplesFile(source: RowSource): RowSource {
  const folder = runAt(source)?.folder ?? synthesisAt(source);
  return folder === undefined ? source : join(folder, "results.jsonl");
}

/** Its tasks are not joined by themselves, since their references would reach the judge. */
function synthesisAt(source: RowSource): string | undefined {
  if (!isFolder(source)) return undefined;
  const summary = readIfThere(join(source, "summary.json"));
  return isRecord(summary) && isSynthesized(summary) ? source : undefined;
}

/** The tasks that these sources were generated for, if they share one set and it is still there. */
export function tasksOfRuns(sources: RowSource[]): (TasksOfRun & { source: string }) | undefined {
  const found = sources.flatMap((source) => {
    const run = runAt(source);
    const path = run?.tasks && (isAbsolute(run.tasks) ? run.tasks : join(run.folder, run.tasks));
    const tasks = path && existsSync(path) ? path : run?.dataset;
    return run && tasks ? [{ ...run, source: tasks }] : [];
  });
  return new Set(found.map(({ source }) => resolve(source))).size === 1 ? found[0] : undefined;
}

/** The default sizes for pass@k, if the first of these sources has any. */
export function sizesOfRuns([first]: RowSource[]): number[] | undefined {
  return first === undefined ? undefined : runAt(first)?.k;
}

/** What a reader of these samples' scores must know. */
export function warningsOnRuns(sources: RowSource[]): string[] {
  return sources
    .flatMap((source) => runAt(source) ?? [])
    .flatMap(({ folder, missing, sees_tests }) => [
      ...(missing > 0
        ? [
            `${folder} lacks ${count(missing, "sample")} that could not be generated. The figures leave those out.`,
          ]
        : []),
      ...(sees_tests
        ? [
            `The samples of ${folder} were revised after seeing their tests. Report them apart from first attempts.`,
          ]
        : []),
    ]);
}

function runAt(source: RowSource): Run | undefined {
  if (typeof source !== "string") return undefined;
  const folder = basename(source) === "results.jsonl" ? dirname(source) : source;
  if (!isFolder(folder)) return undefined;
  const summary = SUMMARY.safeParse(readIfThere(join(folder, "summary.json"))).data;
  if (summary && summary.format_version > RUN_FORMAT_VERSION)
    throw new AssizeError(`${folder} was written by a newer Assize. Upgrade to read it.`);
  return summary && { ...summary.generated, folder, missing: summary.missing.length };
}

function readIfThere(path: string): unknown {
  try {
    return tryParseJson(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
