/** The good programs that the others are made from. */

import { RowProblem } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { interleaved } from "../../base/lists.js";
import { withUnixLineEnds } from "../../base/text.js";
import { openProgram } from "../../edits/variants.js";
import { readTests } from "../../input/read-tests.js";
import type { Language } from "../../languages/language.js";
import { languageNamed, USUAL_LANGUAGE } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import { runnableProgram } from "../../replies/program/program.js";
import { functionOfSamples, functionOfTask } from "../../scorers/evidence/statement/find-function.js";
import { chanceFrom } from "../../stats/chance.js";
import { EFFORT_SCORES, LOWEST_WORKING } from "./item.js";
import { breaksOutOfMap } from "./map-order.js";

const BEST_SCORE = Math.max(...EFFORT_SCORES);

export interface Seed {
  sample: Sample;
  /** The whole program, as its tests run it. */
  source: string;
  language: Language;
  /** Absent for a program that reads standard input. */
  entryPoint?: string;
}

export interface LeftOut {
  id: string;
  task_id: string;
  reason: string;
}

/** The seed, or why the sample cannot be one. Its tests are yet to be run. */
export async function makeSeed(sample: Sample): Promise<Seed | string> {
  if (sample.patch !== undefined || sample.files) return "A patch or several files are not one program.";
  if (hasLowScore(sample))
    return `Its effort score is ${sample.label}, and a seed must deserve ${BEST_SCORE}.`;
  let plan: ReturnType<typeof readTests>;
  try {
    plan = readTests(sample);
  } catch (error) {
    if (error instanceof RowProblem) return `Its tests cannot be read: ${error.message}`;
    throw error;
  }
  const {
    code,
    language: name = USUAL_LANGUAGE.name,
    entryPoint: stated,
  } = await runnableProgram(sample, plan);
  const language = languageNamed(name);
  if (!language?.runner) return `Code in ${name} cannot be run.`;
  if (!language.edits) return `There are no edits for code in ${language.title}.`;

  const source = `${withUnixLineEnds(code).trimEnd()}\n`;
  if (!(await openProgram({ source, language })))
    return "It cannot be edited: the grammar finds an error in it, or it is too long or too deeply nested.";
  if (await breaksOutOfMap({ source, language }))
    return "It breaks out of a loop over a map, whose order is random, so it may pass by chance.";
  const whole = [{ ...sample, code: source }];
  const isScript = plan.suites.some(({ form }) => form === "stdin");
  const entryPoint = isScript
    ? undefined
    : (stated ??
      (functionOfTask(whole, language) ?? functionOfSamples(whole, language, sample.problem ?? ""))
        ?.declaration.name);
  return {
    sample: { ...sample, language: language.name },
    source,
    language,
    entryPoint: entryPoint?.split(".").at(-1),
  };
}

/** In AXIOM's rows and in ours the label is an effort score. The tests see to those that do not work. */
function hasLowScore({ label, columns }: Sample): boolean {
  const isEffort = columns.score === label || columns.label_origin !== undefined;
  return isEffort && typeof label === "number" && label >= LOWEST_WORKING && label < BEST_SCORE;
}

/** A seeded order of positions in which the languages take turns, so that any start of it covers them all. */
export function drawingOrder(languages: (string | undefined)[], seed: number): number[] {
  const shuffled = chanceFrom(`${seed} seeds`).shuffled([...languages.keys()]);
  return interleaved([...groupBy(shuffled, (at) => languages[at]).values()]).flat();
}
