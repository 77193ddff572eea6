/** What a command's `command.ts` gives the command line, and what it gets from it. */
import type { AssizeError } from "../../base/errors.js";
import type { Flags, Options, Values } from "../../options/option.js";
import type { Block } from "../../report/blocks.js";
import type { Heading, RunFrame } from "../../runs/summary.js";
import type { GENERATE_SECTION } from "../generate/options.js";
import type { ScoreOptions } from "../score/options.js";
import type { DefaultFolder } from "./folder-name.js";
import type { Hooks, RunOptions } from "./options.js";

/** The help loads it, so it imports its work only when it runs. */
export type Command<Declared extends Options = Options> = Usage<Declared> &
  (Runs<Declared> | Serves<Declared>);

interface Usage<Declared extends Options> {
  /** By their spellings, such as "<run>" or "[samples...]", each with its help. */
  arguments?: Record<string, string>;
  /** What to ask for if the input is missing, such as "the samples". */
  input?: string;
  options: Declared;
  /** The flags that most people need, between spaces. `--help` then shows only these, and `--help-all` the rest too. */
  mainFlags?: string;
  /** The words after the command's name. The first also shows in the error for missing input. */
  examples?: string[];
  /** It reads no `.env`, so an untrusted one does not stop it. */
  needsNoEnvironment?: boolean;
  /** The working directory holds what it grades, so it reads a `.env` only if that is named. */
  distrustsFolder?: boolean;
  /** EvalPlus has it too, and its scripts spell flags as Python Fire does. */
  takesFireSpellings?: boolean;
  /** It computes for long without a pause, so the thread that runs it cannot hear Ctrl-C. */
  neverPauses?: boolean;
  /** Unless it is given a metric, it runs samples. Python is then looked for while the command loads. */
  runsCode?: boolean;
}

interface Runs<Declared extends Options = Options> {
  run(call: Call<Declared>): Promise<Printout>;
  /** With it, Ctrl-C says this and aborts the hooks' signal. Without it, Ctrl-C ends the process at once. */
  whenInterrupted?: string;
}

/** A command that keeps running until Ctrl-C. */
export interface Serves<Declared extends Options = Options> {
  start(call: Call<Declared>): Promise<{ url?: string; close(): Promise<void> }>;
  whenReady: string;
}

/** A command, as it was typed. */
export interface Call<Declared extends Options = Options> {
  /** It was typed under EvalPlus's name for it. */
  isAlias: boolean;
  words: string[];
  /** Only those that were given, so that the configuration file can fill in the rest. */
  flags: Flags<Declared>;
  /** With `--problem-file`, whose text is then the `problem` among the flags. */
  problemFile?: string;
  /** With `--yes`. */
  allowDownloads?: boolean;
  hooks: Hooks;
  noInput(): AssizeError;
  /** The file of `--config`, or the one that is found here, once it is trusted or known to be harmless. */
  loadConfig(stored?: StoredFiles): Promise<Config>;
  /** Does work that writes a run folder: `out`, or else the usual one. */
  inRunFolder(
    target: Pick<RunOptions, "out" | "dryRun">,
    usual: DefaultFolder,
    work: (options: InFolder) => Promise<Finished>,
  ): Promise<Printout>;
}

/** A folder's files as they were at another time, which count in place of those on disk. */
export interface StoredFiles {
  folder: string;
  /** Its configuration file, if it had one. */
  found?: string;
  /** Gives nothing for a file that is to be read from disk. */
  read(path: string): Promise<string | undefined>;
}

export interface Config {
  path?: string;
  samples: string[];
  options: ScoreOptions;
  /** Its `template` is a path. */
  generate?: Partial<Values<typeof GENERATE_SECTION>>;
}

export interface Printout {
  /** What `--json` prints. */
  result: unknown;
  /** What is printed without it. A command that has no blocks always prints JSON. */
  blocks?(): Block[] | Promise<Block[]>;
  /** Lines after the blocks that are safe to print as they are, colours and all. */
  closing?: string;
  /** What `--json` must not hide from whoever watches. */
  notice?: string;
  exitCode?: number;
}

/** The options that tie a run to the terminal and to its folder. */
type InFolder = Hooks & { out: string; keepResults: false };

/** The end of a run that has a folder. */
export interface Finished extends Required<Pick<Printout, "blocks">>, Pick<Printout, "closing"> {
  summary: Heading & Partial<Pick<RunFrame, "status" | "stopped">> & { gate?: { passed: boolean } };
  /** Where the report is, if not in the run folder itself. */
  folder?: string;
  /** What to do with the results in that folder, a line for each step. */
  next?(folder: string): string[];
}

export const RESUMES = "Interrupted. The work so far is in the cache, and the same command resumes.";
