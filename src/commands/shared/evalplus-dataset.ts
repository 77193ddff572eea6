import { AssizeError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";

/** How EvalPlus's commands name their tasks. */
export interface DatasetChoice {
  /** `humaneval` or `mbpp`. */
  dataset: string;
  /** HumanEval+ with its reduced tests. */
  mini?: boolean;
  /** Without the largest inputs. */
  noextreme?: boolean;
  /** `default`, or the one version that Assize knows by its hash. */
  version?: string;
}

const DATASETS = new Map([
  ["humaneval", { pinned: "v0.1.10", variable: "HUMANEVAL_OVERRIDE_PATH", hasMini: true }],
  ["mbpp", { pinned: "v0.2.0", variable: "MBPP_OVERRIDE_PATH", hasMini: false }],
]);

export function isEvalplusDataset(name: string): boolean {
  return DATASETS.has(name.toLowerCase());
}

export function isOverride(dataset: string, tasks: string): boolean {
  const variable = DATASETS.get(dataset.toLowerCase())?.variable;
  return variable !== undefined && process.env[variable] === tasks;
}

/** The value of `--tasks` that these flags stand for. A file named in the environment wins, as it does in EvalPlus. */
export function tasksOfDataset({ dataset, mini, noextreme, version = "default" }: DatasetChoice): string {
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
