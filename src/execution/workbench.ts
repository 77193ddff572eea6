/** A sandbox with a proven runner for each language that is asked for. */
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { AssizeError } from "../base/errors.js";
import {
  BadLibrary,
  isBuildFailure,
  type RunnableLanguage,
  type Runner,
  type Toolchain,
} from "../languages/parts/runner.js";
import { hashOfOwnCode } from "./own-code.js";
import { runCalls } from "./run-calls.js";
import { LANGUAGES, runnerNameOf } from "./runnable.js";
import { framed } from "./sandbox/frames.js";
import { retrying, type Sandbox, SandboxFailure } from "./sandbox/job.js";
import { DEFAULT_MEMORY_MIB } from "./sandbox/limits.js";
import { openSandbox, type SandboxOptions } from "./sandbox/sandbox.js";
import { deepStampOf } from "./sandbox/tools.js";
import { isInside, resolveVisible, SYSTEM_PATHS } from "./sandbox/visible-paths.js";
import { encodeValue } from "./sandbox/wire.js";

export interface WorkbenchOptions extends SandboxOptions {
  libraries?: string[];
  /** Files and folders that no sample may be able to read. */
  secrets?: string[];
  signal: AbortSignal;
}

export interface Tools {
  runner: Runner;
  language: Toolchain;
  /** Says that a program that is known to be right does not pass here, and why. */
  fault?: string;
}

export interface Workbench {
  sandbox: Sandbox;
  /** Rejects with an `AssizeError` if the toolchain is missing. */
  toolsFor(language: RunnableLanguage): Promise<Tools>;
  /** Has `toolsFor` try again the toolchains that were missing or faulty. */
  forgetFailures(): void;
}

const KNOWN_GOOD_SECONDS = 30;

export async function openWorkbench(options: WorkbenchOptions): Promise<Workbench> {
  const libraries = await checkLibraries(options.libraries ?? []);
  // The hash is made while Python starts.
  const [sandbox, ownCode] = await Promise.all([openSandbox(options), Promise.resolve().then(hashOfOwnCode)]);
  const { memoryMib = DEFAULT_MEMORY_MIB, signal } = options;
  const opened = new Map<string, Promise<Tools>>();
  const failed = new Set<string>();
  const open = async (name: RunnableLanguage): Promise<Tools> => {
    const language = await (LANGUAGES[name] as () => Promise<Toolchain>)();
    const runner = await retrying(() => language.open({ sandbox, libraries, memoryMib, signal })).catch(
      (error) => {
        throw error instanceof SandboxFailure
          ? new AssizeError(`The sandbox failed: ${error.message}`)
          : error;
      },
    );
    // Every cache of executions, and the queue, has the fingerprint in its keys.
    runner.fingerprint +=
      ownCode +
      libraries
        .filter((path) => language.takesLibrary?.(path))
        .map(deepStampOf)
        .join("");
    if (options.isolated !== false) checkHidden([homedir(), ...(options.secrets ?? [])], runner.readable);
    // A failure of the machine says nothing of the toolchain. If it lasts, each sample meets it too.
    const fault = await retrying(() => tryKnownGood(sandbox, runner, language, name)).catch((error) =>
      error instanceof SandboxFailure ? undefined : error.message,
    );
    if (fault === undefined) return { runner, language };
    const toolchain = await language.describe(signal);
    return {
      runner,
      language,
      fault: `A program that is known to be right fails with ${toolchain}: ${fault}`,
    };
  };
  return {
    sandbox,
    toolsFor(language) {
      const name = runnerNameOf(language) as RunnableLanguage;
      const known = opened.get(name);
      if (known) return known;
      const tools = open(name);
      opened.set(name, tools);
      tools.then(
        ({ fault }) => fault && failed.add(name),
        () => failed.add(name),
      );
      return tools;
    },
    forgetFailures() {
      for (const name of failed) opened.delete(name);
      failed.clear();
    },
  };
}

export async function checkLibraries(given: string[]): Promise<string[]> {
  if (given.length === 0) return [];
  const languages = await Promise.all(Object.values(LANGUAGES).map((load) => load()));
  return given.map((path) => {
    if (!existsSync(path)) throw new BadLibrary(`--library ${path}: there is no such file or folder.`);
    if (languages.some((language) => language.takesLibrary?.(resolve(path)))) return resolve(path);
    throw new BadLibrary(
      `--library ${path}: this is no virtual environment, folder of Python modules, node_modules, jar, folder of jars or classes, C++ library or Go module.`,
    );
  });
}

function checkHidden(secrets: string[], readable: string[]): void {
  const { roots } = resolveVisible([...SYSTEM_PATHS, ...readable]);
  for (const secret of secrets.filter((path) => existsSync(path))) {
    const root = roots.find((each) => isInside(realpathSync(secret), each));
    if (root)
      throw new AssizeError(
        `Samples could read ${secret}, since they need ${root} as a toolchain or a --library. Keep the two in separate folders.`,
      );
  }
}

async function tryKnownGood(
  sandbox: Sandbox,
  runner: Runner,
  { knownGood }: Toolchain,
  language: RunnableLanguage,
): Promise<string | undefined> {
  const built = await runner.build({
    code: knownGood ?? "",
    language,
    conventions: "plain",
    form: "calls",
    entryPoint: "add",
  });
  if (isBuildFailure(built)) return built.problem;
  let fault: string | undefined = "it gave no answer";
  const mishap = await runCalls(sandbox, built, {
    inputs: [framed(encodeValue([2n, 3n], language))],
    secondsFor: () => KNOWN_GOOD_SECONDS,
    loadSeconds: KNOWN_GOOD_SECONDS,
    totalSeconds: 2 * KNOWN_GOOD_SECONDS,
    onResult(_, result) {
      if ("text" in result) fault = result.text;
      else fault = result.value.equals(encodeValue(5n, language)) ? undefined : "its answer was wrong";
      return false;
    },
  });
  return mishap?.text ?? fault;
}
