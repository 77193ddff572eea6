/** The sandbox and the toolchains that are open in it. All runs of this process with the same settings share them. */
import { setMaxListeners } from "node:events";
import { type Loan, Shelf } from "../base/shelf.js";
import { type ExecutorOptions, workersOf } from "./context.js";
import { blameMachine, type KeptRunners } from "./runners.js";
import type { Sandbox } from "./sandbox/job.js";
import { openSandbox } from "./sandbox/sandbox.js";

export interface Machine {
  sandbox: Sandbox;
  runners: KeptRunners;
  /** Aborted when it closes. It ends whatever a toolchain is still building. */
  closed: AbortSignal;
  close(): Promise<void>;
}

const machines = new Shelf<Machine>();

/** Rejects with a `CannotRun` if the machine has no sandbox. */
export async function borrowMachine(options: ExecutorOptions): Promise<Loan<Machine>> {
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
  return loan;
}
