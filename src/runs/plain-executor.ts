/** The run's executor as users' scorers meet it: a language by its name, and JavaScript's own values. */
import { z } from "zod";
import type { Executor } from "../execution/executor.js";
import type { Observation, Observed } from "../execution/observation.js";
import {
  type Environment,
  type Limits,
  type Program,
  programOfCode,
  type Sight,
  type Step,
} from "../execution/program.js";
import { type Failure, GARBLED } from "../execution/sandbox/failure.js";
import { retrying } from "../execution/sandbox/job.js";
import { languageNamed } from "../languages/list.js";
import { NoReply } from "../models/brake.js";
import type { Cause } from "../records/score.js";
import { valueOfMemory } from "../values/memory-value.js";
import { toPlain } from "../values/to-plain.js";

/** Either `code`, or `files` with the path of the `main` one. A sample fits as it is. */
export interface PlainProgram {
  language?: string;
  code?: string;
  files?: Record<string, string | Uint8Array>;
  main?: string;
  patch?: string;
  /** Libraries, or a sample's own `environment`. */
  environment?: Environment | string;
}

/** Its `seconds` take the place of those of the options. Calls that follow each other share a process. */
export type PlainStep = { seconds?: number } & (
  | { kind: "call"; name: string; args?: unknown[] }
  | { kind: "construct" | "method"; name: string; args?: unknown[]; object?: string }
  | { kind: "stdin"; input: string; arguments?: string[]; files?: PlainProgram["files"] }
  | { kind: "script"; code: string; entryPoint?: string; goesOn?: boolean }
  | { kind: "command"; line: string; input?: string }
  | { kind: "load"; for: "call"; name: string }
  | { kind: "load"; for: "stdin" | "script" }
);

export type PlainObservation = Observed<unknown, unknown[], Uint8Array>;

interface PlainOptions extends Limits {
  observe?: Sight[];
  /** Each call gets a process of its own, and so its own `stderr` and `files`. */
  processPerCall?: boolean;
  /** `false` neither reads nor stores the observations. */
  cache?: boolean;
}

export interface PlainExecutor {
  /**
   * Gives one observation for each step, in order, as soon as it is made. Leaving the loop ends the process.
   * Where the program is not to blame, the loop throws, and a scorer that lets that pass leaves the sample unscored.
   */
  run(program: PlainProgram, steps: PlainStep[], options?: PlainOptions): AsyncIterable<PlainObservation>;
  /** All of them at once. It starts over if the sandbox fails. */
  runAll(program: PlainProgram, steps: PlainStep[], options?: PlainOptions): Promise<PlainObservation[]>;
}

const STEPS = z.array(
  z.discriminatedUnion("kind", [
    z.object({
      kind: z.enum(["call", "construct", "method"]),
      name: z.string().regex(/^[^\0]+$/, "Expected a name"),
      args: z.array(z.unknown()).optional(),
    }),
    z.object({ kind: z.literal("stdin"), input: z.string() }),
    z.object({ kind: z.literal("script"), code: z.string() }),
    z.object({ kind: z.literal("command"), line: z.string() }),
    z.object({ kind: z.literal("load"), for: z.enum(["call", "stdin", "script"]) }),
  ]),
);

const LIMIT = z.number().positive().optional();
const OPTIONS = z.strictObject({
  seconds: LIMIT,
  loadSeconds: LIMIT,
  totalSeconds: LIMIT,
  outputBytes: LIMIT,
  observe: z.array(z.enum(["arguments", "stdout", "stderr", "files"])).optional(),
  processPerCall: z.boolean().optional(),
  cache: z.boolean().optional(),
});
const GIVEN = z.object({ steps: STEPS, options: OPTIONS.optional() });

const NOT_TO_BLAME: Partial<Record<Failure["kind"], Cause>> = {
  unsupported: "unsupported_language",
  environment: "environment",
};

export function plainExecutor(executor: Executor): PlainExecutor {
  return withRunAll(async function* (program, steps, options) {
    const issue = GIVEN.safeParse({ steps, options }).error?.issues[0];
    if (issue) throw new Error(`executor.run: ${issue.path.join(".")}: ${issue.message}.`);
    for await (const seen of executor.run(readProgram(program), readSteps(steps), options)) {
      const { failure } = seen;
      const cause = failure && NOT_TO_BLAME[failure.kind];
      if (cause) throw new NoReply(cause, failure.text);
      yield decode(seen);
    }
  });
}

export function withRunAll(run: PlainExecutor["run"]): PlainExecutor {
  return {
    run,
    runAll: (...given) =>
      retrying(async () => {
        const all: PlainObservation[] = [];
        for await (const seen of run(...given)) all.push(seen);
        return all;
      }),
  };
}

function readProgram({
  language: name,
  code,
  files,
  main,
  patch,
  environment: given,
}: PlainProgram): Program {
  const environment = typeof given === "string" ? { folder: given } : given;
  const language = languageNamed(name);
  if (!language) {
    const which = name === undefined ? "an unknown language" : name;
    throw new NoReply("unsupported_language", `Code in ${which} cannot be run. State its "language".`);
  }
  if (files) {
    if (main !== undefined && Object.hasOwn(files, main)) return { language, files, main, environment };
    throw new Error(`executor.run needs "main" to be one of the files: ${Object.keys(files).join(", ")}.`);
  }
  if (typeof code !== "string" || patch !== undefined)
    throw new Error('executor.run needs a program: "code" that is no diff, or "files" and "main".');
  return { ...programOfCode(language, code), environment };
}

function readSteps(steps: PlainStep[]): Step[] {
  return steps.map((step) =>
    step.kind === "call" || step.kind === "construct" || step.kind === "method"
      ? { ...step, args: (step.args ?? []).map((given) => valueOfMemory(given)) }
      : (step as Step),
  );
}

function decode({ returned, argumentsAfter, ...rest }: Observation): PlainObservation {
  const [result, args] = [returned?.read(), argumentsAfter?.read()];
  return {
    ...rest,
    ...(returned && (result === undefined ? { failure: GARBLED } : { returned: toPlain(result) })),
    ...(Array.isArray(args) && { argumentsAfter: args.map(toPlain) }),
  };
}
