/** The sandbox and the toolchains that are open in it. All runs of this process with the same settings share them. */
import { setMaxListeners } from "node:events";
import { Shelf } from "../base/shelf.js";
import { type ExecutorOptions, workersOf } from "./context.js";
import { blameMachine, type Site } from "./runners.js";
import { openSandbox } from "./sandbox/sandbox.js";

interface Machine extends Site {
  close(): Promise<void>;
}

const machines = new Shelf<Machine>();

/**
 * Rejects with a `CannotRun` if the machine has no sandbox. Once the run is `abandoned` it is given back at once,
 * and then closes unless another run has it.
 */
export async function borrowMachine(
  options: ExecutorOptions,
  abandoned: AbortSignal,
): Promise<{ machine: Machine; close(): Promise<void> }> {
  const settings = {
    workers: workersOf(options),
    memoryMib: options.maxMemoryMib,
    isolated: options.sandbox !== false,
  };
  // Which toolchains are found depends on the folder and on the variables.
  const loan = await machines.borrow(JSON.stringify([settings, process.cwd(), process.env]), async () => {
    const sandbox = await openSandbox(settings).catch((error) => Promise.reject(blameMachine(error)));
    const life = new AbortController();
    setMaxListeners(0, life.signal);
    const close = (): Promise<void> => {
      life.abort();
      return sandbox.close();
    };
    return { sandbox, runners: new Map(), closed: life.signal, close };
  });
  loan.value.sandbox.retire("stale");
  const close = (): Promise<void> => {
    abandoned.removeEventListener("abort", close);
    return loan.giveBack(abandoned.aborted);
  };
  abandoned.addEventListener("abort", close);
  if (abandoned.aborted) void close();
  return { machine: loan.value, close };
}
