/** What the table knows of each sample: enough to find it, sort it and draw its row. */

import { shorten } from "../../../../base/text.js";
import { isChecked } from "../../../../records/check.js";
import { asShown } from "../../../../records/field-values.js";
import type { Result, Score } from "../../../../records/score.js";
import { isTiny } from "../../../../report/figures.js";
import type { Tone } from "../../../../report/text.js";
import { OUTCOMES } from "../../../../runs/pass-tally.js";
import type { Scale } from "../../../../runs/scorer.js";
import { findRange } from "../../../../stats/range.js";
import { gradeOfLabel } from "../../../shared/grades.js";
import { describeStage } from "../wording.js";
import { patchOutcomes } from "./patch-findings.js";
import { findStances, listDisagreements } from "./stances.js";

const LONGEST_SEARCHED = 20_000;
const LONGEST_NAME = 500;

export const DID_NOT_PASS = "did not pass";

export type Listed = Pick<
  Result,
  "id" | "task_id" | "model" | "label" | "best" | "decided" | "doubt" | "scores"
>;

export interface Cell {
  value: number | null;
  word: string;
  tone?: Tone;
  /** The score minus the label, with each as a share of its scale. */
  gap?: number;
}

export interface Row {
  /** Its line in `results.jsonl`, from 1. */
  line: number;
  id: string;
  model: string;
  label?: string;
  /** The label as a number, if it is one. */
  grade?: number;
  /** One for each metric. */
  cells: Cell[];
  outcomes: string[];
  why: string;
}

/** All that a filter may ask, since `view` keeps no more in memory. A new filter is a new word among the `outcomes`. */
export type Facts = Pick<Row, "line" | "model" | "grade" | "cells" | "outcomes">;

export interface Entry extends Row {
  /** All that a search looks through, in lower case. */
  text: string;
}

/** `view` calls this for every sample of a run, so it must stay quick. */
export function toRow(line: number, result: Listed, metrics: string[]): Row {
  const { id, model, label } = result;
  const scores = scoresOf(result, metrics);
  const grade = gradeOfLabel(label);
  const telling = scores.find(({ value }) => value === null) ?? scores.find(({ reason }) => reason);
  return {
    line,
    id: shorten(id, LONGEST_NAME),
    model: shorten(model, LONGEST_NAME),
    label: label === undefined ? label : shorten(asShown(label), 40),
    grade: Number.isNaN(grade) ? undefined : grade,
    cells: scores.map((score) => ({
      value: score.value,
      word: describeValue(score),
      tone: chooseTone(score),
    })),
    outcomes: [
      ...searchedOutcomes(result, scores),
      ...listKinds(scores),
      ...listDisagreements(findStances(result.scores)),
    ],
    why: shorten((result.best && result.decided?.reason) || (telling?.reason ?? ""), 300),
  };
}

export function toEntry(line: number, result: Listed, code: string, metrics: string[]): Entry {
  return { ...toRow(line, result, metrics), text: textOfSample(result, code, metrics) };
}

/** Apart from the outcomes, it may hold only what the run's files do, since `view` looks there first. */
export function textOfSample(result: Listed, code: string, metrics: string[]): string {
  const { id, task_id, model, label = "" } = result;
  const scores = scoresOf(result, metrics);
  const reasons = scores.flatMap(listReasons).join("\n");
  const searched = [
    id,
    task_id,
    model,
    asShown(label),
    searchedOutcomes(result, scores).join("\n"),
    reasons,
    code,
  ];
  return searchText(searched);
}

export function searchText(parts: (string | undefined)[]): string {
  return parts
    .map((part) => part?.slice(0, LONGEST_SEARCHED))
    .join("\n")
    .toLowerCase();
}

/** A search for "pass" or "tests" must not find the wider kinds, nor the disagreements. */
function searchedOutcomes({ best }: Listed, scores: Score[]): string[] {
  return [...new Set(scores.flatMap(listOutcomes)), ...(best ? ["best"] : [])];
}

function scoresOf({ scores }: Listed, metrics: string[]): Score[] {
  return metrics.map((name) => scores[name] ?? { value: null });
}

function listOutcomes(score: Score): string[] {
  const { value, cause, outcome } = score;
  const unread = score.unread_examples ? ["has an unread example"] : [];
  if (value === null) return ["unscored", `unscored (${shorten(cause ?? "no score", 40)})`, ...unread];
  const stage = describeStage(score);
  return [
    outcome && OUTCOMES.includes(outcome) && outcome,
    stage && `decided by ${shorten(stage, 40)}`,
    isChecked(score) && score.checks.some(({ passed }) => passed === false) && "breaks an instruction",
    ...patchOutcomes(score),
    ...unread,
  ].filter((word) => typeof word === "string");
}

/** Wider than any one outcome. */
function listKinds(scores: Score[]): string[] {
  const scored = scores.filter(({ value }) => value !== null);
  const chance = scored.find(({ calibrated }) => calibrated)?.value;
  return [
    scored.some(({ outcome }) => outcome && outcome !== "pass" && OUTCOMES.includes(outcome)) && DID_NOT_PASS,
    typeof chance === "number" && (chance < 0.5 ? "likely wrong" : "likely right"),
  ].filter((word) => typeof word === "string");
}

function listReasons(score: Score): string[] {
  const broken = isChecked(score) ? score.checks.filter(({ passed }) => passed === false) : [];
  const ofJudges = Object.values(score.judges ?? {}).map(({ reason }) => reason ?? "");
  return [score.reason ?? "", ...ofJudges, ...broken.map(({ text }) => text)];
}

export function chooseTone({ value, outcome, calibrated }: Score): Tone | undefined {
  if (value === null) return "warn";
  if (calibrated && Math.abs(value - 0.5) >= 0.3) return value > 0.5 ? "good" : "bad";
  if (!outcome || !OUTCOMES.includes(outcome)) return undefined;
  return outcome === "pass" ? "good" : "bad";
}

export function describeValue({ value, outcome }: Score): string {
  if (value === null) return "unscored";
  if (outcome && OUTCOMES.includes(outcome)) return outcome;
  return String(Number(isTiny(value) ? value.toPrecision(2) : value.toFixed(3)));
}

/** Sets each cell's `gap`, which takes all the labels to know. */
export function compareWithLabels(entries: Entry[], metrics: { scale?: Scale }[]): void {
  const labels = findRange(entries.map(({ grade }) => grade));
  for (const [at, metric] of metrics.entries()) {
    const scale = metric.scale ?? findRange(entries.map(({ cells }) => cells[at]?.value));
    for (const { cells, grade } of entries) {
      const cell = cells[at] as Cell;
      if (cell.value !== null && grade !== undefined) cell.gap = measureGap(cell.value, scale, grade, labels);
    }
  }
}

/** Nothing states the labels' scale. It is 0 to 1 if they fit that, or else the metric's, or else their own range. */
export function measureGap(value: number, scale: Scale, grade: number, labels: Scale): number {
  const ofLabels = [{ min: 0, max: 1 }, scale].find(({ min, max }) => labels.min >= min && labels.max <= max);
  const share = (part: number, { min, max }: Scale): number => (max > min ? (part - min) / (max - min) : 0.5);
  return share(value, scale) - share(grade, ofLabels ?? labels);
}
