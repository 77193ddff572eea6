/** Downloads that resume, and are checked against a hash. */
import { createHash } from "node:crypto";
import { createReadStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AssizeError, messageOf, writeFailure } from "./errors.js";
import { httpFetch } from "./http.js";

const ATTEMPTS_WITHOUT_PROGRESS = 3;
export const STALL_MS = 120_000;

export interface RemoteFile {
  name: string;
  size: number;
  /** SHA-256, or git's SHA-1 of the blob. */
  hash: string;
  /** What else to try when it cannot be reached. */
  advice?: string;
  get(signal: AbortSignal, headers: Record<string, string>): Promise<Response>;
}

/** A refusal is an `AssizeError` that ends in `advice`. Any other error is worth another attempt. */
export async function getOrExplain(
  url: string,
  init: RequestInit,
  what: string,
  advice: string,
): Promise<Response> {
  const response = await httpFetch(url, init);
  if (response.ok) return response;
  await response.body?.cancel();
  const problem = `${new URL(url).host} answered HTTP ${response.status} for ${what}`;
  if (response.status === 429 || response.status >= 500) throw new Error(problem);
  throw new AssizeError(`${problem}. ${advice}`);
}

export function bytesAlreadyHere(target: string): number {
  return (
    (statSync(target, { throwIfNoEntry: false }) ?? statSync(`${target}.part`, { throwIfNoEntry: false }))
      ?.size ?? 0
  );
}

/** Goes on from an earlier partial file. `target` appears only once its hash is right. */
export async function download(
  file: RemoteFile,
  target: string,
  signal: AbortSignal,
  onBytes: (done: number) => void,
): Promise<void> {
  if (existsSync(target)) return;
  const partial = `${target}.part`;
  for (let failures = 0; !existsSync(partial) || bytesAlreadyHere(target) < file.size; ) {
    const before = bytesAlreadyHere(target);
    try {
      await fetchRest(file, partial, before, signal, onBytes);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AssizeError) throw error;
      failures = bytesAlreadyHere(target) > before ? 0 : failures + 1;
      if (failures >= ATTEMPTS_WITHOUT_PROGRESS)
        throw new AssizeError(
          `Cannot download ${file.name}: ${messageOf(error)}. Run again to resume it. ${file.advice ?? ""}`.trimEnd(),
        );
      await sleep(500 * failures, undefined, { signal });
    }
  }
  if ((await hashOfFile(partial, file.hash.length === 40 ? "git" : "sha256")) !== file.hash) {
    rmSync(partial);
    throw new AssizeError(
      `${file.name} arrived with the wrong hash and was deleted. Run again to download it afresh.`,
    );
  }
  renameSync(partial, target);
}

async function fetchRest(
  file: RemoteFile,
  partial: string,
  from: number,
  signal: AbortSignal,
  onBytes: (done: number) => void,
): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the connection stalled")), STALL_MS);
  const cannotWrite = (error: unknown): never => {
    throw writeFailure(error, partial, "set ASSIZE_HOME");
  };
  try {
    const response = await file.get(
      AbortSignal.any([signal, stalled.signal]),
      from > 0 ? { range: `bytes=${from}-` } : {},
    );
    // A server that ignores the range starts again from the first byte.
    let done = response.status === 206 ? from : 0;
    mkdirSync(dirname(partial), { recursive: true });
    const handle = await open(partial, done > 0 ? "a" : "w").catch(cannotWrite);
    try {
      for await (const chunk of response.body ?? []) {
        await handle.appendFile(chunk).catch(cannotWrite);
        done += chunk.length;
        if (done > file.size) return;
        timer.refresh();
        onBytes(done);
      }
    } finally {
      await handle.close();
    }
    if (done < file.size) throw new Error("the connection closed early");
  } finally {
    clearTimeout(timer);
  }
}

export async function hashOfFile(path: string, kind: "sha256" | "git"): Promise<string> {
  const hash =
    kind === "git" ? createHash("sha1").update(`blob ${statSync(path).size}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 22 })) hash.update(chunk);
  return hash.digest("hex");
}
