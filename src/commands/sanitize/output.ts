/** Writes what `sanitize` made. Nothing replaces a file until every new one is complete. */

import {
  chmodSync,
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { ifReadable, writeFailure } from "../../base/errors.js";
import {
  type ColumnMap,
  EITHER_NAMES,
  fieldOfName,
  LAST_RESORT_NAMES,
  normaliseName,
} from "../../records/field-names.js";
import type { Row } from "../../records/row.js";
import type { Sample } from "../../records/sample.js";
import { parseJson } from "../../values/parse-json.js";

export class StagedFiles {
  private readonly moves: { from: string; to: string }[] = [];
  private current: { path: string; descriptor: number } | undefined;

  /** Each file's text must come without another's in between. */
  append(path: string, text: string): void {
    guarded(path, () => {
      if (this.current?.path !== path) this.open(path);
      writeFileSync(this.current?.descriptor as number, text);
    });
  }

  commit(): void {
    guarded(this.current?.path ?? "", () => this.finishCurrent());
    for (const { from, to } of this.moves) guarded(to, () => renameSync(from, to));
    this.moves.length = 0;
  }

  discard(): void {
    if (this.current) closeSync(this.current.descriptor);
    for (const { from } of this.moves) rmSync(from, { force: true });
  }

  private open(path: string): void {
    this.finishCurrent();
    const old = statSync(path, { throwIfNoEntry: false });
    const to = old ? realpathSync(path) : path;
    const from = join(dirname(to), `.${basename(to)}.${process.pid}-${this.moves.length}.partial`);
    mkdirSync(dirname(to), { recursive: true });
    this.current = { path, descriptor: openSync(from, "wx") };
    this.moves.push({ from, to });
    if (old) chmodSync(from, old.mode);
  }

  private finishCurrent(): void {
    if (!this.current) return;
    fsyncSync(this.current.descriptor);
    closeSync(this.current.descriptor);
    this.current = undefined;
  }
}

function guarded(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw writeFailure(error, path, "choose another --out");
  }
}

/** The row as a line of JSON, with `programs` in place of what the model wrote. Its other values keep every digit. */
export function rewriteRow(
  row: Row,
  sample: Sample,
  programs: string[] | undefined,
  columns: ColumnMap,
): string {
  const members = new Map(Object.keys(row.values).map((key) => [key, cellAsJson(row, key)]));
  if (row.key !== undefined && !members.has("task_id"))
    members.set("task_id", JSON.stringify(sample.task_id));
  if (programs) {
    const field = sample.completion === undefined ? "code" : "completion";
    const source = [...members.keys()].find(
      (key) =>
        fieldOfName(key, columns) === field &&
        !Object.hasOwn(sample.columns, key) &&
        row.values[key] !== null,
    );
    // A reply's own column, which may hold the request too, is outranked by `solution` and can stay.
    const isReply =
      source !== undefined && !columns.code && LAST_RESORT_NAMES.code.includes(normaliseName(source));
    const isList =
      programs.length > 1 || (source !== undefined && !isReply && Array.isArray(row.values[source]));
    // The task's own solution stays where it is, so the program takes the answer's place.
    const hasRival = Object.entries(sample.columns).some(
      ([key, value]) => value && EITHER_NAMES.includes(normaliseName(key)),
    );
    const staysInPlace = source !== undefined && (hasRival || (field === "code" && !isReply));
    if (source !== undefined && field === "completion" && !staysInPlace) members.delete(source);
    const target = staysInPlace ? source : isList ? "solutions" : "solution";
    members.set(target, JSON.stringify(isList ? programs : programs[0]));
  }
  return `{${[...members].map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(", ")}}\n`;
}

function cellAsJson(row: Row, key: string): string {
  const value = row.values[key];
  const mayHaveLostDigits = typeof value !== "string" || /^-?\d+$/.test(value);
  const exact = mayHaveLostDigits ? row.exact?.(key) : undefined;
  return exact !== undefined && isJson(exact)
    ? exact.replace(/[\r\n]\s*/g, " ")
    : JSON.stringify(value ?? null);
}

function isJson(text: string): boolean {
  return ifReadable(() => parseJson(text)) !== undefined;
}
