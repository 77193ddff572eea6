export { AssizeError } from "./base/errors.js";
export type { Feedback, Progress } from "./base/feedback.js";
export { release } from "./base/shelf.js";
export { type AuditResult, type AuditRun, audit } from "./commands/audit/audit.js";
export type { AuditOptions } from "./commands/audit/options.js";
export type {
  AuditSummary,
  Calibration as AuditCalibration,
  Comparison,
  CorrectedRate,
  ScoreAudit,
} from "./commands/audit/summary.js";
export { cache } from "./commands/cache/cache.js";
export type { CacheOptions } from "./commands/cache/options.js";
export { calibrate, type Recalibration } from "./commands/calibrate/calibrate.js";
export type { CalibrateOptions } from "./commands/calibrate/options.js";
export { check } from "./commands/check/check.js";
export type { CheckedChange } from "./commands/check/gate.js";
export type { CheckOptions } from "./commands/check/options.js";
export type { CheckRun } from "./commands/check/summary.js";
export { type CompareRun, compare } from "./commands/compare/compare.js";
export { type Game, type Leaderboard, leaderboard } from "./commands/compare/leaderboard.js";
export type { CompareOptions } from "./commands/compare/options.js";
export type { PairResult } from "./commands/compare/pair-spool.js";
export {
  type JudgedPair,
  type PairStatistics,
  pairStatistics,
  type Rate,
} from "./commands/compare/pair-statistics.js";
export type { CompareSummary } from "./commands/compare/summary.js";
export { readVerdict } from "./commands/compare/verdicts/read-verdict.js";
export {
  type DiffResult,
  type DiffRun,
  type DiffSummary,
  diff,
} from "./commands/diff/diff.js";
export type { DiffOptions } from "./commands/diff/options.js";
export { type Check, doctor } from "./commands/doctor/doctor.js";
export type { DoctorOptions } from "./commands/doctor/options.js";
export { type GenerateRun, generate } from "./commands/generate/generate.js";
export type { GenerateOptions } from "./commands/generate/options.js";
export type { Generated, GenerateSummary, Missing } from "./commands/generate/results.js";
export { type Initialised, init } from "./commands/init/init.js";
export { type FetchedLibraries, type LibrariesOptions, libraries } from "./commands/libraries/libraries.js";
export type { BuiltPair } from "./commands/pairs/build.js";
export type { PairsOptions } from "./commands/pairs/options.js";
export { type PairsRun, pairs } from "./commands/pairs/pairs.js";
export type { ProbeOptions } from "./commands/probe/options.js";
export { type ProbeRun, probe } from "./commands/probe/probe.js";
export type {
  Probed,
  ProbedPair,
  ProbedSample,
  ProbeFigures,
  ProbeSummary,
} from "./commands/probe/summary.js";
export type { Candidates } from "./commands/rank/candidates.js";
export type { RankOptions } from "./commands/rank/options.js";
export { type RankRun, rank } from "./commands/rank/rank.js";
export type { ExportedMatrix } from "./commands/reduce/matrix/exported.js";
export type { ReduceOptions } from "./commands/reduce/options.js";
export { type ReduceRun, reduce } from "./commands/reduce/reduce.js";
export type { ReduceFigures, ReduceSummary } from "./commands/reduce/summary.js";
export type { SanitizeOptions } from "./commands/sanitize/options.js";
export { type Sanitized, sanitize } from "./commands/sanitize/sanitize.js";
export type { ScoreOptions } from "./commands/score/options.js";
export type { Picked } from "./commands/score/output.js";
export { type ScoreRun, score } from "./commands/score/score.js";
export type { ServeOptions } from "./commands/serve/options.js";
export { type Server, serve } from "./commands/serve/serve.js";
export type { Hooks } from "./commands/shared/options.js";
export type { Samples } from "./commands/shared/setup.js";
export type { SyncheckOptions } from "./commands/syncheck/options.js";
export {
  type BadSample,
  type Syncheck,
  syncheck,
} from "./commands/syncheck/syncheck.js";
export type { GradedProgram } from "./commands/synthesize/item.js";
export type { SynthesizeOptions } from "./commands/synthesize/options.js";
export type { SynthesisSummary } from "./commands/synthesize/summary.js";
export {
  type SynthesizeRun,
  synthesize,
} from "./commands/synthesize/synthesize.js";
export type { TestOptions } from "./commands/test/options.js";
export { test } from "./commands/test/test.js";
export type { TrustOptions } from "./commands/trust/options.js";
export { trust } from "./commands/trust/trust.js";
export type { ViewOptions } from "./commands/view/options.js";
export { type Viewer, view } from "./commands/view/view.js";
export type { WorkerOptions } from "./commands/worker/options.js";
export { type Worker, worker } from "./commands/worker/worker.js";
export type { Limits as StepLimits } from "./execution/program.js";
export type { LanguageDefinition } from "./languages/definition.js";
export { createExecutor } from "./library/executor.js";
export { metric } from "./library/metric.js";
export type { ExecutorOptions, MetricOptions } from "./library/options.js";
export type { AskOptions, Judge } from "./models/judge.js";
export type { JudgeOptions, ModelChoice, Price } from "./models/judge-spec.js";
export type { JudgeUsage, UsageTotals } from "./models/meter.js";
export type {
  JsonSchema,
  ModelRequest,
  Odds,
  ReasoningLevel,
  Reply,
  Sampling,
  Usage,
} from "./models/model.js";
export type { AskModel, ModelCall, OwnModel, OwnReply } from "./models/own.js";
export type {
  Check as InstructionCheck,
  Conflict,
  RateName as InstructionRate,
  Rates,
} from "./records/check.js";
export type { ColumnMap } from "./records/field-names.js";
export type { Image } from "./records/images.js";
export type { Choice, OrderVerdict, Pair, PairKind, PairVerdict, Side } from "./records/pair.js";
export type { BrokenTest, PatchFindings } from "./records/patch-findings.js";
export type { RowSource } from "./records/read/read-rows.js";
export { type BadRow, InputError, type Place } from "./records/row.js";
export type { Instruction, Repository, Sample } from "./records/sample.js";
export type {
  Cause,
  Decided,
  Fault,
  Move as ScoreMove,
  Opinion,
  Outcome,
  Result,
  Score,
  TestFailure,
} from "./records/score.js";
export type { Change, DropCheck, MetricDiff, ModelDiff, RunDiff } from "./runs/diff/figures.js";
export type { Limits } from "./runs/limits-by-metric.js";
export type { PassAtK, PassStats } from "./runs/pass-tally.js";
export type { PickQuality, RankSummary } from "./runs/picks.js";
export type { PlainExecutor, PlainObservation, PlainProgram, PlainStep } from "./runs/plain-executor.js";
export type { Ranking } from "./runs/ranking.js";
export type {
  Conclusion,
  RunStart,
  SampleScorer,
  Scale,
  Scored,
  ScoreLike,
  Scorer,
  ScorerContext,
  Separation,
  TaskScorer,
} from "./runs/scorer.js";
export type { Gate, MetricSummary, PairsSummary, Summary } from "./runs/summary.js";
export type { Stats } from "./runs/tally.js";
export { type Combination, combine } from "./scorers/combine.js";
export type { RuleEntry } from "./scorers/instructions/options.js";
export type { Readable as ReadableReply } from "./scorers/rubric/reply-reader.js";
export type { Statistic } from "./stats/bootstrap.js";
export type { Estimate } from "./stats/clustered-mean.js";
export type { AdjustedRate, PoweredRate } from "./stats/corrected-rate.js";
export * as statistics from "./stats/public.js";
