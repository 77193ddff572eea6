/** From the flags of `generate`, EvalPlus's among them, to the library's options. */
import { join } from "node:path";
import type { OptionValues } from "commander";
import { AssizeError } from "../../base/errors.js";
import { flagOf, shorten } from "../../base/text.js";
import type { GenerateOptions } from "../../commands/generate/options.js";
import { tasksOfDataset } from "../../commands/shared/evalplus-dataset.js";
import { readSettingsFile } from "../../records/read/decode.js";
import type { Config } from "../config.js";
import { LOADING_FLAGS, SERVE_ADVICE } from "../flags/generate.js";
import { stemOf } from "../input-name.js";

const BACKENDS = ["openai", "anthropic", "google", "ollama"];
/** The settings of a configuration file that hold for any job. The others are the judge's, or a score's. */
const SHARED_KEYS = [
  "language",
  "encoding",
  "sheet",
  "maxRowMib",
  "skipInvalid",
  "sample",
  "seed",
  "concurrency",
  "retries",
  "timeout",
  "maxCost",
  "dryRun",
  "cache",
  "cacheDir",
  "libraries",
  "baseOnly",
  "minTimeLimit",
  "gtTimeLimitFactor",
  "suiteTimeLimit",
  "maxMemoryMib",
];

export interface Generation {
  tasks: string;
  options: GenerateOptions;
}

export async function generationOf(given: OptionValues, config: Config): Promise<Generation> {
  const { tasks: named, dataset, version, mini, noextreme, root, template, systemFile, ...rest } = given;
  const tasks =
    named ??
    (dataset === undefined ? config.options.tasks : tasksOfDataset({ dataset, version, mini, noextreme }));
  if (typeof tasks !== "string")
    throw new AssizeError("Name the tasks, as in: assize generate humaneval+ --model openai:gpt-5-mini");
  const flags = withoutEvalplusNames(rest);
  const own = config.generate ?? {};
  const templateFile = template ?? own.template;
  const options = {
    ...Object.fromEntries(Object.entries(config.options).filter(([key]) => SHARED_KEYS.includes(key))),
    ...own,
    // The file's address and price are those of the file's model, and another provider's key must not go there.
    ...(flags.model && own.model && { baseUrl: undefined, price: undefined }),
    ...flags,
    ...(templateFile && { template: await readSettingsFile(templateFile) }),
    ...(systemFile && { system: (await readSettingsFile(systemFile)).trimEnd() }),
    ...((root ?? dataset) && {
      evalplusFolder: join(root ?? "evalplus_results", dataset?.toLowerCase() ?? stemOf(tasks)),
    }),
  };
  return { tasks, options: options as GenerateOptions };
}

function withoutEvalplusNames(given: OptionValues): OptionValues {
  const { nSamples, repeat, greedy, bs, backend, resume, numCtx, jsonlFmt, verifyCertificate, ...flags } =
    given;
  if (jsonlFmt === false)
    throw new AssizeError(
      "--jsonl-fmt cannot be turned off: samples are written as JSON Lines, which EvalPlus reads too.",
    );
  if (verifyCertificate === false)
    throw new AssizeError(
      "Certificates are always verified. To trust your own, name it in NODE_EXTRA_CA_CERTS.",
    );
  if (backend !== undefined && !BACKENDS.includes(backend))
    throw new AssizeError(
      `--backend must be one of ${BACKENDS.join(", ")}, not "${shorten(backend, 40)}". ${SERVE_ADVICE}`,
    );
  const withBackend = (model: string): string =>
    model.startsWith(`${backend}:`) ? model : `${backend}:${model}`;
  // These get this far only when switched off, which asks for nothing.
  for (const name of Object.keys(flags))
    if (LOADING_FLAGS.includes(flagOf(name).slice(2))) delete flags[name];
  const translated = {
    n: greedy ? 1 : (nSamples ?? repeat),
    temperature: greedy ? 0 : undefined,
    concurrency: bs,
    contextSize: numCtx,
    cache: resume === false ? false : undefined,
    model: backend && flags.model?.map(withBackend),
  };
  return {
    ...flags,
    ...Object.fromEntries(Object.entries(translated).filter(([, value]) => value !== undefined)),
  };
}
