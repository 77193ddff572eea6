/** What goes over the wire. These schemas check requests, and make the OpenAPI description. */
import { z } from "zod";
import { CANDIDATE_FIELDS, type Candidates } from "../rank/candidates.js";

/** A row's fields have several names and shapes, so the readers of `score` check them, and these only describe them. */
const field = (description: string): z.ZodType => z.unknown().optional().meta({ description });
const NOT_A_ROW = 'must be an object, such as {"problem": "…", "code": "…"}';

const TASK_FIELDS = {
  task_id: field("Text or a number. Samples with one task_id, or with one statement, are one task."),
  problem: field("The statement, as text."),
  prompt: field("Starter code that completion continues."),
  language: field("Inferred when absent."),
  tests: field('Test code, or a list of {"args", "expected"} or of {"stdin", "stdout"}.'),
  entry_point: field("The function that the tests call."),
  checker: field("The code of a program that decides whether an output is right. Paths are refused."),
  reference: field("A right program, or a list of them."),
  instructions: field("A list of texts."),
  database: field("For SQL: the script that makes it. Paths are refused."),
  checkout: field(
    "For a patch: the name of a repository that the server was started with. Other paths are refused.",
  ),
  repo: field("Does the same, as in SWE-bench's tasks."),
  base_commit: field("The checkout's commit that the patch applies to. Without it, its files as they are."),
  test_command: field("One shell line that runs the repository's tests."),
  test_patch: field("A diff that adds hidden tests."),
  FAIL_TO_PASS: field("The names of the tests that the patch must fix."),
  PASS_TO_PASS: field("The names of the tests that it must not break."),
  images: field("Data URLs. Paths are refused."),
};
export const TASK = z.looseObject(TASK_FIELDS, NOT_A_ROW);
export const SAMPLE = z.looseObject(
  {
    id: field("Text or a number."),
    model: field("Who wrote it."),
    code: field("A whole program, or a chat reply that holds one. A list makes several samples."),
    completion: field("The rest of prompt, instead of code."),
    patch: field("A diff, instead of code."),
    ...TASK_FIELDS,
  },
  NOT_A_ROW,
);

export interface Batch {
  samples: Record<string, unknown>[];
  tasks?: Record<string, unknown>[] | null;
  metrics?: string | string[] | null;
}

/** The two forms of a request. */
export interface RequestSchemas {
  batch: z.ZodType<Batch>;
  candidates: z.ZodType<Candidates & Pick<Batch, "metrics">>;
}

export function requestSchemas(names: string[]): RequestSchemas {
  const rows = <T>(row: z.ZodType<T>): z.ZodArray<z.ZodType<T>> =>
    z.array(row, "must be a list of rows; a request cannot name a file or a data set");
  const choice = `must be a list of names from ${names.join(", ")}. For a rubric or a scorer of your own, start the server with -m FILE and send its name`;
  const metric = z.enum(names, choice);
  const metrics = z
    .union([z.array(metric).min(1, choice), metric], choice)
    .nullish()
    .meta({ description: "The default is those that the server was started with." });
  const { environment: _onlyOfTheServer, ...fields } = CANDIDATE_FIELDS;
  return {
    batch: z.strictObject(
      {
        samples: rows(SAMPLE).min(1, "must hold at least one row"),
        tasks: rows(TASK).nullish().meta({ description: "Joined to the samples by task_id." }),
        metrics,
      },
      'must be an object with "samples", and at most "tasks" and "metrics" beside it, or with "problem" and "candidates". All else is set when the server starts',
    ),
    candidates: z.strictObject(
      { ...fields, metrics },
      `may have only these beside "candidates": ${[...Object.keys(fields), "metrics"].filter((key) => key !== "candidates").join(", ")}. For more, send "samples"`,
    ),
  };
}

const tests = (description: string): z.ZodType =>
  z
    .array(z.object({ name: z.string(), reason: z.string().optional() }))
    .optional()
    .meta({ description });
const PATCH = z.looseObject({
  files: z.array(z.string()).meta({ description: "Those that it adds, changes or removes." }),
  errors: z.array(z.string()).optional().meta({ description: "Why it does not apply, build or import." }),
  unmet: z
    .array(z.string())
    .optional()
    .meta({ description: "Where the request's own code does not do what it asks." }),
  ran: z.int().optional().meta({ description: "How many tests ran on it." }),
  broke: tests("Tests that pass on the base, and fail with the patch."),
  unfixed: tests("Tests that should pass with the patch, and still fail."),
  weakened: tests("Tests that it deletes, skips or weakens."),
  fixed: z
    .array(z.string())
    .optional()
    .meta({ description: "Tests that fail on the base, and pass with it." }),
});

export const SCORE = z.looseObject({
  value: z.number().nullable().meta({ description: "null is no verdict, which is not 0." }),
  cause: z.string().optional().meta({ description: "Why value is null." }),
  reason: z.string().optional(),
  patch: PATCH.optional().meta({ description: "Of a patch that was tried in its repository." }),
});
const NAMES = { id: z.string(), task_id: z.string(), model: z.string(), scores: z.record(z.string(), SCORE) };
const DOUBT = z
  .object({ cause: z.enum(["unscored", "not_run", "all_wrong", "tied"]), reason: z.string() })
  .optional()
  .meta({ description: "Why the pick is not known to be the best, or to be right." });
const DECIDED = z
  .object({ by: z.string().optional(), over: z.string().optional(), reason: z.string() })
  .meta({ description: "Why the pick won: by which metric, and over which sample." });
export const RESULT = z.looseObject({ ...NAMES, best: z.literal(true).optional() });
export const PICK = z.object({
  ...NAMES,
  index: z.int(),
  code: z.string(),
  raw: z.string(),
  decided: DECIDED,
  doubt: DOUBT,
});
export const SUMMARY = z.looseObject({
  format_version: z.int(),
  status: z.enum(["done", "incomplete"]),
  nothing_scored: z.string().optional().meta({ description: "Why no sample has a score." }),
  metrics: z.record(
    z.string(),
    z.looseObject({ n: z.int(), unscored: z.int(), mean: z.number().nullable() }),
  ),
  warnings: z.array(z.string()),
});
export const SCORED = z.object({
  results: z.array(RESULT).meta({ description: "One for each sample, in the order of the request." }),
  summary: SUMMARY,
});
export const RANKED = SCORED.extend({
  picks: z.array(PICK).meta({ description: "The best sample of each task." }),
  best: PICK.optional().meta({ description: "The first of picks: with one task, the answer." }),
});

export const HEALTH = z.object({
  status: z.literal("ok"),
  version: z.string(),
  metrics: z.array(z.string()).meta({ description: "Those that a request may name." }),
  default_metrics: z.array(z.string()),
  requests: z.int().meta({ description: "Being scored, or waiting." }),
  limits: z.object({ request_bytes: z.int(), samples: z.int(), requests: z.int(), queue: z.int() }),
});

export const FAILURE = z.object({
  error: z.string().meta({ description: "What is wrong, and the fix." }),
  rows: z
    .array(
      z.object({
        list: z.string().meta({ description: "samples or tasks." }),
        row: z.int().meta({ description: "Counted from 1." }),
        problem: z.string(),
      }),
    )
    .optional(),
});
