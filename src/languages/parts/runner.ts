/** What every language provides. `harness/README.md` has the protocol that the started programs speak. */
import { AssizeError } from "../../base/errors.js";
import type { Files, Launch, Sandbox } from "../../execution/sandbox/job.js";
import type { Packages } from "../../execution/sandbox/tools.js";

export type RunnableLanguage = "python" | "javascript" | "typescript" | "java" | "cpp" | "go";

/** Whose habits the tests follow: what is imported for the sample, and how results are compared. */
export type Conventions = "plain" | "evalplus" | "humaneval-x" | "contest";

/** A sample's code, and how it is to be driven. */
export type Program = {
  /** Its main file, which holds the function or is started. */
  code: string;
  /** Its other files, by their paths from the main one. */
  files?: Files;
  language: RunnableLanguage;
  conventions: Conventions;
} & (
  | { form: "calls"; entryPoint: string }
  | { form: "code"; tests: string; entryPoint?: string }
  | { form: "stdin" }
);

/** Something to start, any number of times, or why there is nothing. */
export type Built = Launch | BuildFailure;

export interface BuildFailure {
  /** The compiler's first errors. */
  problem: string;
}

/** A `--library` is wrong, which is no fault of the machine. */
export class BadLibrary extends AssizeError {}

export interface RunnerSetup {
  sandbox: Sandbox;
  /** The user's `--library` paths, absolute. A runner takes those of its language, and adds the fetched ones. */
  libraries: string[];
  /** A sample's limit, for runtimes that must be told the size of their heap. */
  memoryMib: number;
  signal: AbortSignal;
}

export interface Runner {
  /** Changes whenever a verdict might: with the toolchain and the libraries. The workbench adds Assize's own code. */
  fingerprint: string;
  /** All that its jobs can read, so that a run can check that the task files are not among it. */
  readable: string[];
  /** Compiles inside the sandbox. A fault of the set-up, as opposed to the program's, throws an `AssizeError`. */
  build(program: Program): Promise<Built>;
  /** The library that this compiler message or exception says is not installed, as the code names it. */
  missingLibrary(message: string): string | undefined;
  /** For a runner whose samples may see other libraries than `Toolchain.libraries.present` finds. */
  hasLibrary?(name: string): boolean;
}

export interface Toolchain {
  /** The ways in which its programs can be driven. */
  forms: Program["form"][];
  /** What installs it. */
  packages: Packages;
  /** Throws an `AssizeError` that names the install command if the toolchain is missing. */
  open(setup: RunnerSetup): Promise<Runner>;
  /** The toolchain's name and version. It builds nothing, and throws as `open` does. */
  describe(signal: AbortSignal): Promise<string>;
  /** Whether a `--library` path is of this language, going by what is there. */
  takesLibrary(path: string): boolean;
  /**
   * A right program, which proves the set-up before any sample runs. Its function `add` returns the sum of two integers.
   * Without argument lists, it prints the sum of the two on its standard input.
   */
  knownGood: string;
  /** What the known data sets need. */
  libraries: {
    /** As `missingLibrary` gives them. */
    names: string[];
    /** Those of `names` that samples can use now. */
    present(): Promise<string[]>;
    /** Gets the missing ones into `fetchedLibraries(language)`, or throws an `AssizeError` that says how to. */
    fetch(signal: AbortSignal): Promise<void>;
  };
}

export function isBuildFailure(built: Built): built is BuildFailure {
  return "problem" in built;
}

export function lacksFunction(name: string): BuildFailure {
  return { problem: `the code does not define a function named ${name}` };
}
