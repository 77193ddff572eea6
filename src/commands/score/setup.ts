/** Turns the options of `score` into what each stage of the run takes. */
import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { JUDGE_CHOICES, type JudgeSpec, judgeSpecs } from "../../models/judge-spec.js";
import type { Settings } from "../../models/model.js";
import { checkColumnMap } from "../../records/field-names.js";
import { DEFAULT_MAX_ROW_MIB, MIB } from "../../records/limits.js";
import type { RowSource } from "../../records/read/read-rows.js";
import { samplesFileOf, tasksOfRuns, warningsOnRuns } from "../../runs/generated-run.js";
import type { Input } from "../../runs/reading.js";
import type { Scorer } from "../../runs/scorer.js";
import type { ScoreOptions } from "./options.js";

/** Repeats at temperature 0 would all agree, and say nothing of how sure the judge is. */
const TEMPERATURE_FOR_REPEATS = 0.7;

/** A path or a data set's name, several of them, or the rows themselves. */
export type Samples = RowSource | string[];

export function needsJudge({ usesJudge }: Scorer): boolean {
  return usesJudge === true;
}

export function judgesFor(scorers: Scorer[], { judge = "local", baseUrl, price }: ScoreOptions): JudgeSpec[] {
  if (!scorers.some(({ usesJudge }) => usesJudge)) return [];
  const asking = scorers.find(needsJudge);
  const specs = judgeSpecs([judge].flat(), { baseUrl, price });
  if (specs.length === 0 && asking)
    throw new AssizeError(`${asking.name} needs a judge. With --judge, choose ${JUDGE_CHOICES}.`);
  return specs;
}

export function settingsOf({
  reasoning,
  temperature,
  maxTokens,
  contextSize,
  repeat = 1,
}: ScoreOptions): Settings {
  // A thinking model samples anyway, at a temperature of its own.
  const forRepeats = repeat > 1 && (reasoning ?? "none") === "none" ? TEMPERATURE_FOR_REPEATS : undefined;
  return { reasoning, temperature: temperature ?? forRepeats, maxTokens, contextSize };
}

export function sizesOfK({ k }: Pick<ScoreOptions, "k">): number[] | undefined {
  return k === undefined ? undefined : [...new Set([k].flat())].sort((a, b) => a - b);
}

export function inputOf(samples: Samples, options: ScoreOptions, feedback: Feedback): Input {
  const isPaths =
    Array.isArray(samples) && samples.length > 0 && samples.every((item) => typeof item === "string");
  const sources = isPaths ? (samples as string[]) : [samples as RowSource];
  const isSource = (source: unknown): boolean =>
    typeof source === "string" || Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source);
  if (!sources.every(isSource) || !isSource(options.tasks ?? ""))
    throw new AssizeError(
      "Samples and tasks must each be a path or a list of rows. Put a single row in a list.",
    );
  if ([...sources, options.tasks].filter((source) => source === "-").length > 1)
    throw new AssizeError('Standard input ("-") can be read only once.');
  const ofRuns = options.tasks === undefined ? tasksOfRuns(sources) : undefined;
  for (const warning of warningsOnRuns(sources)) feedback.warn(warning);
  const { tasks = ofRuns?.source, problem, language, encoding, sheet, skipInvalid = false, signal } = options;
  const maxRowSize = (options.maxRowMib ?? DEFAULT_MAX_ROW_MIB) * MIB;
  return {
    sources: sources.map(samplesFileOf),
    tasks,
    forGenerate: ofRuns && {
      columns: checkColumnMap({ ...ofRuns.columns, ...options.columns }),
      encoding: ofRuns.encoding,
      sheet: ofRuns.sheet,
      skipInvalid: skipInvalid || ofRuns.skips === true,
    },
    problem,
    language,
    encoding,
    sheet,
    skipInvalid,
    signal,
    maxRowSize,
    columns: checkColumnMap(options.columns ?? {}),
    warn: feedback.warn,
    progress: feedback.progress,
  };
}

export function feedbackFor({
  onWarning,
  onProgress,
  confirm,
}: ScoreOptions): Feedback & { warnings: string[] } {
  const warnings: string[] = [];
  return {
    warnings,
    warn(message) {
      if (warnings.includes(message)) return;
      warnings.push(message);
      onWarning?.(message);
    },
    progress: (progress) => onProgress?.(progress),
    confirm: async (question, unattended = true) => (await confirm?.(question, unattended)) ?? unattended,
  };
}

/** What the summary keeps of the options. Addresses and keys stay out, since run folders get shared. */
export function recordedSettings(options: ScoreOptions): Record<string, unknown> {
  const { reasoning, temperature, maxTokens, contextSize } = settingsOf(options);
  const { steps, reference = true, repeat = 1, sample, limit, seed = 0, maxCost } = options;
  return {
    reasoning,
    temperature,
    max_tokens: maxTokens,
    context_size: contextSize,
    steps,
    reference,
    repeat,
    sample,
    limit,
    seed,
    max_cost: maxCost,
    judge_only: options.judgeOnly,
    calibration: options.calibration,
    allow_fallback: options.allowFallback,
  };
}
