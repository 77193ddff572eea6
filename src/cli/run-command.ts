/** What the commands that write a run folder share: their closing lines and their exit code. */

import { join } from "node:path";
import { EXIT } from "../base/errors.js";
import type { Delivered } from "../commands/score/output.js";
import type { Hooks, RunOptions } from "../commands/shared/options.js";
import { describeStop } from "../report/run-wording.js";
import type { Heading, RunFrame, Summary } from "../runs/summary.js";
import { claimFolder, type DefaultFolder, plainPathOf } from "./default-folder.js";
import { atTerminal, type Printout } from "./terminal.js";
import type { Call } from "./usage/usage.js";

const RESUMES = "Interrupted. The work so far is in the cache, and the same command resumes.";

export interface Finished extends Pick<Printout, "text" | "closing"> {
  summary: Heading & Partial<Pick<RunFrame, "status" | "stopped">> & { gate?: { passed: boolean } };
  /** Where the report is, if not in the run folder itself. */
  folder?: string;
  /** What to do with the results in that folder, a line for each step. */
  next?(folder: string): string[];
}

/** `run` gets the options that tie it to the terminal and to the folder. */
type Run = (options: Hooks & { out: string } & Pick<RunOptions, "keepResults">) => Promise<Finished>;

/** Where a command writes, from its options. */
interface Target {
  out?: string;
  dryRun?: boolean;
}

/** For a command that calls models or runs samples. */
export function runJob(call: Call, target: Target, usual: DefaultFolder, run: Run): Promise<number> {
  return atTerminal(call, (hooks) => inFolder(target, usual, run, hooks), RESUMES);
}

/** For a command that only computes, and has nothing to save on Ctrl-C. */
export function runAnalysis(call: Call, usual: DefaultFolder, run: Run): Promise<number> {
  return atTerminal(call, (hooks) => inFolder(call.flags, usual, run, hooks));
}

/** The end of a run that gave scores. */
export function scored({ summary, shown }: Delivered & { summary: Summary }): Finished {
  return {
    summary,
    text: async () => (await import("../commands/score/report/terminal.js")).scoreForTerminal(summary, shown),
    folder: summary.diff?.written_to,
  };
}

async function inFolder(
  { out, dryRun }: Target,
  usual: DefaultFolder,
  run: Run,
  hooks: Hooks,
): Promise<Printout> {
  if (out !== undefined || dryRun) return outcomeOf(out ?? plainPathOf(usual), run, hooks);
  const { path, release } = await claimFolder(usual, hooks.signal, (message) => hooks.onWarning?.(message));
  return outcomeOf(path, run, hooks).finally(release);
}

async function outcomeOf(out: string, run: Run, hooks: Hooks): Promise<Printout> {
  const { summary, text, closing, next, ...finished } = await run({ ...hooks, out, keepResults: false });
  const folder = summary.written_to ?? finished.folder ?? out;
  const { status, stopped, nothing_scored } = summary;
  const report = `Report: ${join(folder, "report.html")} (results.jsonl and summary.json are beside it)`;
  return {
    result: summary,
    text: async () =>
      [await text(), ...(status === "dry_run" ? [] : [report, ...(next?.(folder) ?? [])])].join("\n"),
    closing,
    notice: stopped ? describeStop(stopped) : nothing_scored,
    exitCode: exitCodeOf(summary),
  };
}

function exitCodeOf({ status, gate, nothing_scored }: Finished["summary"]): number {
  if (status === "incomplete") return EXIT.incomplete;
  if (gate?.passed === false) return EXIT.gateFailed;
  return nothing_scored ? EXIT.usage : EXIT.done;
}
