import { count } from "../../base/text.js";
import type { Command } from "../shared/command.js";
import { WORKER_OPTIONS } from "./options.js";

export const command: Command<typeof WORKER_OPTIONS> = {
  input: "the queue",
  options: WORKER_OPTIONS,
  examples: ["--queue redis://localhost:6379"],
  whenReady: "Ready for jobs. Ctrl-C stops the worker.",
  async start({ flags, hooks: { onWarning, onProgress }, allowDownloads, noInput }) {
    const { queue } = flags;
    if (queue === undefined) throw noInput();
    const { worker } = await import("./worker.js");
    const started = await worker({ ...flags, queue, allowDownloads, onWarning, onProgress });
    return {
      async close() {
        console.error("Finishing the jobs in hand. Another Ctrl-C leaves them to other workers.");
        await started.close();
        console.error(`The worker ${started.name} answered ${count(started.answered(), "job")}.`);
      },
    };
  },
};
