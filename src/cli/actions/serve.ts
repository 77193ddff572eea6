import { AssizeError } from "../../base/errors.js";
import { only } from "../../base/objects.js";
import { SERVE_SETTINGS } from "../../commands/serve/options.js";
import { serve } from "../../commands/serve/serve.js";
import { optionsOf, readInvocation } from "../invocation.js";
import { untilStopped } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const all = optionsOf(await readInvocation(call));
  if (all.dryRun) throw new AssizeError("serve has no dry run. Try a batch with assize score --dry-run.");
  // A configuration file may also hold settings that only `score` has a use for.
  const options = only(all, Object.keys(SERVE_SETTINGS.shape));
  return untilStopped(
    call,
    (hooks) =>
      serve({
        ...options,
        ...hooks,
        allowDownloads: call.yes,
        onProgress: (progress) => progress.unit !== "scores" && hooks.onProgress?.(progress),
      }),
    "Ready for POST /score and /rank; /openapi.json describes them. Ctrl-C stops the server.",
  );
}
