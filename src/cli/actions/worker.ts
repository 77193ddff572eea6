import { count } from "../../base/text.js";
import { worker } from "../../commands/worker/worker.js";
import { untilStopped } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const { queue } = call.flags;
  if (queue === undefined) throw call.noInput();
  return untilStopped(
    call,
    async ({ onWarning, onProgress }) => {
      const started = await worker({ ...call.flags, queue, allowDownloads: call.yes, onWarning, onProgress });
      const close = async (): Promise<void> => {
        console.error("Finishing the jobs in hand. Another Ctrl-C leaves them to other workers.");
        await started.close();
        console.error(`The worker ${started.name} answered ${count(started.answered(), "job")}.`);
      };
      return { close };
    },
    "Ready for jobs. Ctrl-C stops the worker.",
  );
}
