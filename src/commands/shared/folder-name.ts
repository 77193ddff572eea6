/** What a run folder is called without `--out`. */
import { basename } from "node:path";

const LONGEST_NAME = 60;
/** The options that name further inputs, or a part of one. */
const FURTHER_INPUTS = ["tasks", "sheet", "rules", "labels", "verdicts"];

export interface DefaultFolder {
  /** It goes to the first inputs that ask for it. */
  name: string;
  /** All that tells these inputs from others: paths, "-", and names such as those of metrics. */
  inputs: string[];
}

/** What a default run folder calls an input. */
export function nameInput(path: string): string {
  return path === "-" ? "stdin" : basename(path).replace(/(\.[a-z]\w*)?(\.gz)?$/i, "");
}

/** `details` are what tells runs on one input apart, such as metrics. `suffix` is for the command. */
export function defaultFolder(
  inputs: string[],
  options: object,
  { details = [], suffix = "" }: { details?: unknown; suffix?: string } = {},
): DefaultFolder {
  const names = [details].flat().flatMap((name) => String(name).split(","));
  const parts = [
    nameInput(inputs[0] as string),
    ...(inputs.length > 1 ? [`and-${inputs.length - 1}`] : []),
    ...names.map(nameInput),
  ];
  const name = parts
    .join("-")
    .replace(/[^\p{L}\p{N}._-]+/gu, "_")
    .replace(/^\.*/, "");
  const further = FURTHER_INPUTS.flatMap((key) => {
    const given = [(options as Record<string, unknown>)[key]].flat();
    return [`--${key}`, ...given.filter((value) => typeof value === "string")];
  });
  return {
    name: `${name.slice(0, LONGEST_NAME) || "run"}${suffix}`,
    inputs: [...inputs, `--metric${suffix}`, ...names, ...further],
  };
}
