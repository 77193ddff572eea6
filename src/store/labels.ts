/** `labels.jsonl`: one line for each sample and rater, which `audit` reads as it is. */
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { AssizeError, readFailure, writeFailure } from "../base/errors.js";
import { isRecord, sha256, tryParseJson } from "../base/text.js";
import { withLock } from "./lock.js";

export const LABELS_FILE = "labels.jsonl";
const FORMAT_VERSION = 1;
const LOCK_WAIT_MS = 10_000;

export type LabelOrigin = "person" | "model";

interface Verdict {
  /** "keep" and "change" concern a score that rules gave; "label" is one given blind. */
  decision: "keep" | "change" | "label" | "reject";
  /** `null` for a rejected sample. */
  label: number | null;
  origin: LabelOrigin;
  at: string;
}

export interface Label extends Verdict {
  id: string;
  task_id: string;
  model?: string;
  /** Of the code that was looked at. */
  fingerprint: string;
  rater: string;
  /** The lowest and the highest label that the rater could give, such as "0-4". */
  scale?: string;
  /** The score that the rules gave. */
  target?: number;
  /** What this rater decided before, the oldest first. */
  earlier?: Verdict[];
}

/** The same for the labels of one sample. It does not show the author. */
export function sampleKey({ fingerprint, model }: Pick<Label, "fingerprint" | "model">): string {
  return sha256(`${fingerprint} ${model ?? ""}`).slice(0, 24);
}

export function readLabels(folder: string): Label[] {
  const path = join(folder, LABELS_FILE);
  if (!existsSync(path)) return [];
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    throw readFailure(error, path);
  }
  return text
    .split("\n")
    .flatMap((line, at) => (line.trim() === "" ? [] : labelIn(line.trim(), `${path}, line ${at + 1}`)));
}

/** It is on the disk when this resolves. Other servers may be writing to the same folder. */
export function saveLabel(folder: string, label: Label): Promise<void> {
  return withLock(join(folder, ".labels"), AbortSignal.timeout(LOCK_WAIT_MS), async () => {
    const labels = readLabels(folder);
    const at = labels.findIndex((old) => old.rater === label.rater && sampleKey(old) === sampleKey(label));
    const old = labels[at];
    if (!old) labels.push(label);
    else {
      const { decision, origin, earlier = [] } = old;
      labels[at] = {
        ...old,
        ...label,
        earlier: [...earlier, { decision, label: old.label, origin, at: old.at }],
      };
    }
    replace(
      folder,
      labels.map((each) => `${JSON.stringify({ format_version: FORMAT_VERSION, ...each })}\n`).join(""),
    );
  });
}

function labelIn(line: string, place: string): Label {
  const label = tryParseJson(line);
  if (!isRecord(label) || typeof label.fingerprint !== "string" || typeof label.rater !== "string")
    throw new AssizeError(
      `${place}: this is not a label that assize view wrote. Mend the line, or move the file away.`,
    );
  if (Number(label.format_version) > FORMAT_VERSION)
    throw new AssizeError(`${place}: it was written by a newer Assize. Upgrade to read it.`);
  return label as unknown as Label;
}

function replace(folder: string, text: string): void {
  const [path, partial] = [join(folder, LABELS_FILE), join(folder, `.${LABELS_FILE}.part`)];
  try {
    rmSync(partial, { force: true });
    const descriptor = openSync(partial, "wx");
    try {
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(partial, path);
  } catch (error) {
    throw writeFailure(error, path, "copy the run folder elsewhere");
  }
}
