/** The sandbox and the toolchains. Their absence is reported, not thrown, since a judge can do without them. */
import { turns } from "../../base/turns.js";
import { isRunnable } from "../../execution/runnable.js";
import type { Program, RunnableLanguage } from "../../languages/parts/runner.js";
import type { Queue } from "../../queue/queue.js";
import type { RunStart } from "../../runs/scorer.js";
import { openCodeLanes } from "../tests/code-lanes.js";
import { blamed, CannotRun, openBench, workersOf } from "../tests/open-bench.js";
import type { TestsOptions } from "../tests/options.js";
import { type Batch, type Execution, execute, LIMITS, type Limits } from "./execute.js";
import { libraryAdvice, type Surroundings } from "./obstacles.js";

/** More would only pile up compiled programs that wait for their turn. */
const PROGRAMS_PER_WORKER = 2;

export interface Machine {
  /** Why the language cannot be run, if it cannot. */
  obstacleTo(language: RunnableLanguage): Promise<string | undefined>;
  execute(program: Program, batch: Batch): Promise<Report>;
}

export type Report = Execution & Pick<Surroundings, "missingLibrary">;

export interface OpenMachine extends Machine {
  /** Why some of the run's languages cannot be run. */
  obstacle?: string;
  close(): Promise<void>;
}

type Opened = Omit<OpenMachine, "obstacle">;

export async function openMachine(
  options: TestsOptions,
  run: RunStart,
  own: Partial<Limits> = {},
): Promise<OpenMachine> {
  const { minTimeLimit = LIMITS.example } = options;
  const limits = { ...LIMITS, example: minTimeLimit, load: Math.max(LIMITS.load, minTimeLimit), ...own };
  const machine = await (run.queue
    ? queuedMachine(run.queue, options, run, limits)
    : localMachine(options, run, limits)
  ).catch(adviceIn);
  if (typeof machine === "string")
    return {
      obstacle: machine,
      obstacleTo: async () => machine,
      execute: () => Promise.reject(new CannotRun(machine)),
      close: async () => {},
    };
  const obstacles = await Promise.all(run.languages.filter(isRunnable).map(machine.obstacleTo)).catch(
    async (error) => {
      await machine.close();
      throw error;
    },
  );
  return { ...machine, obstacle: [...new Set(obstacles.filter(Boolean))].join("\n") || undefined };
}

async function localMachine(options: TestsOptions, run: RunStart, limits: Limits): Promise<Opened> {
  const { workbench, cacheFor, close } = await openBench(options, run);
  const executor = { sandbox: workbench.sandbox, cache: cacheFor("evidence", limits), limits };
  const inTurn = turns(PROGRAMS_PER_WORKER * workersOf(options));
  return {
    obstacleTo: (language) =>
      workbench.toolsFor(language).then(
        ({ fault }) => fault,
        (error) => adviceIn(blamed(error)),
      ),
    async execute(program, batch) {
      const tools = await workbench.toolsFor(program.language);
      const execution = await inTurn(() => execute(executor, tools.runner, program, batch));
      return { ...execution, missingLibrary: libraryAdvice(execution, tools) };
    },
    close,
  };
}

async function queuedMachine(
  queue: Queue,
  options: TestsOptions,
  run: RunStart,
  limits: Limits,
): Promise<Opened> {
  const work = { kind: "evidence", limits, isFinal: () => true, warn: run.feedback.warn } as const;
  const lanes = await openCodeLanes<Batch, Program, Report>(queue, work, options, run);
  return {
    obstacleTo: (language) => lanes.open(language).then(() => undefined, adviceIn),
    execute: (program, batch) => lanes.send(program.language, { shared: batch, item: program }),
    close: lanes.close,
  };
}

function adviceIn(error: unknown): string {
  if (error instanceof CannotRun) return error.message;
  throw error;
}
