/** The file that `assize calibrate` writes and `--calibration` reads. */
import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { isRecord, tryParseJson } from "../../base/text.js";
import { readSettingsFile } from "../../records/read/decode.js";
import type { Move, Opinion, Score } from "../../records/score.js";
import { mean, rounded, sum } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import { applyTests, clampedLogit, isBelieved } from "./after-tests.js";

export const CALIBRATION_VERSION = 2;

/** What the log odds are a weighted sum of, for a sample with evidence alone, with both, and with a judge alone. */
export const SIGNALS = {
  evidence: ["evidence"],
  judged: ["evidence", "written_tests", "grade", "alike"],
  judge_alone: ["written_tests", "grade"],
} as const;

export type Part = keyof typeof SIGNALS;
export type Signals = Record<(typeof SIGNALS)[Part][number], number>;
export type Formula = { intercept: number } & Partial<Signals>;

export interface Calibration extends Partial<Record<Part, Formula>> {
  format_version: number;
  /** Whose opinions `judged` and `judge_alone` were fitted to. */
  judges: string[];
}

const WEIGHT = z.number().min(-1000).max(1000);
const formulaOf = (part: Part): z.ZodType =>
  z
    .strictObject(Object.fromEntries(["intercept", ...SIGNALS[part]].map((name) => [name, WEIGHT])))
    .optional();
const FILE = z.object({
  format_version: z.literal(CALIBRATION_VERSION, "this Assize reads format_version 1 and 2"),
  judges: z.array(z.string()),
  evidence: formulaOf("evidence"),
  judged: formulaOf("judged"),
  judge_alone: formulaOf("judge_alone"),
});

export async function loadCalibration(path: string | undefined): Promise<Calibration | undefined> {
  if (path === undefined) return undefined;
  const { data, error } = FILE.safeParse(upgrade(tryParseJson(await readSettingsFile(path))));
  if (data) return data as Calibration;
  const { path: key, message } = error.issues[0] as z.core.$ZodIssue;
  throw new AssizeError(
    `${path} is no calibration (${key.length > 0 ? `${key.join(".")}: ${message}` : "it holds no JSON object"}). Make one with assize calibrate RUN.`,
  );
}

/** The first format weighed two questions that are no longer asked. The tests that replace them count in full. */
function upgrade(file: unknown): unknown {
  if (!isRecord(file) || file.format_version !== 1) return file;
  const withTests = (formula: unknown): unknown => {
    if (!isRecord(formula)) return formula;
    const { outputs: _outputs, tests: _tests, ...kept } = formula;
    return { ...kept, written_tests: 1 };
  };
  return {
    ...file,
    format_version: 2,
    judged: withTests(file.judged),
    judge_alone: withTests(file.judge_alone),
  };
}

/** The probability that the built-in model of `evidence` gave, whatever has revised it since. */
export function evidenceIn({ evidence, value }: Score): number | null {
  return evidence === undefined ? value : evidence;
}

/** Only those that hold something to weigh. */
export function opinionsIn({ opinions = {} }: Score): [judge: string, opinion: Opinion][] {
  return Object.entries(opinions).filter(
    ([, { grade, alike, suites }]) => grade !== undefined || alike !== undefined || suites?.some(isBelieved),
  );
}

/** `undefined` where there is nothing to calibrate: no score, or code that does not load. */
export function findPart(score: Score): Part | undefined {
  const [evidence, isJudged] = [evidenceIn(score), opinionsIn(score).length > 0];
  if (evidence === null) return isJudged ? "judge_alone" : undefined;
  return isJudged ? "judged" : evidence > 0 ? "evidence" : undefined;
}

/** A panel's grades are averaged. Each runs from -1 to 1, and is 0 where there is none. Tests give a shift of the log odds. */
export function readSignals(score: Score): Signals {
  const opinions = opinionsIn(score).map(([, opinion]) => opinion);
  const average = (values: (number | undefined)[]): number =>
    mean(values.filter((value) => value !== undefined)) || 0;
  const leaning = (grade: number | undefined): number | undefined =>
    grade === undefined ? grade : grade / 2 - 1;
  const before = evidenceIn(score) ?? 0.5;
  const after = applyTests(
    before,
    opinions.flatMap(({ suites = [] }) => suites),
  );
  return {
    evidence: clampedLogit(before),
    written_tests: clampedLogit(after) - clampedLogit(before),
    grade: average(opinions.map(({ grade }) => leaning(grade))),
    alike: average(opinions.flatMap(({ alike = [] }) => alike.map(leaning))),
  };
}

export function applyFormula({ intercept, ...weights }: Formula, signals: Signals): number {
  const terms = Object.entries(weights).map(([name, weight]) => weight * signals[name as keyof Signals]);
  return rounded(sigmoid(intercept + sum(terms)), 6);
}

/** A score of evidence alone, under the user's calibration if there is one. */
export function calibrated(score: Score, calibration: Calibration | undefined): Score {
  if (score.value === null) return score;
  if (!calibration?.evidence || score.value === 0) return { ...score, calibrated: true };
  const value = applyFormula(calibration.evidence, readSignals(score));
  const moves: Move[] = [
    ...(score.moves ?? []),
    { by: "calibration", text: "Your calibration weighs the evidence.", value },
  ];
  return { ...score, value, evidence: score.value, calibrated: true, moves };
}
