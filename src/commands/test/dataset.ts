/** What EvalPlus's result file and closing lines say about the tasks. */

import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { namesDataset } from "../../datasets/catalogue.js";
import { datasetOfTask, isOverride } from "../../datasets/evalplus/options.js";
import { datasetPath } from "../../datasets/fetch.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { TestOptions } from "./options.js";
import { withoutExtension } from "./result-place.js";

/** EvalPlus's own sets have EvalPlus's names, whatever their file is called. */
export function datasetTitle(
  { dataset, tasks }: TestOptions,
  first: { samples: string; taskId: string; plan?: TestPlan },
): string {
  const byTask = first.plan?.isVetted && datasetOfTask(first.taskId);
  const known = dataset ?? byTask;
  if (known) return known.toLowerCase();
  if (typeof tasks !== "string") return withoutExtension(basename(first.samples));
  return tasks === "-" ? "stdin" : withoutExtension(basename(tasks));
}

/** The MD5 of the tasks' file, unzipped unless the environment named it. `null` if the tasks came from no file. */
export async function datasetHash({ tasks, dataset, signal }: TestOptions): Promise<string | null> {
  if (typeof tasks !== "string" || tasks === "-") return null;
  const isFile = statSync(tasks, { throwIfNoEntry: false })?.isFile();
  if (!isFile && !namesDataset(tasks)) return null;
  const path = isFile ? tasks : await datasetPath(tasks, undefined, signal);
  const keepsZip = dataset !== undefined && isOverride(dataset, tasks);
  const hash = createHash("md5");
  if (!keepsZip && (await isGzip(path))) await pipeline(createReadStream(path), createGunzip(), hash);
  else await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

async function isGzip(path: string): Promise<boolean> {
  const head = Buffer.concat(await createReadStream(path, { end: 1 }).toArray());
  return head.toString("hex") === "1f8b";
}
