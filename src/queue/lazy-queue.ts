import type { QueueOptions } from "./coordinator/open-queue.js";
import type { Queue } from "./queue.js";

/** A queue that loads BullMQ and connects when it is first used, or when `connect` is called. */
export function lazyQueue(url: string, options: QueueOptions): Queue & { connect(): Promise<Queue> } {
  let opening: Promise<Queue> | undefined;
  const connect = (): Promise<Queue> =>
    (opening ??= import("./coordinator/open-queue.js").then(({ openQueue }) => openQueue(url, options)));
  return {
    connect,
    lane: async (need, laneOptions) => (await connect()).lane(need, laneOptions),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}
