/** Installs node-llama-cpp on first use: one platform's build is 84 MB, and all of them would be 732 MB. */
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { AssizeError, messageOf, writeFailure } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { homeDir, packagePath } from "../../base/paths.js";
import { shorten } from "../../base/text.js";
import { type Build, buildForThisMachine } from "./hardware.js";
import type { LlamaLibrary } from "./llama-types.js";
import { withLock } from "./lock.js";

const PACKAGE = "node-llama-cpp";

function pinnedVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).peerDependencies[PACKAGE];
}

function folderOf(build: Build): string {
  return join(homeDir(), "runtime", `${PACKAGE}-${pinnedVersion()}-${build.packages.at(-1)}`);
}

/** The library's entry file: our own copy, or one that the user installed beside Assize. */
export function installedRuntime(): string | undefined {
  const folder = folderOf(buildForThisMachine());
  try {
    return createRequire(existsSync(folder) ? join(folder, "package.json") : import.meta.url).resolve(
      PACKAGE,
    );
  } catch {
    return undefined;
  }
}

export async function loadRuntime(feedback: Feedback, signal: AbortSignal): Promise<LlamaLibrary> {
  if (!installedRuntime()) {
    const build = buildForThisMachine();
    await withLock(folderOf(build), signal, async () => {
      if (!installedRuntime()) await install(build, feedback, signal);
    });
  }
  return import(pathToFileURL(installedRuntime() as string).href);
}

async function install(build: Build, feedback: Feedback, signal: AbortSignal): Promise<void> {
  const folder = folderOf(build);
  const staging = `${folder}.part`;
  const packages = [PACKAGE, ...build.packages.map((name) => `@${PACKAGE}/${name}`)].map(
    (name) => `${name}@${pinnedVersion()}`,
  );
  const label = `Installing ${PACKAGE} (once)`;
  try {
    for (const stale of [staging, folder]) rmSync(stale, { recursive: true, force: true });
    mkdirSync(staging, { recursive: true });
    writeFileSync(join(staging, "package.json"), "{}\n");
  } catch (error) {
    throw writeFailure(error, staging, "set ASSIZE_HOME");
  }
  feedback.progress({ label, done: 0, total: 1, unit: "steps" });
  const flags = [
    "--prefix=.",
    "--global=false",
    "--save-exact",
    "--omit=optional",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  ];
  try {
    // On Windows npm is a batch file, which only a shell can start.
    await promisify(execFile)("npm", ["install", ...flags, ...packages], {
      cwd: staging,
      signal,
      shell: process.platform === "win32",
    });
  } catch (error) {
    signal.throwIfAborted();
    const said = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    throw new AssizeError(`Cannot install the embedded judge's runtime with npm: ${shorten(said, 600)}`);
  }
  renameSync(staging, folder);
  feedback.progress({ label, done: 1, total: 1, unit: "steps" });
}
