import { count, withUnixLineEnds } from "../../base/text.js";
import { languageNamed } from "../../languages/list.js";
import { checkOptions } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import type { Place } from "../../records/row.js";
import type { Sample } from "../../records/sample.js";
import { type Plan, runnableProgram } from "../../replies/program/program.js";
import { syntaxProblem } from "../../replies/syntax-check.js";
import { SampleFile } from "../sanitize/input.js";
import { SYNCHECK_OPTIONS, type SyncheckOptions } from "./options.js";

export interface BadSample {
  task_id: string;
  /** Its position among its task's samples, from 0. */
  index: number;
  place: Place;
  /** "unsanitized" is text that does not parse as written, but holds a program that does. */
  problem: "empty" | "syntax" | "unsanitized";
  /** The parser's first complaint. */
  detail?: string;
}

export interface Syncheck {
  ok: boolean;
  samples: number;
  /** Those that are diffs, several files, or in a language with no parser. */
  unchecked: number;
  missingTasks: string[];
  /** The tasks that have samples, but fewer than `nsampleCheck`. */
  shortTasks: { task_id: string; samples: number }[];
  badSamples: BadSample[];
}

/** Finds tasks that lack samples, and samples that are empty or do not parse. Nothing is run. */
export async function syncheck(samples: string, options: SyncheckOptions = {}): Promise<Syncheck> {
  checkOptions("syncheck", SYNCHECK_OPTIONS, options);
  const { nsampleCheck } = withDefaults(SYNCHECK_OPTIONS, options);
  const input = new SampleFile(samples, options);
  const counts = new Map<string, number>();
  const badSamples: BadSample[] = [];
  const totals = { samples: 0, unchecked: 0 };
  let strays = 0;
  try {
    for await (const { row, samples: given, isStray } of input.rows()) {
      if (isStray) strays += given.length;
      for (const sample of isStray ? [] : given) {
        const { task_id } = sample;
        const index = counts.get(task_id) ?? 0;
        counts.set(task_id, index + 1);
        totals.samples++;
        const found = await check(sample, input.planOf(sample, row));
        if (found === "unchecked") totals.unchecked++;
        else if (found) badSamples.push({ task_id, index, place: row.place, ...found });
      }
    }
  } finally {
    input.close();
  }
  if (strays > 0) input.reading.warn(`Skipped ${count(strays, "sample")} of unknown tasks.`);
  const missingTasks = [...input.taskIds.values()].filter((id) => !counts.has(id));
  const shortTasks = [...counts].flatMap(([task_id, n]) =>
    n < nsampleCheck ? [{ task_id, samples: n }] : [],
  );
  const ok = missingTasks.length + shortTasks.length + badSamples.length === 0;
  return { ok, ...totals, missingTasks, shortTasks, badSamples };
}

async function check(
  sample: Sample,
  plan: Plan,
): Promise<Pick<BadSample, "problem" | "detail"> | "unchecked" | undefined> {
  if (sample.raw.trim() === "") return { problem: "empty" };
  const { code, language: name } = await runnableProgram(sample, plan);
  const language = languageNamed(name);
  if (sample.patch !== undefined || sample.files || !language?.syntax?.parser) return "unchecked";
  const written = (sample.completion === undefined ? "" : (sample.prompt ?? "")) + sample.raw;
  const problemOf = (text: string): ReturnType<typeof syntaxProblem> =>
    syntaxProblem(withUnixLineEnds(text), language);
  const lasting = await problemOf(code);
  const found = lasting ?? (code === written || code === sample.raw ? undefined : await problemOf(written));
  if (!found) return undefined;
  const detail = found.line ? `${found.message} (line ${found.line})` : found.message;
  return { problem: lasting ? "syntax" : "unsanitized", detail };
}
