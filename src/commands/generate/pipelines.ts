/** The ways to get from a task to a program. All but the plain one are HumanEval-V's. */
import { AssizeError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";

export interface Pipeline {
  /** Absent for the plain one, which is used when none is named. */
  name?: string;
  /** What the call that writes the code is shown: the task with its images, or a specification in their place. */
  from: "task" | "own description" | "reference description";
  /** The model reasons in writing before the code. */
  reasons?: boolean;
  /** A fixed coder writes the code, so the score is the describer's alone. */
  hasCoder?: boolean;
  /** A sample that fails is shown the failure and tried again. */
  seesTests?: boolean;
  needsImages?: boolean;
}

const PLAIN: Pipeline = { from: "task" };

const PIPELINES: (Pipeline & { name: string })[] = [
  { name: "V2C", from: "task", needsImages: true },
  { name: "V2C-CoT", from: "task", needsImages: true, reasons: true },
  { name: "V2T2C", from: "own description", needsImages: true },
  { name: "V2T2C-4o", from: "own description", needsImages: true, hasCoder: true },
  { name: "GT-T2C", from: "reference description" },
  { name: "iterative", from: "task", seesTests: true },
  { name: "iterative-V2T2C", from: "own description", needsImages: true, seesTests: true },
];

export function pipelinesNamed(given: string | string[] = []): Pipeline[] {
  const names = [given].flat().flatMap((list) => list.split(","));
  const chosen = [...new Set(names.flatMap(named))];
  if (chosen.some(({ seesTests }) => seesTests) && !chosen.every(({ seesTests }) => seesTests))
    throw new AssizeError(
      "An iterative pipeline sees the tests, so its figures must not be pooled with the others'. Give it a run of its own.",
    );
  return chosen.length > 0 ? chosen : [PLAIN];
}

function named(given: string): Pipeline[] {
  const spelling = given.trim().toLowerCase().replaceAll("_", "-");
  if (spelling === "all") return PIPELINES.filter(({ seesTests }) => !seesTests);
  const found = PIPELINES.find(({ name }) => name.toLowerCase() === spelling);
  if (found) return [found];
  const names = PIPELINES.map(({ name }) => name).join(", ");
  throw new AssizeError(
    `There is no pipeline "${shorten(given, 80)}". Choose ${names}, or all for the first five.`,
  );
}

export function showsImages({ from }: Pipeline): boolean {
  return from !== "reference description";
}
