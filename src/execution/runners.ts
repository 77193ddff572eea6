/** Opens each toolchain once for each environment, and proves it on a program that is known to be right. */
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { AssizeError, messageOf } from "../base/errors.js";
import type { Language } from "../languages/language.js";
import { allLanguages } from "../languages/list.js";
import { BadLibrary, type Runner, type Toolchain } from "../languages/parts/runner.js";
import { CannotRun } from "./context.js";
import { type ChosenEnvironment, chooseEnvironment } from "./environments.js";
import { whyNoAnswer } from "./observation.js";
import { type Environment, programOfCode, type Step } from "./program.js";
import { retrying, type Sandbox, SandboxFailure } from "./sandbox/job.js";
import { DEFAULT_MEMORY_MIB } from "./sandbox/limits.js";
import { liveStampOf, withEntries } from "./sandbox/live-stamp.js";
import { deepStampOf, foldersOfFetched, stampOfEnvironment } from "./sandbox/tools.js";
import { isInside, resolveVisible, SYSTEM_PATHS } from "./sandbox/visible-paths.js";
import { drive } from "./steps/drive.js";

interface RunnersOptions {
  /** Checked, and absolute. */
  libraries: string[];
  memoryMib?: number;
  /** Files and folders that no sample may be able to read. Absent if samples are not isolated. */
  secrets?: string[];
  /** On a worker, no job may name a folder but these `libraries`. */
  isWorker?: boolean;
  warn(message: string): void;
}

/** The toolchains that earlier runs have opened and proved, by their libraries and environment. */
type KeptRunners = Map<Toolchain, Map<string, { stamp: string; opening: Promise<Proved> }>>;

interface Proved extends OpenRunner {
  /** Of what it reads, when it was opened. */
  installed: string;
}

/** Where toolchains are opened. */
export interface Site {
  sandbox: Sandbox;
  runners: KeptRunners;
  /** Aborted when it closes. It ends whatever a toolchain is still building. */
  closed: AbortSignal;
}

export interface OpenRunner {
  runner: Runner;
  toolchain: Toolchain;
  environment?: ChosenEnvironment;
  /** Changes with the toolchain, and with any file of its libraries. */
  fingerprint: string;
  /** Says that a program that is known to be right does not pass here, and why. */
  fault?: string;
}

export interface Runners {
  /** Gives nothing for a language that cannot be run. Rejects with a `CannotRun` if its toolchain is missing. */
  open(language: Language, environment?: Environment): Promise<OpenRunner | undefined>;
}

const KNOWN_GOOD_SECONDS = 30;

/** For one run. Once that is `over`, it waits for no toolchain, which may go on opening for others. */
export function runnersOn(site: Site, over: AbortSignal, options: RunnersOptions): Runners {
  const ended = over.aborted ? Promise.resolve() : once(over, "abort");
  const unlessOver = (opening: Promise<OpenRunner>): Promise<OpenRunner> =>
    Promise.race([opening, ended.then(() => Promise.reject(new SandboxFailure("it has been closed")))]);
  const opened = new Map<Toolchain, Map<string, Promise<OpenRunner>>>();
  return {
    async open(language, environment) {
      const toolchain = await language.runner?.();
      if (!toolchain) return undefined;
      const byLibraries = opened.get(toolchain) ?? new Map<string, Promise<OpenRunner>>();
      opened.set(toolchain, byLibraries);
      const key = JSON.stringify([environment?.libraries ?? options.libraries, environment?.folder]);
      const opening =
        byLibraries.get(key) ??
        unlessOver(openInEnvironment(language, toolchain, environment ?? {}, site, options));
      byLibraries.set(key, opening);
      return opening;
    },
  };
}

async function openInEnvironment(
  language: Language,
  toolchain: Toolchain,
  { libraries: own, folder }: Environment,
  site: Site,
  options: RunnersOptions,
): Promise<OpenRunner> {
  const libraries = own ? await checkLibraries(own) : options.libraries;
  const chosen = await chooseEnvironment(toolchain.environments, {
    ofTask: folder,
    libraries,
    isWorker: options.isWorker,
  });
  const opening = keptOrOpened(language, toolchain, chosen, site, { ...options, libraries });
  if (chosen?.from !== "project") return opening;
  // Nobody asked for this one, so it stops nothing.
  const fault = await opening.then(({ fault }) => fault, messageOf);
  if (fault === undefined) return opening;
  const plain = await keptOrOpened(language, toolchain, undefined, site, { ...options, libraries });
  options.warn(`Samples do not run in the project's ${chosen.folder}: ${fault}`);
  return plain;
}

/** An earlier run's serves, unless it was faulty or something has been installed or edited since. */
async function keptOrOpened(
  language: Language,
  toolchain: Toolchain,
  chosen: ChosenEnvironment | undefined,
  site: Site,
  options: RunnersOptions,
): Promise<OpenRunner> {
  const paths = options.libraries.filter((path) => toolchain.takesLibrary?.(path));
  const stamp = [...new Set([...paths, ...(chosen ? [chosen.folder] : [])])]
    .map((path) => (path === chosen?.folder ? stampOfEnvironment(path) : deepStampOf(path)))
    .join("");
  const kept = site.runners.get(toolchain) ?? new Map();
  site.runners.set(toolchain, kept);
  const key = JSON.stringify([options.libraries, chosen]);
  const earlier = kept.get(key);
  if (earlier) {
    const open: Proved | undefined = await earlier.opening.catch(() => undefined);
    const isCurrent = earlier.stamp === stamp && open?.installed === installedFor(open?.runner);
    if (open && isCurrent && open.fault === undefined) return checked(open, options);
    // Its warm processes may hold the old code.
    if (open && !isCurrent) site.sandbox.retire("all");
  }
  if (kept.get(key) === earlier)
    kept.set(key, { stamp, opening: openRunner(language, toolchain, chosen, stamp, site, options) });
  return checked(await kept.get(key).opening, options);
}

/** Looks as deep as a runner's fingerprint does, or the cache would answer for files that have changed. */
function installedFor(runner: Runner | undefined): string {
  return liveStampOf(withEntries([...(runner?.readable ?? []), ...foldersOfFetched()]));
}

function checked(open: OpenRunner, { secrets }: RunnersOptions): OpenRunner {
  if (secrets) checkHidden([homedir(), ...secrets], open.runner.readable);
  return open;
}

async function openRunner(
  language: Language,
  toolchain: Toolchain,
  chosen: ChosenEnvironment | undefined,
  stamp: string,
  { sandbox, closed: signal }: Site,
  { libraries, memoryMib = DEFAULT_MEMORY_MIB }: RunnersOptions,
): Promise<Proved> {
  const environment = chosen && { ...chosen, isOfTask: chosen.from === "task" };
  const runner = await retrying(() =>
    toolchain.open({ sandbox, libraries, environment, memoryMib, signal }),
  ).catch((error) => Promise.reject(blameMachine(error)));
  const fingerprint = runner.fingerprint + stamp;
  const open = { runner, toolchain, environment: chosen, fingerprint, installed: installedFor(runner) };
  // A failure of the machine says nothing of the toolchain. If it lasts, each sample meets it too.
  const fault = await retrying(() => tryKnownGood(language, open, sandbox)).catch((error) =>
    error instanceof SandboxFailure ? undefined : error.message,
  );
  if (fault === undefined) return open;
  const name = await toolchain.describe(signal);
  return { ...open, fault: `A program that is known to be right fails with ${name}: ${fault}` };
}

/** An error from opening the sandbox or a toolchain, as a `CannotRun` unless a `--library` is to blame. */
export function blameMachine(error: unknown): unknown {
  if (error instanceof SandboxFailure) return new CannotRun(`The sandbox failed: ${error.message}`);
  return error instanceof AssizeError && !(error instanceof BadLibrary)
    ? new CannotRun(error.message)
    : error;
}

/** Gives their absolute paths. */
export async function checkLibraries(given: string[]): Promise<string[]> {
  if (given.length === 0) return [];
  const toolchains = await Promise.all(allLanguages().map((language) => language.runner?.()));
  return given.map((path) => {
    if (!existsSync(path)) throw new BadLibrary(`--library ${path}: there is no such file or folder.`);
    if (toolchains.some((toolchain) => toolchain?.takesLibrary?.(resolve(path)))) return resolve(path);
    throw new BadLibrary(
      `--library ${path}: this is no virtual environment, node_modules, jar or other library of a language. The manual's page on languages lists what each takes.`,
    );
  });
}

export function checkHidden(secrets: string[], readable: string[]): void {
  const { roots } = resolveVisible([...SYSTEM_PATHS, ...readable]);
  for (const secret of secrets.filter((path) => existsSync(path))) {
    const root = roots.find((each) => isInside(realpathSync(secret), each));
    if (root)
      throw new CannotRun(
        `Samples could read ${secret}, since they need ${root} as a toolchain or a --library. Keep the two in separate folders.`,
      );
  }
}

async function tryKnownGood(
  language: Language,
  open: OpenRunner,
  sandbox: Sandbox,
): Promise<string | undefined> {
  const { knownGood, forms } = open.toolchain;
  if (knownGood === undefined) return undefined;
  const step: Step = forms.includes("calls")
    ? { kind: "call", name: "add", args: [2n, 3n] }
    : { kind: "stdin", input: "2 3\n" };
  const limits = { seconds: KNOWN_GOOD_SECONDS, loadSeconds: KNOWN_GOOD_SECONDS };
  let fault: string | undefined = "it gave no answer";
  for await (const seen of drive(programOfCode(language, knownGood), [step], limits, { ...open, sandbox })) {
    const isRight = seen.returned?.read() === 5n || seen.stdout?.trim() === "5";
    fault = whyNoAnswer(seen)?.text ?? (isRight ? undefined : "its answer was wrong");
  }
  return fault;
}
