import type { Feedback } from "../base/feedback.js";
import { isRecord, shorten } from "../base/text.js";
import type { Warm } from "../base/warm.js";
import type { Executor } from "../execution/executor.js";
import type { Judge } from "../models/judge.js";
import type { Queue } from "../queue/queue.js";
import type { NamedDatabase } from "../records/database.js";
import { FIELD_NAMES, normaliseName } from "../records/field-names.js";
import type { Sample } from "../records/sample.js";
import { type Score, unscored } from "../records/score.js";
import type { Statistic } from "../stats/bootstrap.js";
import type { ClusterKey, Estimate } from "../stats/clustered-mean.js";
import type { PlainExecutor } from "./plain-executor.js";
import type { Input, InputCheck } from "./reading.js";
import type { Spool } from "./spool.js";

export interface Scale {
  min: number;
  max: number;
  /** The distance between its points, if it has points. */
  step?: number;
}

export interface ScorerContext<State = unknown> {
  /** The judges that the user named, for a scorer with `usesJudge`. */
  judges: Judge[];
  /** How many times the user wants each judge asked. */
  repeat: number;
  /** What the scorer's `setUp` returned for this run. */
  state: State;
  /** Runs code in the sandbox. */
  executor: PlainExecutor;
}

/** The part of the context that all scorers of a run share. */
export type Judging = Pick<ScorerContext, "judges" | "repeat">;

/** `true` is 1, `false` is 0, and `null` is no verdict. */
export type ScoreLike = Score | number | boolean | null;

/** A run, as `setUp` meets it. */
export interface RunStart {
  feedback: Feedback;
  /** Aborted when no new call to a judge may start. */
  signal: AbortSignal;
  /** Aborted when the run is given up, as on Ctrl-C. */
  abandoned: AbortSignal;
  /** `false` with `--judge none`, and when no metric uses one. */
  hasJudge: boolean;
  /** Calls are counted, and not made. */
  isDry?: boolean;
  /** The samples' commonest language, and those that they state. */
  languages: string[];
  /** @internal Those that the samples name, so that a scorer can check them before any work. */
  databases: NamedDatabase[];
  /** The paths of the samples and the tasks. */
  inputs: string[];
  /** @internal Set in a server. */
  warm?: Warm;
  /** @internal Set with `--queue`: workers run the code. */
  queue?: Queue;
  /** @internal All scorers of the run share it. It starts when it is first used, and closes with the run. */
  executor: Executor;
  /** @internal Holds a value for each task on disk until the run folder is written. Absent if none will be. */
  kept?: { put(taskId: string, value: unknown): void; all<T>(): Iterable<T> };
}

/** A sample's stored score, as `finish` meets it. */
export interface Scored {
  taskId: string;
  score: Score;
  sample(): Sample;
  /** The same sample's score from another metric, if the run has it. */
  scoreOf(metric: string): Score | undefined;
  revise(score: Score): void;
}

/** How well each of a metric's dimensions tells samples that pass from those that fail. */
export interface Separation {
  /** What says which pass. */
  by: "tests" | "label";
  dimensions: Record<string, RatingSeparation>;
  /** The same for each model's samples, where there are several: a better model lifts both ratings and passes. */
  models?: Record<string, Record<string, RatingSeparation>>;
}

export interface RatingSeparation {
  passed: Estimate & { n: number };
  failed: Estimate & { n: number };
  auc: Statistic;
}

/** What a scorer has to say of the whole run. */
export interface Conclusion {
  /** For the metric's entry in `summary.json`. */
  details?: unknown;
  separation?: Separation;
  /** Sentences for the terminal and the report. */
  notes?: string[];
  /** Why the scores must not pass a gate, whatever their mean. */
  failsGate?: string;
  /** Work that failed, and that another run could do. */
  unfinished?: Score["unfinished"];
  /** @internal Those of the scorer's `files` that it has something for, each as its pieces. */
  files?: Record<string, () => Iterable<string>>;
}

/** What a score with a value says beyond it, for `rank`. */
interface Certainty {
  /** The code was seen to go wrong. */
  hasFailed?: boolean;
  /** What the value could be, had all the work been done. */
  least?: number;
  most?: number;
}

/** Takes a metric's scores task by task, and gives further figures for its entry in `summary.json`. */
export interface OwnTally {
  add(task: string, score: Score, cluster: ClusterKey): void;
  stats(seed: number): object | undefined;
}

/** What a scorer, or a command, asks of the samples. It is checked before anything is paid for. */
export interface Needs {
  name: string;
  /** Fields or columns that a sample must have. */
  needs?: string[];
  /** For a need that several columns can meet: the name of one to add, if the sample has none. */
  lacks?(sample: Sample): string | undefined;
  /** @internal Checks of a sample's own fields that take a while. Each may give a complaint. */
  vet?(sample: Sample): Promise<string | undefined>[];
  /** It shows a sample's images to the judge, so they and the judge's sight are checked. */
  showsImages?: boolean;
  /** @internal It runs the samples, so their environments are checked. */
  runsCode?: boolean;
  /** @internal Gives a check of its own, for one reading of the input. */
  checkInput?(input: Input, spool: Spool): InputCheck;
}

/**
 * A scorer holds nothing of a run. What it needs during one, `setUp` returns as its `State`, and the other functions
 * are handed. So one scorer can serve several runs at once.
 */
interface ScorerTraits<State> extends Needs {
  description?: string;
  scale?: Scale;
  /** With "optional", `judges` may be empty, and the default judge may fail every question with "no_judge". */
  usesJudge?: boolean | "optional";
  /** How many samples it wants to be given at once, if that is more than `--concurrency`. */
  concurrency?: number;
  /** About how many calls each judge gets for a task of so many samples, for estimates. The default is 1 for a task, or for a sample. */
  countCalls?(samples: number): number;
  /** @internal The names of the files that it may add to the run folder, when it has a judge. */
  files?: string[];
  /** @internal Of one that `metric()` made: the same, heeding a run's options where it has none of its own. */
  forRun?(options: object): Promise<Scorer>;
  /** No two runs can share its state, and none can do without: a server sets it up for each request, and so does a dry run. */
  setsUpEveryRun?: boolean;
  /** Called once, after the input is checked and before anything is paid for. If it throws, the run does not start. */
  setUp?(run: RunStart): State | Promise<State>;
  /** Called once all samples have a score. Each call of `scored` reads them from disk, task by task. */
  finish?(
    scored: () => Iterable<Scored>,
    context: ScorerContext<State>,
  ): Conclusion | undefined | Promise<Conclusion | undefined>;
  /** Called when scoring is over, however it ended. If `setUp` threw, there is no state. */
  tearDown?(state: State | undefined): void | Promise<void>;
  certainty?(score: Score): Certainty;
  tally?(): OwnTally;
}

/** Its scope is one sample. */
export interface SampleScorer<State = unknown> extends ScorerTraits<State> {
  score(sample: Sample, context: ScorerContext<State>): ScoreLike | Promise<ScoreLike>;
}

/** Its scope is a task: it sees all the task's samples at once, and gives their scores in the same order. */
export interface TaskScorer<State = unknown> extends ScorerTraits<State> {
  scoreTask(samples: Sample[], context: ScorerContext<State>): ScoreLike[] | Promise<ScoreLike[]>;
}

/** A way to grade samples. Rubrics and users' own functions are both scorers. */
export type Scorer<State = unknown> = SampleScorer<State> | TaskScorer<State>;

export function hasTaskScope(scorer: Scorer): scorer is TaskScorer {
  return "scoreTask" in scorer;
}

/** About how many calls each judge gets for a task of so many samples. */
export function callsForTask(scorer: Scorer, samples: number): number {
  return scorer.countCalls?.(samples) ?? (hasTaskScope(scorer) ? 1 : samples);
}

/** A field of the sample, or else one of its other columns. */
export function fieldOf(sample: Sample, name: string): unknown {
  // A prompt shows an `environment` as it was written, which need not be a path at all.
  if ((FIELD_NAMES as string[]).includes(name) && name !== "environment") return sample[name as keyof Sample];
  const column = Object.keys(sample.columns).find((key) => normaliseName(key) === normaliseName(name));
  const value = column === undefined ? undefined : sample.columns[column];
  return value === null || value === "" ? undefined : value;
}

/** The first field that the scorer needs and the sample lacks. */
export function missingField({ needs = [], lacks }: Needs, sample: Sample): string | undefined {
  return needs.find((name) => fieldOf(sample, name) === undefined) ?? lacks?.(sample);
}

/** Whatever a scorer returned, as a score that keeps the rules: a finite value on the scale, or a cause. */
export function toScore(returned: unknown, scale: Scale | undefined): Score {
  const given = isRecord(returned) ? returned : { value: returned };
  // `score` is what promptfoo's and autoevals' scorers call it.
  const { score: otherName, value: stated = otherName, cause, ...rest } = given;
  const value = typeof stated === "boolean" ? Number(stated) : stated;
  const extras = {
    ...rest,
    ...(rest.reason !== undefined && {
      reason:
        typeof rest.reason === "object" && rest.reason ? JSON.stringify(rest.reason) : String(rest.reason),
    }),
    dimensions: partsOf(rest.dimensions),
    judges: partsOf(rest.judges),
  };
  if (value === null)
    return {
      value,
      cause: typeof cause === "string" ? cause : "scorer_error",
      reason: "The scorer gave no verdict.",
      ...extras,
    };
  if (typeof value !== "number" || !Number.isFinite(value)) {
    return unscored(
      "scorer_error",
      `The scorer returned ${shorten(typeof value === "string" ? JSON.stringify(value) : String(value), 80)}. Return a number, or { value, reason }.`,
    );
  }
  if (scale && (value < scale.min || value > scale.max))
    return unscored(
      "out_of_range",
      `The scorer returned ${value}, off its scale of ${scale.min} to ${scale.max}.`,
    );
  return { value, ...extras };
}

function partsOf(parts: unknown): Record<string, Score> | undefined {
  if (!isRecord(parts)) return undefined;
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, toScore(part, undefined)]));
}
