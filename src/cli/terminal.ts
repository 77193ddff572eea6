/** Ties a library call to the terminal: progress, warnings, questions, Ctrl-C, and the result on standard output. */
import { once } from "node:events";
import { EXIT } from "../base/errors.js";
import { jsonText } from "../base/text.js";
import type { Printout, Serves } from "../commands/shared/command.js";
import type { Hooks } from "../commands/shared/options.js";
import { Console } from "./console.js";

const PATIENCE_MS = 4000;

interface Manner {
  json?: boolean;
  yes?: boolean;
}

/**
 * Does the work, prints its outcome, and gives the exit code. With `onInterrupt`, Ctrl-C says that and aborts the
 * hooks' signal. Without it, Ctrl-C ends the process at once, which suits work that never pauses to heed a signal.
 */
export async function atTerminal(
  { json, yes }: Manner,
  work: (hooks: Hooks) => Promise<Printout>,
  onInterrupt?: string,
): Promise<number> {
  const messages = new Console();
  const interrupts =
    onInterrupt === undefined
      ? undefined
      : watchForInterrupts(() => {
          messages.say(onInterrupt);
          setTimeout(() => process.exit(EXIT.interrupted), PATIENCE_MS);
        });
  // What a user's scorer logs must not get into the JSON.
  const print = process.stdout.write.bind(process.stdout);
  if (json) process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    const {
      result,
      blocks,
      closing,
      notice,
      exitCode = EXIT.done,
    } = await work(makeHooks(messages, yes, interrupts));
    messages.endBar();
    if (json || !blocks) print(jsonText(result));
    else {
      const { renderTerminal } = await import("../report/terminal.js");
      print(`${renderTerminal(await blocks())}\n${closing ? `${closing}\n` : ""}`);
    }
    if (json && notice) messages.say(notice);
    return exitCode;
  } catch (error) {
    if (interrupts?.signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    messages.endBar();
    interrupts?.stopWatching();
    process.stdout.write = print;
  }
}

/** For a server. Ctrl-C is the usual way to end it, and so no failure once it has started. */
export async function untilStopped(
  { yes }: Manner,
  start: (hooks: Hooks) => ReturnType<Serves["start"]>,
  whenReady: string,
): Promise<number> {
  const messages = new Console();
  const interrupts = watchForInterrupts();
  const { signal } = interrupts;
  const stopped = once(signal, "abort");
  try {
    const server = await start(makeHooks(messages, yes, interrupts))
      .catch((error) => (signal.aborted ? undefined : Promise.reject(error)))
      .finally(() => messages.endBar());
    if (!server) return EXIT.interrupted;
    if (server.url) console.log(server.url);
    messages.say(whenReady);
    await stopped;
    await server.close();
    return EXIT.done;
  } finally {
    interrupts.stopWatching();
  }
}

interface Interrupts {
  signal: AbortSignal;
  interrupt(): void;
  stopWatching(): void;
}

/** The first signal lets replies in flight reach the cache. The second ends the process. */
function watchForInterrupts(onFirst?: () => void): Interrupts {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT.interrupted);
    onFirst?.();
    controller.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  const stopWatching = (): void => void process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  return { signal: controller.signal, interrupt, stopWatching };
}

function makeHooks(messages: Console, yes: boolean | undefined, interrupts?: Interrupts): Hooks {
  return {
    signal: interrupts?.signal,
    onProgress: (progress) => messages.progress(progress),
    onWarning: (message) => messages.say(`warning: ${message}`),
    confirm: (question, unattended) =>
      yes || messages.confirm(question, unattended, () => interrupts?.interrupt()),
  };
}
