/** Tells the files that Assize wrote from a user's files of the same names. */
import { createHash } from "node:crypto";
import { closeSync, lstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { readFailure } from "../base/errors.js";
import { isRecord, tryParseJson } from "../base/text.js";
import type { StoredSummary } from "./open-run.js";

const READ_SIZE = 2 ** 20;
const HEAD_SIZE = 2 ** 12;
/** A summary that was cut off still starts like this. */
const SUMMARY_HEAD = /^\{\s*"format_version": ?\d+,\s*"assize_version"/;
const REPORT_HEAD = /^<!doctype html>.*"default-src 'none'; style-src 'sha256-/is;
/** What each command wrote besides `results.jsonl`, for summaries that do not list their `files`. */
const FILES_BY_COMMAND: Record<string, string[]> = {
  pairs: ["pairs.jsonl"],
  reduce: ["tasks.jsonl", "matrix.jsonl"],
  synthesize: ["tasks.jsonl"],
};

/** The `summary.json` of a folder, if Assize wrote it. One that is damaged gives no fields. */
export function ownSummary(folder: string): StoredSummary | undefined {
  const path = join(folder, "summary.json");
  if (!isFile(path)) return undefined;
  const head = readHead(path);
  if (!/^\s*\{/.test(head)) return undefined;
  const summary = tryParseJson(readFileSync(path, "utf8"));
  if (isRecord(summary) && "format_version" in summary && "assize_version" in summary) return summary;
  return SUMMARY_HEAD.test(head) ? {} : undefined;
}

/** The path of the first of these files that is in the folder, and is not as a run left it. */
export function foreignFile(folder: string, names: string[]): string | undefined {
  const summary = ownSummary(folder);
  const isOwn = (name: string, path: string): boolean => {
    if (!summary || !isFile(path)) return false;
    if (name === "summary.json" || name.startsWith("assize-")) return true;
    if (name === "report.html") return REPORT_HEAD.test(readHead(path));
    if (summary.files) return summary.files[name] === hashOfContents(path);
    return ["results.jsonl", ...(FILES_BY_COMMAND[summary.command ?? ""] ?? [])].includes(name);
  };
  const name = names.find((each) => isTaken(join(folder, each)) && !isOwn(each, join(folder, each)));
  return name && join(folder, name);
}

/** Even by a link that leads nowhere. */
export function isTaken(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** Whether writing there would lose something: a file that is not empty, and does not start as Assize's own do. */
export function holdsOtherText(path: string, ownHead: RegExp): boolean {
  if (!isFile(path)) return false;
  const head = readHead(path);
  return head !== "" && !ownHead.test(head);
}

/** Carriage returns do not count, since Git may add them to a run that is kept in a repository. */
export function hashOfContents(path: string): string {
  const hash = createHash("sha256");
  for (const chunk of readChunks(path, READ_SIZE))
    hash.update(chunk.includes("\r") ? chunk.filter((byte) => byte !== 13) : chunk);
  return hash.digest("hex").slice(0, 16);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function readHead(path: string): string {
  const [head] = readChunks(path, HEAD_SIZE);
  return head?.toString() ?? "";
}

/** Each chunk is valid until the next is read. */
function* readChunks(path: string, size: number): Generator<Buffer> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const buffer = Buffer.allocUnsafe(size);
    for (let read = readSync(descriptor, buffer); read > 0; read = readSync(descriptor, buffer))
      yield buffer.subarray(0, read);
  } catch (error) {
    throw readFailure(error, path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
