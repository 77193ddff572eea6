/** Leaves the main thread free to hear Ctrl-C. */
import { once } from "node:events";
import { finished } from "node:stream/promises";
import { Worker } from "node:worker_threads";
import { EXIT } from "../base/errors.js";
import { packagePath } from "../base/paths.js";

const NAMES_STANDARD_INPUT = /(^|=)-$/;

/** Runs the command in a second thread, and gives its exit code. Ctrl-C ends it at once, so it must have nothing to save. */
export async function runInThread(args: string[]): Promise<number> {
  const interrupt = (): never => process.exit(EXIT.interrupted);
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  const stdin = args.some((arg) => NAMES_STANDARD_INPUT.test(arg));
  const thread = new Worker(packagePath("dist", "cli", "main.js"), {
    argv: args,
    stdin,
    stdout: true,
    stderr: true,
  });
  if (thread.stdin) process.stdin.pipe(thread.stdin);
  // `pipe` would stall the thread once a reader such as `head` has gone.
  thread.stdout.on("data", (text) => process.stdout.write(text));
  thread.stderr.on("data", (text) => process.stderr.write(text));
  const [[code]] = await Promise.all([
    once(thread, "exit"),
    finished(thread.stdout),
    finished(thread.stderr),
  ]);
  return code;
}
