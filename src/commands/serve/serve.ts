import { setImmediate as nextTurn } from "node:timers/promises";
import { Warm } from "../../base/warm.js";
import { feedbackFor } from "../shared/feedback.js";
import { pathsAmong } from "../shared/reading.js";
import { checkOptions } from "../shared/settings.js";
import type { Listening } from "../view/listen.js";
import { accessOf } from "./access.js";
import { SERVE_SETTINGS, type ServeOptions } from "./options.js";
import { Queue } from "./queue.js";

export type Server = Listening;

/**
 * Scores batches over HTTP until it is closed. It resolves once the sandbox and the judge are ready.
 *
 * @example
 * const { url, close } = await serve({ metrics: "tests", port: 0 });
 */
export async function serve(options: ServeOptions = {}): Promise<Server> {
  checkOptions("serve", SERVE_SETTINGS, options);
  const access = await accessOf(options);
  const {
    host: _host,
    token: _token,
    tokenFile,
    port = 4900,
    allowDownloads = false,
    maxRequestMib = 16,
    maxSamples = 4096,
    maxRequests = 8,
    maxQueue = 128,
    ...scoring
  } = options;
  const limits = { maxRequestMib, maxSamples, maxRequests, maxQueue };
  const [{ openService }, { routesOf }, { listen }] = await Promise.all([
    import("./service.js"),
    import("./routes.js"),
    import("../view/listen.js"),
  ]);
  const secrets = pathsAmong(tokenFile, options.tasks);
  const warm = new Warm(feedbackFor(options).warn, secrets);
  const queue = new Queue(limits);
  const giveUp = (): void => warm.stop();
  options.signal?.addEventListener("abort", giveUp);
  try {
    const service = await openService(scoring, { maxSamples, allowDownloads }, warm);
    const warn = (message: string): void => options.onWarning?.(message);
    const listening = await listen(routesOf({ access, limits, queue, service, warn }), port, access.host);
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
