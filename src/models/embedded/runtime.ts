/** Installs node-llama-cpp on first use: one platform's build is 84 MB, and all of them would be 732 MB. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Feedback } from "../../base/feedback.js";
import { homeDir, packagePath } from "../../base/paths.js";
import { ensureInstalled, resolveIn } from "../../store/npm-install.js";
import { type Build, buildForThisMachine } from "./hardware.js";
import type { LlamaLibrary } from "./llama-types.js";

const PACKAGE = "node-llama-cpp";

function pinnedVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).peerDependencies[PACKAGE];
}

function folderOf(build: Build): string {
  return join(homeDir(), "runtime", `${PACKAGE}-${pinnedVersion()}-${build.packages.at(-1)}`);
}

/** The library's entry file: our own copy, or one that the user installed beside Assize. */
export function installedRuntime(): string | undefined {
  return resolveIn(folderOf(buildForThisMachine()), PACKAGE);
}

export async function loadRuntime(feedback: Feedback, signal: AbortSignal): Promise<LlamaLibrary> {
  await ensureRuntime(feedback, signal);
  return import(pathToFileURL(installedRuntime() as string).href);
}

export async function ensureRuntime(feedback: Feedback, signal: AbortSignal): Promise<void> {
  const build = buildForThisMachine();
  const packages = [PACKAGE, ...build.packages.map((name) => `@${PACKAGE}/${name}`)].map(
    (name) => `${name}@${pinnedVersion()}`,
  );
  const installation = {
    name: PACKAGE,
    purpose: "the embedded judge's runtime",
    packages,
    folder: folderOf(build),
  };
  await ensureInstalled(installation, () => installedRuntime() !== undefined, feedback, signal);
}
