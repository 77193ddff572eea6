import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { JUDGE_CHOICES, type JudgeOptions, type JudgeSpec, judgeSpecs } from "../../models/judge-spec.js";
import { type Sampling, thinks } from "../../models/model.js";
import type { IgnoredExports, RunOptions } from "../shared/options.js";
import { amount, checkOptions, JUDGE, oneOrMore, SETTINGS, someText, whole } from "../shared/settings.js";
import { type Pipeline, pipelinesNamed } from "./pipelines.js";
import type { Author } from "./plan.js";

/** HumanEval-V's settings. The temperature is also the usual one for pass@k. */
const PAPER = { temperature: 0.8, topP: 0.95, topK: 20, maxTokens: 2048, coder: "openai:gpt-4o" };

type OfScoring =
  | "metrics"
  | "tasks"
  | "judge"
  | "steps"
  | "reference"
  | "repeat"
  | "encoder"
  | "calibration"
  | "allowFallback";

/** The flags of `assize generate`, in camel case. */
export interface GenerateOptions extends Omit<RunOptions, OfScoring>, Sampling, IgnoredExports {
  /** One model or several, named as judges are. */
  model: string | JudgeOptions | (string | JudgeOptions)[];
  /** Samples for each task and model. The default is 1. */
  n?: number;
  /** The text of a Liquid template, in place of the built-in prompt. */
  template?: string;
  system?: string;
  /** HumanEval-V's pipelines, by name. */
  pipeline?: string | string[];
  /** Who writes the code in V2T2C-4o. The default is `openai:gpt-4o`. */
  coder?: string | JudgeOptions;
  /** How often an iterative pipeline may revise a sample. The default is 1. */
  revisions?: number;
  /** Only tasks whose number is from the first up to, but not including, the second. */
  idRange?: [number, number];
  /** Also write EvalPlus's files of samples, in this folder. */
  evalplusFolder?: string;
}

/** Those that a configuration file holds under `generate`. */
export const GENERATE_SETTINGS = SETTINGS.pick({
  baseUrl: true,
  price: true,
  reasoning: true,
  temperature: true,
  maxTokens: true,
  contextSize: true,
  vision: true,
  out: true,
})
  .extend({
    model: oneOrMore(JUDGE),
    n: whole(1, 10_000),
    topP: amount.positive("must be above 0").max(1, "must be at most 1"),
    topK: whole(1),
    stop: z.array(someText),
    template: z.string().regex(/\S/, "must not be empty"),
    system: z.string(),
    pipeline: oneOrMore(z.string()),
    coder: JUDGE,
    revisions: whole(1, 20),
  })
  .partial();

const ALL_SETTINGS = SETTINGS.extend(GENERATE_SETTINGS.shape).extend({
  idRange: z.tuple([whole(0), whole(0)], "must be two numbers, such as [0,10]").optional(),
  evalplusFolder: someText.optional(),
});

/** Who writes, and how. */
export interface Cast {
  /** The coder's too. */
  specs: JudgeSpec[];
  authors: Author[];
  coder?: string;
  sampling: Sampling;
  isTemperatureChosen: boolean;
  greedy: Sampling;
  maxTokens?: number;
}

export function castOf(options: GenerateOptions): Cast {
  checkOptions("generate", ALL_SETTINGS, options);
  const { baseUrl, price, n = 1 } = options;
  const models = judgeSpecs([options.model ?? []].flat(), { baseUrl, price }, "model");
  if (models.length === 0) throw new AssizeError(`Name the model. With --model, choose ${JUDGE_CHOICES}.`);
  const pipelines = pipelinesNamed(options.pipeline);
  checkFit(options, pipelines);
  const coder = pipelines.some(({ hasCoder }) => hasCoder) ? coderOf(options, models) : undefined;
  const followsPaper = options.pipeline !== undefined && !thinks(options);
  // A thinking model samples anyway, at a temperature of its own.
  const zero = thinks(options) ? undefined : 0;
  const temperature = options.temperature ?? (n > 1 && zero === 0 ? PAPER.temperature : zero);
  const trimmed = followsPaper && temperature !== 0 ? PAPER : undefined;
  const stop = options.stop?.length ? options.stop : undefined;
  return {
    specs: [...new Set([...models, ...(coder ? [coder] : [])])],
    authors: models.flatMap(({ name }) => pipelines.map((pipeline) => authorOf(name, pipeline, coder?.name))),
    coder: coder?.name,
    sampling: { temperature, topP: options.topP ?? trimmed?.topP, topK: options.topK ?? trimmed?.topK, stop },
    isTemperatureChosen: options.temperature !== undefined,
    greedy: { temperature: zero, stop },
    maxTokens: options.maxTokens ?? (followsPaper ? PAPER.maxTokens : undefined),
  };
}

function checkFit({ coder, revisions, template }: GenerateOptions, pipelines: Pipeline[]): void {
  if (coder !== undefined && !pipelines.some(({ hasCoder }) => hasCoder))
    throw new AssizeError("--coder is the fixed coder of one pipeline. Add --pipeline V2T2C-4o.");
  if (revisions !== undefined && !pipelines.some(({ seesTests }) => seesTests))
    throw new AssizeError("--revisions needs --pipeline iterative or iterative-V2T2C.");
  const kinds = new Set(pipelines.map(({ from, reasons }) => `${from} ${reasons}`));
  if (template !== undefined && (kinds.size > 1 || pipelines[0]?.from === "reference description"))
    throw new AssizeError(
      "--template replaces the prompt that shows the task and its images, so it fits neither GT-T2C nor pipelines whose prompts differ. Run them apart.",
    );
}

/** The models' address is the coder's too only if that sends no key to a stranger. */
function coderOf({ coder = PAPER.coder, baseUrl, price }: GenerateOptions, models: JudgeSpec[]): JudgeSpec {
  const [spec, other] = judgeSpecs([coder], {}, "coder");
  if (!spec || other) throw new AssizeError("--coder must name one model.");
  const same = models.find(({ name }) => name === spec.name);
  if (same) return same;
  const sharesServer =
    spec.provider === "compatible" || models.every(({ provider }) => provider === spec.provider);
  return { ...(sharesServer && { baseUrl }), ...(spec.provider === "compatible" && { price }), ...spec };
}

function authorOf(model: string, pipeline: Pipeline, coder: string | undefined): Author {
  const name = pipeline.hasCoder && coder !== PAPER.coder ? `V2T2C with ${coder}` : pipeline.name;
  return { model, pipeline, label: name ? `${name}: ${model}` : model };
}
