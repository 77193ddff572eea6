/** What the commands that write a run folder share: flags over the configuration file, progress, interrupts, the summary, the exit code. */
import { join } from "node:path";
import type { Command, OptionValues } from "commander";
import { EXIT } from "../base/errors.js";
import { printable } from "../base/printable.js";
import { refuseOverwriting } from "../commands/score/exports.js";
import type { ScoreOptions } from "../commands/score/options.js";
import { readSettingsFile } from "../records/read/decode.js";
import type { Shown } from "../report/score/shown-samples.js";
import type { RunFrame, Summary } from "../runs/summary.js";
import { type Config, loadConfig, loadDotEnv } from "./config.js";
import { Console } from "./console.js";
import { stemOf } from "./input-name.js";

export interface Manner {
  json?: boolean;
  yes?: boolean;
}

export interface Invocation {
  config: Config;
  /** The flags that were given, under the library's names. */
  flags: OptionValues;
  manner: Manner;
}

export interface Finished {
  summary: Summary;
  shown: Shown[];
  /** The last lines of standard output, ready to print. */
  closing?: string;
}

export interface Printable extends Pick<Finished, "closing"> {
  summary: RunFrame & { gate?: { passed: boolean } };
  /** Where the report is, if not in the run folder itself. */
  folder?: string;
  /** The summary for a terminal, ready to print. */
  text(): string | Promise<string>;
}

export async function readInvocation(command: Command): Promise<Invocation> {
  const given = Object.entries(command.opts()).filter(
    ([name]) => command.getOptionValueSource(name) === "cli",
  );
  const {
    config: path,
    json,
    yes,
    metric,
    column,
    library,
    problemFile,
    instructions,
    ...rest
  } = Object.fromEntries(given);
  await loadDotEnv();
  const config = await loadConfig(path);
  const flags = {
    ...rest,
    ...(metric && { metrics: metric }),
    ...(instructions !== undefined && { rules: instructions }),
    ...(library && { libraries: library }),
    ...(problemFile && { problem: await readSettingsFile(problemFile) }),
    columns: { ...config.options.columns, ...column },
  };
  refuseOverwriting({ ...config.options, ...flags }, [config.path, problemFile, ".env"]);
  return { config, flags, manner: { json, yes } };
}

export function samplesOf(files: string[], config: Config): string[] | undefined {
  return [files, config.samples, process.stdin.isTTY ? [] : ["-"]].find((paths) => paths.length > 0);
}

/** The configuration file's options, with the flags over them. */
export function optionsOf({ config, flags }: Invocation): ScoreOptions {
  return {
    ...config.options,
    // The file's address and price are those of the file's judge, and another provider's key must not go there.
    ...(flags.judge && config.options.judge && { baseUrl: undefined, price: undefined }),
    ...(!flags.judge && withFlagsOverOwnSettings(config.options.judge, flags)),
    ...flags,
  };
}

/** With a single judge in the file, `--base-url` and `--price` can only mean that one. */
function withFlagsOverOwnSettings(
  judges: ScoreOptions["judge"],
  { baseUrl, price }: ScoreOptions,
): ScoreOptions {
  const [judge, ...others] = [judges ?? []].flat();
  if (typeof judge !== "object" || others.length > 0) return {};
  return { judge: { ...judge, baseUrl: baseUrl ?? judge.baseUrl, price: price ?? judge.price } };
}

/** `runCommand`, for a run that ends in scores. */
export function runAndPrint(
  out: string,
  manner: Manner,
  run: (options: ScoreOptions) => Promise<Finished>,
): Promise<number> {
  return runCommand(out, manner, async (options) => {
    const { summary, shown, closing } = await run(options);
    const text = async (): Promise<string> =>
      (await import("../report/score/terminal.js")).terminalSummary(summary, shown);
    return { summary, text, closing, folder: summary.diff?.written_to };
  });
}

/** Gives `run` the options that tie it to the terminal, prints what it found, and returns the exit code. */
export async function runCommand(
  out: string,
  { json, yes }: Manner,
  run: (options: Omit<ScoreOptions, "failUnder">) => Promise<Printable>,
): Promise<number> {
  const messages = new Console();
  const { signal, interrupt } = watchForInterrupts(messages);
  // What a user's scorer logs must not get into the JSON.
  const print = process.stdout.write.bind(process.stdout);
  if (json) process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    const {
      summary,
      text,
      closing,
      folder = out,
    } = await run({
      out,
      keepResults: false,
      signal,
      onProgress: (progress) => messages.progress(progress),
      onWarning: (message) => messages.say(`warning: ${message}`),
      confirm: (question, unattended) => yes || messages.confirm(question, unattended, interrupt),
    });
    messages.endBar();
    if (json) {
      print(`${JSON.stringify(summary, null, 2)}\n`);
      if (summary.stopped) messages.say(`Incomplete. ${summary.stopped.message}`);
    } else {
      print(`${await text()}\n`);
      if (summary.status !== "dry_run")
        print(
          printable(
            `Report: ${join(folder, "report.html")} (results.jsonl and summary.json are beside it)\n`,
          ),
        );
      if (closing) print(`${closing}\n`);
    }
    return exitCodeOf(summary);
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    messages.endBar();
    process.stdout.write = print;
  }
}

function exitCodeOf({ status, gate }: Printable["summary"]): number {
  if (status === "incomplete") return EXIT.incomplete;
  return gate?.passed === false ? EXIT.gateFailed : EXIT.done;
}

/** The same command gets the same folder. */
export function defaultFolder(samples: string[], { metrics = [] }: ScoreOptions): string {
  const names = [
    stemOf(samples[0] as string),
    ...(samples.length > 1 ? [`and-${samples.length - 1}`] : []),
    ...[metrics].flat().flatMap((name) => String(name).split(",").map(stemOf)),
  ];
  return join(
    "assize-runs",
    names
      .join("-")
      .replace(/[^\p{L}\p{N}._-]+/gu, "_")
      .replace(/^\.*/, "")
      .slice(0, 60) || "run",
  );
}

/** The first signal lets replies in flight reach the cache. The second ends the process, as does a run that does not heed the first. */
function watchForInterrupts(messages: Console): { signal: AbortSignal; interrupt(): void } {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT.interrupted);
    messages.say("Interrupted. The work so far is in the cache, and the same command resumes.");
    controller.abort();
    setTimeout(() => process.exit(EXIT.interrupted), 4000);
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return { signal: controller.signal, interrupt };
}
