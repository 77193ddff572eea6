import { AssizeError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { list, onOff, text } from "../../options/kinds.js";
import { GROUPS, group, type Values } from "../../options/option.js";

/** How EvalPlus's commands name their tasks. */
export const DATASET = group(GROUPS.evalplus, {
  dataset: { flag: "--dataset <name>", help: "humaneval or mbpp, in place of --tasks", kind: text },
  version: {
    flag: "--version <version>",
    help: "that data set's version; only the default is known",
    kind: text,
  },
  mini: { flag: "--mini", help: "the reduced tests of HumanEval+", kind: onOff },
  noextreme: { flag: "--noextreme", help: "the data set without its largest inputs", kind: onOff },
});

export const SAMPLES = group(GROUPS.evalplus, {
  samples: {
    flag: "--samples <path>",
    help: "the samples, in place of the argument",
    kind: list(text),
    isFlagOnly: true,
  },
});

const DATASETS = new Map([
  ["humaneval", { pinned: "v0.1.10", variable: "HUMANEVAL_OVERRIDE_PATH", hasMini: true }],
  ["mbpp", { pinned: "v0.2.0", variable: "MBPP_OVERRIDE_PATH", hasMini: false }],
]);

export function isEvalplusDataset(name: string): boolean {
  return DATASETS.has(name.toLowerCase());
}

/** The data set that a task's id belongs to, by the look of it. */
export function datasetOfTask(taskId: string): string | undefined {
  return /^(?<name>HumanEval|Mbpp)\/\d+$/.exec(taskId)?.groups?.name?.toLowerCase();
}

export function isOverride(dataset: string, tasks: string): boolean {
  const variable = DATASETS.get(dataset.toLowerCase())?.variable;
  return variable !== undefined && process.env[variable] === tasks;
}

/** The value of `--tasks` that these flags stand for. A file named in the environment wins, as it does in EvalPlus. */
export function tasksOfDataset({
  dataset,
  mini,
  noextreme,
  version = "default",
}: Values<typeof DATASET>): string {
  const name = String(dataset).toLowerCase();
  const known = DATASETS.get(name);
  if (!known)
    throw new AssizeError(
      `--dataset must be humaneval or mbpp, not "${shorten(String(dataset), 80)}". Name other tasks with --tasks.`,
    );
  if (mini && noextreme) throw new AssizeError("--mini and --noextreme are different files. Choose one.");
  const override = process.env[known.variable];
  if (override) return override;
  if (mini && !known.hasMini) throw new AssizeError(`${name} has no mini version. Leave out --mini.`);
  if (!["default", known.pinned, known.pinned.slice(1)].includes(version))
    throw new AssizeError(
      `Assize downloads only ${known.pinned} of ${name}+, not "${shorten(String(version), 80)}". For another version, name its file with --tasks or ${known.variable}.`,
    );
  return `${name}+${mini ? "mini" : noextreme ? "noextreme" : ""}`;
}
