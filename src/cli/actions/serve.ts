import { once } from "node:events";
import type { Command } from "commander";
import { AssizeError, EXIT } from "../../base/errors.js";
import { SERVE_SETTINGS } from "../../commands/serve/options.js";
import { serve } from "../../commands/serve/serve.js";
import { Console } from "../console.js";
import { optionsOf, readInvocation } from "../run-command.js";

/** Ctrl-C is the usual way to end it, and so no failure once it has started. A second one does not wait. */
export async function serveCommand(command: Command): Promise<number> {
  const invocation = await readInvocation(command);
  const { yes } = invocation.manner;
  const all = optionsOf(invocation);
  if (all.dryRun) throw new AssizeError("serve has no dry run. Try a batch with assize score --dry-run.");
  // A configuration file may also hold settings that only `score` has a use for.
  const options = Object.fromEntries(Object.entries(all).filter(([name]) => name in SERVE_SETTINGS.shape));
  const messages = new Console();
  const controller = new AbortController();
  const { signal } = controller;
  const stopped = once(signal, "abort");
  const interrupt = (): void => (signal.aborted ? process.exit(EXIT.interrupted) : controller.abort());
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  const server = await serve({
    ...options,
    signal,
    allowDownloads: yes,
    onWarning: (message) => messages.say(`warning: ${message}`),
    onProgress: (progress) => progress.unit !== "scores" && messages.progress(progress),
    confirm: (question, unattended) => yes || messages.confirm(question, unattended, interrupt),
  })
    .catch((error) => (signal.aborted ? undefined : Promise.reject(error)))
    .finally(() => messages.endBar());
  if (!server) return EXIT.interrupted;
  console.log(server.url);
  messages.say("Ready for POST /score and /rank; /openapi.json describes them. Ctrl-C stops the server.");
  await stopped;
  await server.close();
  return EXIT.done;
}
