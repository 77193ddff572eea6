/** Runs the command that was typed, and turns whatever goes wrong into a message and an exit code. */
import { CommanderError } from "commander";
import { AssizeError, codeOf, EXIT } from "../base/errors.js";
import { printable } from "../base/printable.js";
import { release } from "../base/shelf.js";
import { withoutFireSpellings } from "./evalplus-args.js";
import { buildProgram, commandNamed } from "./program.js";

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") process.exitCode = EXIT.usage;
  });
}

/** An agent takes a hook's exit code 2 for an order to go on, and would be sent back for ever over a mistyped flag. */
const FAILURE = process.argv.includes("--hook") ? EXIT.hookFailed : EXIT.usage;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : FAILURE;
  const isExpected = error instanceof AssizeError;
  console.error(
    printable(
      isExpected ? `error: ${error.message}` : `unexpected error: ${(error as Error)?.stack ?? error}`,
    ),
  );
  return isExpected && error.exitCode !== EXIT.usage ? error.exitCode : FAILURE;
}

// Node's own status for a crash is 1, which scripts would take for a failed gate.
process.on("uncaughtException", (error) => process.exit(report(error)));

process.once("beforeExit", () =>
  process.exit(
    report(new AssizeError("A scorer's promise never settled. Make it return or throw on every path.")),
  ),
);

async function run(args: string[]): Promise<void> {
  const command = await commandNamed(args[0]);
  if (command?.neverPauses && (await import("node:worker_threads")).isMainThread) {
    const { runInThread } = await import("./in-thread.js");
    const code = await runInThread(args);
    process.exitCode ??= code;
    return;
  }
  const program = await buildProgram(args);
  const words = command?.takesFireSpellings ? withoutFireSpellings(program, args) : args;
  await program.parseAsync(words, { from: "user" });
}

async function main(): Promise<void> {
  await run(process.argv.slice(2)).catch((error) => {
    process.exitCode = report(error);
  });
  await release();
  // A user's scorer may have left a timer or a socket open.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
  );
  process.exit();
}

void main();
