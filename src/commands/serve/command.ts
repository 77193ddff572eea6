import { AssizeError } from "../../base/errors.js";
import type { Command } from "../shared/command.js";
import { flagsOverSettings } from "../shared/invocation.js";
import { SERVE_OPTIONS } from "./options.js";

export const command: Command<typeof SERVE_OPTIONS> = {
  options: SERVE_OPTIONS,
  mainFlags:
    "--port --host --token-file --max-requests --tasks --checkout --environment --config --metric --rules --judge --base-url --library --concurrency --max-cost",
  examples: ["-m tests --tasks humaneval+"],
  whenReady: "Ready for POST /score and /rank; /openapi.json describes them. Ctrl-C stops the server.",
  async start({ flags, hooks, allowDownloads, loadConfig }) {
    const { serve } = await import("./serve.js");
    const settings = (await loadConfig()).options;
    if (flags.dryRun ?? settings.dryRun)
      throw new AssizeError("serve has no dry run. Try a batch with assize score --dry-run.");
    if (flags.batch)
      throw new AssizeError(
        "serve answers each request at once, so it takes no --batch. Use assize score --batch.",
      );
    return serve({
      ...flagsOverSettings(SERVE_OPTIONS, flags, settings),
      ...hooks,
      allowDownloads,
      onProgress: (progress) => progress.unit !== "scores" && hooks.onProgress?.(progress),
    });
  },
};
