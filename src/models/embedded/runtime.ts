/** Installs node-llama-cpp on first use: one platform's build is 84 MB, and all of them would be 732 MB. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Feedback } from "../../base/feedback.js";
import { homeDir, packagePath } from "../../base/paths.js";
import { withLock } from "../../store/lock.js";
import { type Build, buildForThisMachine } from "./hardware.js";
import type { LlamaLibrary } from "./llama-types.js";
import { installPackages, resolveIn } from "./npm-install.js";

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
  if (!installedRuntime()) {
    const build = buildForThisMachine();
    await withLock(folderOf(build), signal, async () => {
      if (!installedRuntime()) await install(build, feedback, signal);
    });
  }
  return import(pathToFileURL(installedRuntime() as string).href);
}

function install(build: Build, feedback: Feedback, signal: AbortSignal): Promise<void> {
  const packages = [PACKAGE, ...build.packages.map((name) => `@${PACKAGE}/${name}`)].map(
    (name) => `${name}@${pinnedVersion()}`,
  );
  const purpose = "the embedded judge's runtime";
  return installPackages({ name: PACKAGE, purpose, packages, folder: folderOf(build) }, feedback, signal);
}
