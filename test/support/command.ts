import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { ROOT, scratch } from "./files.js";

const COMMAND = join(ROOT, "dist/cli/main.js");

/** Starts the built command. `wrapper` is a program to start it through. */
export function start(args, { cwd = scratch(), env = {}, input = "", wrapper = [] } = {}) {
  const [program, ...rest] = [...wrapper, process.execPath, COMMAND, ...args];
  const child = spawn(program, rest, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {}).end(input);
  const finished = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, done: finished.then(([[status], stdout, stderr]) => ({ status, stdout, stderr, cwd })) };
}

export const assize = (args, options) => start(args, options).done;
