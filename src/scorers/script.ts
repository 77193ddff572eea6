import { statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { AssizeError, messageOf, readFailure } from "../base/errors.js";
import { isRecord } from "../base/text.js";
import type { Scorer } from "../runs/scorer.js";

const FUNCTION = z.custom((value) => typeof value === "function", "must be a function");
const SCORER = z
  .object({
    name: z.string().min(1),
    description: z.string().optional(),
    needs: z.array(z.string()).optional(),
    scale: z
      .object({ min: z.number(), max: z.number(), step: z.number().positive().optional() })
      .refine(
        ({ min, max, step = 0 }) => max > min && step <= max - min,
        "max must be above min, by at least one step",
      )
      .optional(),
    usesJudge: z.union([z.boolean(), z.literal("optional")]).optional(),
    setsUpEveryRun: z.boolean().optional(),
    finish: FUNCTION.optional(),
    setUp: FUNCTION.optional(),
    tearDown: FUNCTION.optional(),
    score: FUNCTION.optional(),
    scoreTask: FUNCTION.optional(),
  })
  .refine((scorer) => "score" in scorer !== "scoreTask" in scorer, {
    path: ["score"],
    error: "give either score or scoreTask",
  });

export function checkScorer(scorer: unknown, what: string): Scorer {
  if (scorer instanceof Promise) throw new AssizeError(`${what} is a promise. Put await before it.`);
  const issue = SCORER.safeParse(scorer).error?.issues[0];
  if (!issue) return scorer as Scorer;
  const fault = [issue.path.join("."), issue.message].filter(Boolean).join(": ");
  throw new AssizeError(
    `${what} is not a scorer (${fault}). Give an object with a name and a score function, as await metric(NAME) does. A file may export just the function.`,
  );
}

/** A user's own module. It runs in this process with the user's rights, like any script of theirs. */
export async function loadScript(path: string): Promise<Scorer> {
  let changedAt: number;
  try {
    changedAt = statSync(path).mtimeMs;
  } catch (error) {
    throw readFailure(error, path);
  }
  // The query makes a long-lived process see an edited file.
  const { default: main, ...named } = await import(
    `${pathToFileURL(resolve(path)).href}?changed=${changedAt}`
  ).catch((error) => {
    throw new AssizeError(`Cannot load the scorer ${path}: ${messageOf(error)}`, { cause: error });
  });
  const scorer = isRecord(main) ? main : { ...named, ...(main !== undefined && { score: main }) };
  // Derived and not copied, so that a class's methods come along.
  return checkScorer(
    "name" in scorer ? scorer : Object.create(scorer, { name: { value: parse(path).name } }),
    path,
  );
}
