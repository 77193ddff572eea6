/** Reads a run folder that Assize wrote. */
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { AssizeError, messageOf, readFailure } from "../base/errors.js";
import { isRecord, tryParseJson } from "../base/text.js";
import { RUN_FORMAT_VERSION, type Summary } from "./summary.js";

const LINE_FEED = 10;
const READ_SIZE = 2 ** 20;
/** The remedy for a run folder that is damaged. */
export const RUN_AGAIN = "Run the command that wrote it again.";

/** Commands other than `score` have other fields. Folders of earlier versions may name their command as `kind`, or not at all. */
export type StoredSummary = Partial<Omit<Summary, "command">> & { command?: string; kind?: string };

/** Where a line lies in its file, in bytes. */
export interface Extent {
  start: number;
  length: number;
}

/** `undefined` if the folder has none. `remedy` is said of one that cannot be read. */
export function readSummary(folder: string, remedy: string = RUN_AGAIN): StoredSummary | undefined {
  const path = join(folder, "summary.json");
  if (!existsSync(path)) return undefined;
  let summary: StoredSummary;
  try {
    summary = { ...JSON.parse(readFileSync(path, "utf8")) };
  } catch (error) {
    throw new AssizeError(`Cannot read ${path}: ${messageOf(error)}. ${remedy}`);
  }
  if ((summary.format_version ?? 0) > RUN_FORMAT_VERSION)
    throw new AssizeError(`${folder} was written by a newer Assize. Upgrade to read it.`);
  return summary;
}

/** For a path that should be a run folder, and lacks that file. */
export function notARunFolder(path: string, file: string): AssizeError {
  const why = existsSync(path) ? `it has no ${file}` : "there is no such folder";
  return new AssizeError(`${path} is not a run folder: ${why}. Name the --out of an earlier run.`);
}

/** Those commands of earlier versions that named themselves in neither field pass for `score`. */
export function findCommand({ kind = "score", command = kind }: StoredSummary): string {
  return command;
}

export function isSynthesized(summary: StoredSummary): boolean {
  return findCommand(summary) === "synthesize";
}

/** The rows of one of the folder's JSON Lines files, each with its place, so that it can be read again alone. */
export async function* storedRows<T>(path: string): AsyncGenerator<{ row: T; extent: Extent }> {
  let number = 0;
  for await (const { text, extent } of readLines(path)) {
    number++;
    if (text.trim() === "") continue;
    const row = tryParseJson(text.trim());
    if (!isRecord(row))
      throw new AssizeError(`${path}, line ${number}: it is not a JSON object. ${RUN_AGAIN}`);
    yield { row: row as T, extent };
  }
}

export async function rowAt<T>(path: string, { start, length }: Extent): Promise<T> {
  const file = await open(path).catch((error) => Promise.reject(readFailure(error, path)));
  try {
    const { buffer } = await file.read(Buffer.alloc(length), 0, length, start);
    return JSON.parse(buffer.toString().trim());
  } finally {
    await file.close();
  }
}

async function* readLines(path: string): AsyncGenerator<{ text: string; extent: Extent }> {
  let pieces: Buffer[] = [];
  let start = 0;
  const take = (): { text: string; extent: Extent } => {
    const bytes = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    const extent = { start, length: bytes.length };
    start += bytes.length + 1;
    pieces = [];
    return { text: bytes.toString(), extent };
  };
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: READ_SIZE }) as AsyncIterable<Buffer>) {
      let from = 0;
      for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, from)) {
        pieces.push(chunk.subarray(from, end));
        yield take();
        from = end + 1;
      }
      pieces.push(chunk.subarray(from));
    }
  } catch (error) {
    throw readFailure(error, path);
  }
  yield take();
}
