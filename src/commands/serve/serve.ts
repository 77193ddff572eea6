import { setImmediate as nextTurn } from "node:timers/promises";
import { only } from "../../base/objects.js";
import { Warm } from "../../base/warm.js";
import { checkOptions, HOOKS } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import { feedbackFor } from "../shared/feedback.js";
import type { Listening } from "../shared/listen.js";
import { pathsAmong } from "../shared/reading.js";
import { readAccess } from "./access.js";
import { OF_BATCHES, SERVE_OPTIONS, type ServeOptions } from "./options.js";
import { Queue } from "./queue.js";

export type Server = Listening;

/**
 * Scores batches over HTTP until it is closed. It resolves once the sandbox and the judge are ready.
 *
 * @example
 * const { url, close } = await serve({ metrics: "tests", port: 0 });
 */
export async function serve(options: ServeOptions = {}): Promise<Server> {
  checkOptions("serve", SERVE_OPTIONS, options);
  const access = await readAccess(options);
  const {
    port,
    tokenFile,
    allowDownloads = false,
    maxRequestMib,
    maxSamples,
    maxRequests,
    maxQueue,
  } = withDefaults(SERVE_OPTIONS, options);
  const limits = { maxRequestMib, maxSamples, maxRequests, maxQueue };
  const scoring = only(options, [...Object.keys(OF_BATCHES), ...HOOKS]);
  const [{ openService }, { makeRoutes }, { listen }] = await Promise.all([
    import("./service.js"),
    import("./routes.js"),
    import("../shared/listen.js"),
  ]);
  const secrets = pathsAmong(tokenFile, options.tasks);
  const warm = new Warm(feedbackFor(options).warn, secrets);
  const queue = new Queue(limits);
  const giveUp = (): void => warm.stop();
  options.signal?.addEventListener("abort", giveUp);
  try {
    const service = await openService(scoring, { maxSamples, allowDownloads }, warm);
    const warn = (message: string): void => options.onWarning?.(message);
    const listening = await listen(makeRoutes({ access, limits, queue, service, warn }), port, access.host);
    let closed: Promise<void> | undefined;
    const close = async (): Promise<void> => {
      const drained = queue.stop();
      warm.stop();
      await drained;
      // The refusals are written before the connections close.
      await nextTurn();
      await Promise.all([listening.close(), warm.close()]);
    };
    return { url: listening.url, close: () => (closed ??= close()) };
  } catch (error) {
    await warm.close();
    throw error;
  } finally {
    options.signal?.removeEventListener("abort", giveUp);
  }
}
