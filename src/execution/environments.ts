/** Chooses the environment that a toolchain's programs run in: the task's, else the user's, else the project's. */

import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf } from "../base/errors.js";
import { isDirectory } from "../base/paths.js";
import { shell } from "../base/shell.js";
import { allToolchains } from "../languages/list.js";
import type { Environments } from "../languages/parts/environments.js";
import { BadLibrary } from "../languages/parts/runner.js";
import { isImage } from "../store/images/is-image.js";
import { CannotRun } from "./context.js";

export interface ChosenEnvironment {
  /** Its real path. */
  folder: string;
  from: "task" | "library" | "project";
  /** It is itself among the `--library` paths. Any other may have come with a download. */
  isTrusted: boolean;
  /** The task or `--library` names it, or the folder that holds it. */
  isGiven: boolean;
}

interface Choices {
  ofTask?: string;
  libraries: string[];
  /** A job may name no folder of a worker but its `libraries`. */
  isWorker?: boolean;
}

/** Rejects with a `CannotRun` if the task's cannot be used. */
export async function chooseEnvironment(
  kind: Environments | undefined,
  { ofTask, libraries, isWorker }: Choices,
): Promise<ChosenEnvironment | undefined> {
  if (ofTask === undefined) return kind && firstOf(kind, { libraries });
  const notOwn = new CannotRun(
    shell`With --queue, a task's environment must be one of the worker's own. Start it with: assize worker --library ${ofTask}`,
  );
  if (isWorker && !libraries.some((path) => [path, dirname(path)].includes(ofTask))) throw notOwn;
  await checkEnvironment(ofTask).catch((error) => Promise.reject(new CannotRun(messageOf(error))));
  const chosen = kind && firstOf(kind, { ofTask, libraries });
  const isNamed = kind && libraries.some((path) => environmentIn(path, kind) === chosen?.folder);
  if (isWorker && chosen?.from === "task" && !isNamed) throw notOwn;
  return chosen;
}

function firstOf(kind: Environments, { ofTask, libraries }: Choices): ChosenEnvironment | undefined {
  const named = libraries.filter(kind.isOne).map((path) => realpathSync(path));
  const own = ofTask === undefined ? undefined : environmentIn(ofTask, kind);
  if (own !== undefined) return { folder: own, from: "task", isTrusted: named.includes(own), isGiven: true };
  if (named[0] !== undefined) return { folder: named[0], from: "library", isTrusted: true, isGiven: true };
  if (activeEnvironment(kind)) return undefined;
  const found = [...libraries, ...foldersOfProject()].flatMap(
    (folder) => environmentIn(folder, kind) ?? [],
  )[0];
  const isGiven = libraries.some((folder) => environmentIn(folder, kind) === found);
  return found === undefined ? undefined : { folder: found, from: "project", isTrusted: false, isGiven };
}

/** The one that the user has chosen for the whole shell. */
export function activeEnvironment({ activeVariables = [] }: Environments): string | undefined {
  return activeVariables.map((name) => process.env[name]).find(Boolean);
}

export function environmentIn(folder: string, kind: Environments): string | undefined {
  const found = [folder, ...kind.usualPlaces.map((name) => join(folder, name))].find(kind.isOne);
  return found && realpathSync(found);
}

/** From the working directory up to the repository's root. The home folder is no project. */
function foldersOfProject(): string[] {
  const folders: string[] = [];
  for (let at = process.cwd(); at !== homedir() && at !== dirname(at); at = dirname(at)) {
    folders.push(at);
    if (existsSync(join(at, ".git"))) break;
  }
  return folders;
}

/** Throws a `BadLibrary` that says what is wrong with a task's `environment`. A repository's is inspected when it is opened. */
export async function checkEnvironment(path: string, isForRepository = false): Promise<void> {
  if (isImage(path)) {
    if (isForRepository) return;
    throw new BadLibrary(
      `the environment ${path} is a container image, which serves only patches in a repository. Give the task a checkout or a test_command, or name an installed environment.`,
    );
  }
  const kinds = [...(await allToolchains()).keys()].flatMap(({ environments }) => environments ?? []);
  const found = isDirectory(path) ? kinds.filter((kind) => environmentIn(path, kind)) : [];
  if (!isForRepository) for (const kind of found) kind.inspect?.(environmentIn(path, kind) as string);
  if (found.length > 0) return;
  const problem = existsSync(path)
    ? "is no virtual or conda environment, and holds no node_modules"
    : "does not exist";
  throw new BadLibrary(
    `the environment ${path} ${problem}. Name an installed one, or build one with: assize libraries FILE`,
  );
}
