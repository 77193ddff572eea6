/** One rater's work on one run: what is decided, what comes next, and the benchmark that results. */
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import { takeFingerprint } from "../../runs/graded-code.js";
import {
  LABELS_FILE,
  type Label,
  type LabelOrigin,
  readLabels,
  sampleKey,
  saveLabel,
} from "../../store/labels.js";
import { type Choice, formatScale, isOpenTo } from "./choices.js";
import { type Item, identifyItem, type LabelQueue } from "./label-queue.js";

export interface Labelling {
  folder: string;
  queue: LabelQueue;
  choices: Choice[];
  rater: string;
  origin: LabelOrigin;
  /** Otherwise a judge has yet to score the run. */
  hasScores: boolean;
}

/** This rater's, by position on the queue. Other raters' would sway them. */
export function ownLabels({ folder, queue, rater }: Labelling): Map<number, Label> {
  const own = readLabels(folder).filter((label) => label.rater === rater);
  return new Map(
    own.flatMap((label) => queue.positionsOf(sampleKey(label)).map((at) => [at, label] as const)),
  );
}

/** How many labelled samples the run no longer has. */
export function countStrays({ folder, queue }: Labelling): number {
  return new Set(
    readLabels(folder)
      .map(sampleKey)
      .filter((key) => !queue.has(key)),
  ).size;
}

/** The first undecided position from `from` on, or else before it. */
export function nextOpen(labelling: Labelling, from: number): number | undefined {
  const [labels, { size }] = [ownLabels(labelling), labelling.queue];
  for (let step = 0; step < size; step++) if (!labels.has((from + step) % size)) return (from + step) % size;
  return undefined;
}

/** Of the labels that the run's code has already. */
export function scaleInUse(folder: string, { positionsOf }: LabelQueue): string | undefined {
  return readLabels(folder).find((label) => label.label !== null && positionsOf(sampleKey(label)).length > 0)
    ?.scale;
}

/** `audit` would average labels on two scales as if they were on one. */
export function checkScale({ folder, queue, choices }: Labelling): void {
  const [used, own] = [scaleInUse(folder, queue), formatScale(choices)];
  if (used !== undefined && used !== own)
    throw new AssizeError(
      `${join(folder, LABELS_FILE)} has labels on the scale ${used}, and these would be on ${own}. Start assize view without --scale and --metric, or move that file away.`,
    );
}

/** Stands for all that a page asks its rater about: the sample with its task, and what each choice means. */
export function hashQuestion({ choices }: Labelling, item: Item): string {
  return sha256(JSON.stringify([item, choices])).slice(0, 16);
}

export interface Decision {
  key: string;
  /** `null` rejects the sample. */
  label: number | null;
  /** What the rater was shown, as `hashQuestion` gives it. */
  question?: string;
}

/** It gives the sample's position. */
export async function decide(
  labelling: Labelling,
  { key, label: value, question }: Decision,
): Promise<number> {
  const { folder, queue, choices, rater, origin } = labelling;
  const [position] = queue.positionsOf(key);
  if (position === undefined)
    throw new AssizeError("The run has changed, and no longer has this sample. Load the page again.");
  const item = queue.item(position);
  if (question !== undefined && question !== hashQuestion(labelling, item))
    throw new AssizeError(
      "The run has changed, and so has this sample's task or scale. Load the page again.",
    );
  if (value !== null && !(choices.some((choice) => choice.value === value) && isOpenTo(item, value)))
    throw new AssizeError(`${value} is not among this sample's choices.`);
  checkScale(labelling);
  const { id, task_id, model, label: target } = item;
  const given = target === undefined ? "label" : value === target ? "keep" : "change";
  await saveLabel(folder, {
    id,
    task_id,
    model,
    label: value,
    decision: value === null ? "reject" : given,
    scale: formatScale(choices),
    target,
    rater,
    origin,
    at: new Date().toISOString(),
    fingerprint: takeFingerprint(item),
  });
  return position;
}

/** All programs but the rejected. A person's decision outranks a model's, and a later one an earlier. */
export function* calibratedLines({ folder, queue }: Labelling): Generator<string> {
  const rank = ({ origin, at }: Label): string => `${Number(origin === "person")} ${at}`;
  const ranked = readLabels(folder).sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  const finals = new Map(ranked.map((label) => [sampleKey(label), label]));
  for (const item of queue.all()) {
    const final = finals.get(identifyItem(item));
    if (final?.label === null) continue;
    const decided = final && { label: final.label, label_origin: final.origin, decided_by: final.rater };
    yield `${JSON.stringify({ ...item, target: item.label, ...decided })}\n`;
  }
}
