import type { Progress } from "../../base/feedback.js";
import type { JudgeOptions, Price } from "../../models/judge-spec.js";
import type { ReasoningLevel } from "../../models/model.js";
import type { ColumnMap } from "../../records/field-names.js";
import type { RowSource } from "../../records/read/read-rows.js";
import type { Scorer } from "../../runs/scorer.js";
import type { InstructionOptions } from "../../scorers/instructions/options.js";
import type { ExecutionOptions } from "../../scorers/tests/options.js";
import type { VerdictFlags } from "../../scorers/verdict/options.js";

/** How a caller follows a command, and steers it. The library itself never prints. */
export interface Hooks {
  /** Aborting it ends the command, which then rejects with its reason. Replies so far stay in the cache. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onWarning?(message: string): void;
  /** Asked before a big download. Without it the answer is `unattended`: yes, unless the run can do without the download. */
  confirm?(question: string, unattended: boolean): boolean | Promise<boolean>;
}

/** The options of every command that reads users' files. */
export interface ReadingOptions {
  /** Which column holds a field, such as `{ code: "answer" }`. */
  columns?: ColumnMap;
  encoding?: string;
  sheet?: string;
  maxRowMib?: number;
  /** Go on past bad rows, and list them in the summary. */
  skipInvalid?: boolean;
}

/** Only `score`, `rank` and `test` write these files. The other commands have always let the options pass. */
export interface IgnoredExports {
  /** @deprecated It has no effect here. */
  junit?: string;
  /** @deprecated It has no effect here. */
  markdown?: string;
  /** @deprecated It has no effect here. */
  csv?: string;
}

/** The options that the commands which call models or run samples share: their flags, in camel case. */
export interface RunOptions
  extends Hooks,
    ReadingOptions,
    ExecutionOptions,
    VerdictFlags,
    InstructionOptions {
  /** Built-in names, paths of `.yaml` rubrics and `.js` scorers, or scorers. The default is `verdict`; with `rules` or `judgeOnly`, `instructions`. */
  metrics?: string | (string | Scorer)[];
  /** Task fields, joined to the samples by `task_id`. */
  tasks?: RowSource;
  /** The statement and the language, for samples that have none. */
  problem?: string;
  language?: string;
  /** Score only this many tasks, chosen at random. */
  sample?: number;
  seed?: number;
  /** Score only the first samples; with `sample`, the first of the chosen tasks. */
  limit?: number;
  /** The ONNX model of `codebertscore`: a Hugging Face repository, or a folder. */
  encoder?: string;
  /** The sizes for pass@k. The default is 1, 10 and 100, as far as the samples go. */
  k?: number | number[];

  /** One judge, or several for a panel. The default is `local`; `verdict` can do with "none". */
  judge?: string | JudgeOptions | (string | JudgeOptions)[];
  baseUrl?: string;
  /** How much a thinking model may think. */
  reasoning?: ReasoningLevel;
  /** Have the judge write its reasoning before the score. */
  steps?: boolean;
  /** `false` hides references from the judge. */
  reference?: boolean;
  temperature?: number;
  maxTokens?: number;
  contextSize?: number;
  /** The served models see images, whatever their names or their servers suggest. */
  vision?: boolean;
  repeat?: number;
  /** Calls in flight, per judge. */
  concurrency?: number;
  /** Calls that may start in a minute, per judge. */
  rpm?: number;
  /** The address of a Redis, such as "redis://host:6379". Workers then make the calls and run the code. */
  queue?: string;
  retries?: number;
  /** Seconds to wait for one reply. */
  timeout?: number;
  price?: Price;
  /** US dollars that this run may spend. */
  maxCost?: number;
  /** Check the input and estimate the cost. Nothing is called or written, and only a named data set is downloaded. */
  dryRun?: boolean;
  /** `false` asks again for every reply. */
  cache?: boolean;
  cacheDir?: string;
  /** Ask again where a cached reply gave no score. */
  retryUnscored?: boolean;

  /** The run folder. Without it, no folder is written. */
  out?: string;
  /** `false` leaves `results` empty, so that a large run with `out` needs little memory. */
  keepResults?: boolean;
}
