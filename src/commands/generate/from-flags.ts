/** From the flags of `generate`, EvalPlus's among them, to the library's options. */
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { only } from "../../base/objects.js";
import { shorten } from "../../base/text.js";
import { type DATASET, tasksOfDataset } from "../../datasets/evalplus/options.js";
import type { JudgeOptions } from "../../models/judge-spec.js";
import type { Flags } from "../../options/option.js";
import { readSettingsFile } from "../../records/read/decode.js";
import type { Call, Config } from "../shared/command.js";
import { type DefaultFolder, defaultFolder, nameInput } from "../shared/folder-name.js";
import { flagsOverSettings, NOT_FOR_OTHER_MODELS, OF_ANY_JOB } from "../shared/invocation.js";
import { GENERATE_OPTIONS, type GenerateOptions, SERVE_ADVICE } from "./options.js";

const BACKENDS = ["openai", "anthropic", "google", "ollama"];
const INHERITED = [...OF_ANY_JOB, "language", "columns", "encoding", "sheet", "skipInvalid", "sample"];

type GenerateFlags = Flags<typeof GENERATE_OPTIONS & typeof DATASET>;

export interface Generation {
  tasks: string;
  options: GenerateOptions;
}

export async function readGeneration(
  { flags, noInput }: Pick<Call, "noInput"> & { flags: GenerateFlags },
  config: Config,
): Promise<Generation> {
  const { dataset, root, systemFile } = flags;
  const tasks = flags.tasks ?? (dataset === undefined ? config.options.tasks : tasksOfDataset(flags));
  if (typeof tasks !== "string") throw noInput();
  const settings = {
    ...only(config.options, INHERITED),
    ...config.generate,
    ...(flags.model && config.generate?.model && NOT_FOR_OTHER_MODELS),
  };
  const options = flagsOverSettings(GENERATE_OPTIONS, { ...flags, ...meantByEvalplus(flags) }, settings);
  if (options.template) options.template = await readSettingsFile(options.template);
  if (systemFile) options.system = (await readSettingsFile(systemFile)).trimEnd();
  if (root ?? dataset)
    options.evalplusFolder = join(root ?? "evalplus_results", dataset?.toLowerCase() ?? nameInput(tasks));
  return { tasks, options };
}

/** The same tasks, models and pipelines get the same folder. */
export function usualFolder({ tasks, options }: Generation, suffix?: string): DefaultFolder {
  const models = [options.model ?? []]
    .flat()
    .map((model) => (typeof model === "string" ? model : (model as JudgeOptions).model));
  const names = [options.pipeline ?? [], models]
    .flat()
    .map((name) => name.replace(/.*\//, "").replaceAll(".", "_"));
  const { name, inputs } = defaultFolder([tasks], options, { details: names, suffix });
  return { name, inputs: [...inputs, ...models] };
}

/** Assize's own flags that do what EvalPlus's ask for. */
function meantByEvalplus(flags: GenerateFlags): GenerateFlags {
  const { model, greedy, bs, backend, resume, jsonlFmt, verifyCertificate } = flags;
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
  const withBackend = (name: string): string =>
    name.startsWith(`${backend}:`) ? name : `${backend}:${name}`;
  return {
    ...(greedy && { n: 1, temperature: 0 }),
    ...(bs !== undefined && { concurrency: bs }),
    ...(resume === false && { cache: false }),
    ...(backend && model && { model: [model].flat().map(String).map(withBackend) }),
  };
}
