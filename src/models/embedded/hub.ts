/** Lists and downloads the files of a Hugging Face repository. */
import { createHash } from "node:crypto";
import { createReadStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AssizeError, messageOf, writeFailure } from "../../base/errors.js";
import { httpFetch } from "../../base/http.js";

const ATTEMPTS_WITHOUT_PROGRESS = 3;
const STALL_MS = 120_000;

export interface Repository {
  name: string;
  revision: string;
}

export interface HubFile {
  path: string;
  size: number;
  /** SHA-256 for a large file; git's SHA-1 of the blob for a small one. */
  hash: string;
}

function hubAddress(): string {
  return (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
}

/** `fetch` drops the token when a redirect leaves the hub's origin. */
async function get(
  url: string,
  what: string,
  signal: AbortSignal,
  headers: Record<string, string> = {},
): Promise<Response> {
  const token = process.env.HF_TOKEN?.trim();
  if (token && /[^\x21-\x7e]/.test(token))
    throw new AssizeError("HF_TOKEN holds a character that no token has. Copy it again.");
  const response = await httpFetch(url, {
    signal,
    headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
  });
  if (response.ok) return response;
  await response.body?.cancel();
  const problem = `${new URL(url).host} answered HTTP ${response.status} for ${what}`;
  if (response.status === 429 || response.status >= 500) throw new Error(problem);
  throw new AssizeError(
    `${problem}. Check the name; a private or gated model needs HF_TOKEN, and a mirror HF_ENDPOINT.`,
  );
}

export async function listFiles({ name, revision }: Repository, signal: AbortSignal): Promise<HubFile[]> {
  const files: HubFile[] = [];
  let url: string | undefined =
    `${hubAddress()}/api/models/${name}/tree/${encodeURIComponent(revision)}?recursive=true`;
  try {
    while (url?.startsWith(`${hubAddress()}/`)) {
      const response: Response = await get(
        url,
        name,
        AbortSignal.any([signal, AbortSignal.timeout(STALL_MS)]),
      );
      const entries = (await response.json()) as {
        type: string;
        path: string;
        size: number;
        oid: string;
        lfs?: { oid: string };
      }[];
      files.push(
        ...entries
          .filter(({ type }) => type === "file")
          .map(({ path, size, oid, lfs }) => ({ path, size, hash: lfs?.oid ?? oid })),
      );
      url = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get("link") ?? "")?.[1];
    }
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof AssizeError
      ? error
      : new AssizeError(
          `Cannot list the files of ${name}: ${messageOf(error)}. Check the network, or HF_ENDPOINT.`,
        );
  }
  // The paths become paths on this disk.
  return files.filter(({ path }) => !/(^|[\\/])\.\.([\\/]|$)/.test(path));
}

export function bytesAlreadyHere(target: string): number {
  return (
    (statSync(target, { throwIfNoEntry: false }) ?? statSync(`${target}.part`, { throwIfNoEntry: false }))
      ?.size ?? 0
  );
}

/** Goes on from an earlier partial file. `target` appears only once its hash is right. */
export async function download(
  repository: Repository,
  file: HubFile,
  target: string,
  signal: AbortSignal,
  onBytes: (done: number) => void,
): Promise<void> {
  if (existsSync(target)) return;
  const partial = `${target}.part`;
  const path = file.path.split("/").map(encodeURIComponent).join("/");
  const url = `${hubAddress()}/${repository.name}/resolve/${encodeURIComponent(repository.revision)}/${path}`;
  for (let failures = 0; !existsSync(partial) || bytesAlreadyHere(target) < file.size; ) {
    const before = bytesAlreadyHere(target);
    try {
      await fetchRest(url, file, partial, before, signal, onBytes);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AssizeError) throw error;
      failures = bytesAlreadyHere(target) > before ? 0 : failures + 1;
      if (failures >= ATTEMPTS_WITHOUT_PROGRESS)
        throw new AssizeError(`Cannot download ${file.path}: ${messageOf(error)}. Run again to resume it.`);
      await sleep(500 * failures, undefined, { signal });
    }
  }
  if ((await hashOfFile(partial, file.hash.length === 40 ? "git" : "sha256")) !== file.hash) {
    rmSync(partial);
    throw new AssizeError(
      `${file.path} arrived with the wrong hash and was deleted. Run again to download it afresh.`,
    );
  }
  renameSync(partial, target);
}

async function fetchRest(
  url: string,
  file: HubFile,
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
    const response = await get(
      url,
      file.path,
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
