import { basename, join, relative, resolve, sep } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { count, shorten } from "../../base/text.js";
import { languageOfPath } from "../../languages/guess.js";
import { checkOptions } from "../../options/check.js";
import { isFolder } from "../../records/read/folder.js";
import { sanitizedProgram } from "../../replies/program/program.js";
import { backUp, overwritesForeign, overwritesInput, realPathOf } from "../../runs/run-folder.js";
import { pathsAmong } from "../shared/reading.js";
import { EarlierCopy } from "./earlier-copy.js";
import { SampleFile } from "./input.js";
import { SANITIZE_OPTIONS, type SanitizeOptions } from "./options.js";
import { rewriteRow, StagedFiles } from "./output.js";

export interface Sanitized {
  /** The file or folder that was written, or would be in a dry run. */
  output: string;
  samples: number;
  /** How many differ from what the model wrote, or from the prompt and its completion, by more than outer white space. */
  changed: number;
}

/** Writes each sample as a whole program, without prose or usage lines. */
export async function sanitize(samples: string, options: SanitizeOptions = {}): Promise<Sanitized> {
  checkOptions("sanitize", SANITIZE_OPTIONS, options);
  const { inplace = false, debugTask, dryRun } = options;
  const input = new SampleFile(samples, options);
  const staged = new StagedFiles();
  try {
    const layout = isFolder(samples) ? "folder" : languageOfPath(samples) ? "program" : "rows";
    const result = { output: chooseOutput(samples, layout, options), samples: 0, changed: 0 };
    const earlier = inplace || dryRun ? undefined : new EarlierCopy(result.output);
    let strays = 0;
    for await (const { row, samples: given, isStray } of input.rows()) {
      const isChosen = debugTask === undefined || given[0].task_id === debugTask;
      if (!isChosen && !(inplace && layout === "rows")) continue;
      const isProgram = given[0].patch === undefined && !given[0].files;
      let programs: string[] | undefined;
      if (isChosen) result.samples += given.length;
      if (isChosen && isStray) strays += given.length;
      else if (isChosen && isProgram) {
        programs = [];
        for (const sample of given) {
          const { code } = await sanitizedProgram(sample, input.planOf(sample, row));
          const written = (sample.completion === undefined ? "" : (sample.prompt ?? "")) + sample.raw;
          if (code.trim() !== written.trim()) result.changed++;
          programs.push(code);
        }
      }
      if (dryRun) continue;
      const path =
        layout === "folder" ? join(result.output, relative(samples, row.place.file)) : result.output;
      const text =
        layout === "rows"
          ? rewriteRow(row, given[0], programs, input.reading.columns)
          : (programs?.[0] ?? given[0].raw);
      staged.append(path, text);
      earlier?.note(path, text);
    }
    if (result.samples === 0)
      throw new AssizeError(
        `--debug-task: no sample is of the task "${shorten(String(debugTask), 80)}". Check its spelling.`,
      );
    if (strays > 0) input.reading.warn(`Left ${count(strays, "sample")} of unknown tasks unchanged.`);
    for (const path of earlier?.foreignFiles() ?? []) {
      if (options.out !== undefined) throw overwritesForeign(path);
      input.reading.warn(`${path} was not Assize's own copy, and is kept as ${backUp(path)}.`);
    }
    staged.commit();
    earlier?.remember();
    return result;
  } finally {
    staged.discard();
    input.close();
  }
}

function chooseOutput(
  samples: string,
  layout: "folder" | "program" | "rows",
  { inplace, out, tasks }: SanitizeOptions,
): string {
  if (out !== undefined) {
    if (inplace) throw new AssizeError("--out and --inplace contradict each other. Choose one.");
    // Within a folder of samples, the next run would read the copy too.
    const isWithin = (input: string): boolean =>
      isFolder(input) && realPathOf(out).startsWith(realPathOf(input) + sep);
    const input = pathsAmong(samples, tasks).find(
      (path) => realPathOf(path) === realPathOf(out) || isWithin(path),
    );
    if (input) throw overwritesInput(input);
    if (layout !== "folder" && isFolder(out))
      throw new AssizeError(`--out takes the name of a file, which ${out} is not.`);
    return out;
  }
  if (samples === "-")
    throw new AssizeError(
      "The copy is named after the samples. Save them in a file first, or pass --out FILE.",
    );
  if (layout === "folder") {
    const folder = /^\.{0,2}$/.test(basename(samples)) ? resolve(samples) : samples.replace(/[\\/]+$/, "");
    return inplace ? samples : `${folder}-sanitized`;
  }
  const [, stem = "", extension = "", packed] = /^(.*?)(\.[a-z]\w{0,7})??(\.gz)?$/is.exec(samples) ?? [];
  if (!inplace) return `${stem}-sanitized${layout === "program" ? extension : ".jsonl"}`;
  if (packed || (layout === "rows" && !/^\.(jsonl|ndjson)$/i.test(extension)))
    throw new AssizeError(
      `--inplace would turn ${samples} into plain JSON Lines. Leave it out, and a copy is written.`,
    );
  return samples;
}
