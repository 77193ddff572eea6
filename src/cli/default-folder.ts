/** The run folder of a command without `--out`. The same command gets the same one, and other inputs get another. */
import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { codeOf, writeFailure } from "../base/errors.js";
import { isRecord, tryParseJson } from "../base/text.js";
import type { DefaultFolder } from "../commands/shared/folder-name.js";
import { hashOfContents, ownSummary } from "../runs/own-files.js";
import { isRunning } from "../runs/run-folder.js";
import { keepEarlierRun } from "./earlier-run.js";
import { hashOfInputs } from "./input-identity.js";

const RUNS_FOLDER = "assize-runs";
/** Says which inputs a default folder belongs to. */
const OWNER_FILE = ".assize-inputs.json";

interface ClaimedFolder {
  path: string;
  /** Call it when the run has ended, however it ended. */
  release(): void;
}

interface Owner {
  inputs: string;
  /** While a run is under way. */
  pid?: number;
  /** The hash of the summary that its last run left. */
  summary?: string;
}

/** Where a dry run, which claims nothing, says that it would write. */
export function plainFolderPath({ name }: DefaultFolder): string {
  return join(RUNS_FOLDER, name);
}

export async function claimFolder(
  wanted: DefaultFolder,
  signal: AbortSignal | undefined,
  warn: (message: string) => void,
): Promise<ClaimedFolder> {
  const inputs = await hashOfInputs(wanted.inputs, signal);
  const plain = plainFolderPath(wanted);
  const own = `${plain}-${inputs.slice(0, 8)}`;
  try {
    const path = !existsSync(own) && claim(plain, inputs) ? plain : own;
    if (path === own) {
      claim(own, inputs);
      warn(`${plain} is the run folder of other inputs, so this run's is ${own}.`);
    }
    return { path, release: releaser(path, inputs, warn) };
  } catch (error) {
    throw writeFailure(error, `the run folder ${plain}`, "choose another --out");
  }
}

/** Of two commands that start together, one makes the owner's file and the other finds it. */
function claim(folder: string, inputs: string): boolean {
  const path = join(folder, OWNER_FILE);
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(path, JSON.stringify({ inputs, pid: process.pid }), { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  const owner = readOwner(folder);
  const hasEnded = owner !== undefined && (owner.pid === undefined || !isRunning(owner.pid));
  if (!hasEnded || holdsFiles(folder)) return owner?.inputs === inputs;
  // Its run was killed, or its files were deleted.
  rmSync(path, { force: true });
  return claim(folder, inputs);
}

function releaser(folder: string, inputs: string, warn: (message: string) => void): () => void {
  const before = hashOfSummary(folder);
  // Nobody knows the inputs of a run that an earlier version, or `--out`, put here.
  const settle = before && before !== readOwner(folder)?.summary ? keepEarlierRun(folder, warn) : undefined;
  return () => {
    const summary = hashOfSummary(folder);
    // `test --model` may end with nothing but the samples that it generated.
    const isWritten = summary === undefined ? holdsFiles(folder) : summary !== before;
    settle?.();
    if (isWritten) {
      const partial = join(folder, `.${randomUUID()}.part`);
      writeFileSync(partial, JSON.stringify({ inputs, summary }));
      renameSync(partial, join(folder, OWNER_FILE));
    } else if (readOwner(folder)?.pid === process.pid) {
      // A command that failed on its input must not keep the name from the corrected one.
      rmSync(join(folder, OWNER_FILE));
      for (const path of [folder, RUNS_FOLDER]) removeIfEmpty(path);
    }
  };
}

function holdsFiles(folder: string): boolean {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.some((entry) => !entry.isDirectory() && !entry.name.startsWith("."));
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something.
  }
}

function readOwner(folder: string): Partial<Owner> | undefined {
  const path = join(folder, OWNER_FILE);
  const owner = existsSync(path) && tryParseJson(readFileSync(path, "utf8"));
  return isRecord(owner) ? owner : undefined;
}

function hashOfSummary(folder: string): string | undefined {
  return ownSummary(folder) && hashOfContents(join(folder, "summary.json"));
}
