/** The two files of samples that EvalPlus's `codegen` writes: programs, and raw replies. */
import { createReadStream, existsSync, renameSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { writeFailure } from "../../base/errors.js";
import { isRecord, sha256, tryParseJson } from "../../base/text.js";
import type { JudgeSpec } from "../../models/judge-spec.js";
import type { Sample } from "../../records/sample.js";
import { sanitizedProgram } from "../../replies/program/program.js";
import { prepareFolder } from "../../runs/run-folder.js";
import { swapIn } from "../test/result-place.js";
import type { Cast } from "./cast.js";
import { type Plan, withTask } from "./plan.js";
import { findEntryPoint } from "./prompts.js";

/** Fails now if the folder cannot be written. `write` gives the paths of the files of programs. */
export function evalplusFiles(
  folder: string | undefined,
  { authors, specs, sampling }: Cast,
): { write(plan: Plan): Promise<string[]> } | undefined {
  if (folder === undefined) return undefined;
  prepareFolder(folder);
  const temperature = sampling.temperature ?? 0;
  const asPythonPrints = Number.isInteger(temperature) ? temperature.toFixed(1) : temperature;
  return {
    async write(plan) {
      const paths: string[] = [];
      for (const { label, model, pipeline } of authors) {
        const { id, provider } = specs.find(({ name }) => name === model) as JudgeSpec;
        const name = [id || provider, provider, pipeline.name, "temp", asPythonPrints].filter(
          (part) => part !== undefined,
        );
        const stem = join(
          folder,
          name
            .join("_")
            .replace(/^[./]+/, "")
            .replace(/[/\\]/g, "--"),
        );
        const samples = (): Iterable<Sample> => listSamples(plan, label);
        await merge(`${stem}.raw.jsonl`, samples, async ({ raw }) => raw);
        await merge(`${stem}.jsonl`, samples, extractProgram);
        paths.push(`${stem}.jsonl`);
      }
      return paths;
    },
  };
}

function* listSamples(plan: Plan, label: string): Generator<Sample> {
  for (const { item, result } of plan.results())
    if (item.model === label && result.written) yield withTask(item, plan, result.written.code);
}

async function extractProgram(sample: Sample): Promise<string> {
  return (await sanitizedProgram(sample, { entryPoint: findEntryPoint(sample), suites: [] })).code;
}

/** Other tasks' lines stay, since runs with different `--id-range`s share a file. One that loses a line is kept as `.bak`. */
async function merge(
  path: string,
  samples: () => Iterable<Sample>,
  solutionOf: (sample: Sample) => Promise<string>,
): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  const tasks = new Set(Array.from(samples(), ({ task_id }) => task_id));
  const lost = new Set<string>();
  try {
    const file = await open(partial, "w");
    try {
      for await (const line of existsSync(path) ? createInterface({ input: createReadStream(path) }) : []) {
        const row = tryParseJson(line);
        if (isRecord(row) && tasks.has(String(row.task_id))) lost.add(sha256(JSON.stringify(row)));
        else if (line.trim()) await file.appendFile(`${line}\n`);
      }
      for (const sample of samples()) {
        const line = JSON.stringify({ task_id: sample.task_id, solution: await solutionOf(sample) });
        lost.delete(sha256(line));
        await file.appendFile(`${line}\n`);
      }
    } finally {
      await file.close();
    }
    if (lost.size > 0) await swapIn(partial, path);
    else renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw writeFailure(error, path, "choose another --root");
  }
}
