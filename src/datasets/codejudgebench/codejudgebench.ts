/** CodeJudgeBench by name. A config is a folder, and each Parquet file in it is named after the model that wrote its answers. */

import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import type { HubFile } from "../../base/hub.js";
import { authorOfSplit } from "../../records/pair-names.js";
import { hubDataFiles } from "../../store/hub-data.js";

const REPOSITORY = {
  name: "mattymchen/codejudgebench",
  revision: "dd766c8a8e8d0088619362e21932d8e478a4c722",
  isDataset: true,
};
const NAME = /^(?:mattymchen\/)?codejudgebench(?:[-_/:]([a-z\d_-]+))?(?:[:/](.+))?$/i;
const CONFIGS = new Map([
  ["", ["codegen", "coderepair", "testgen"]],
  ["codegen", ["codegen"]],
  ["coderepair", ["coderepair"]],
  ["repair", ["coderepair"]],
  ["testgen", ["testgen"]],
  ["codegen_pass5", ["codegen_pass5"]],
  ["pass5", ["codegen_pass5"]],
]);

export function namesCodeJudgeBench(source: unknown): source is string {
  return (
    typeof source === "string" && NAME.test(source) && !statSync(source, { throwIfNoEntry: false })?.isFile()
  );
}

/** The split that a file of a Hugging Face data set holds, unless that is a mere "train" or "test". */
export function splitOfFile(path: string): string | undefined {
  return authorOfSplit(/^(.+)-\d{5}-of-\d{5}\b/.exec(basename(path))?.[1]);
}

/** The paths of the files that a name such as `codejudgebench-codegen:gemini_2.5_pro` stands for. Each is downloaded once. */
export async function codeJudgeBenchFiles(
  name: string,
  progress: Feedback["progress"],
  signal: AbortSignal = new AbortController().signal,
): Promise<string[]> {
  const [, config = "", split] = NAME.exec(name) ?? [];
  const configs = CONFIGS.get(config.toLowerCase().replaceAll("-", "_"));
  if (!configs)
    throw new AssizeError(
      `There is no file or data set ${name}. The data sets of pairs are codejudgebench, codejudgebench-codegen, codejudgebench-coderepair, codejudgebench-testgen and codejudgebench-pass5; add :AUTHOR for one split.`,
    );
  const choose = (listed: HubFile[]): HubFile[] => {
    const all = listed.filter(({ path }) => configs.includes(dirname(path)) && path.endsWith(".parquet"));
    const files = all.filter(({ path }) => split === undefined || splitOfFile(path) === split);
    if (files.length > 0) return files;
    const splits = [...new Set(all.map(({ path }) => splitOfFile(path)))].join(", ") || "none";
    throw new AssizeError(`${name} names no file of ${REPOSITORY.name}. Its splits are: ${splits}.`);
  };
  return hubDataFiles(REPOSITORY, choose, progress, signal);
}
