import { basename, join } from "node:path";

export const RUNS_FOLDER = "assize-runs";

/** What a default run folder calls an input. */
export function stemOf(path: string): string {
  return path === "-" ? "stdin" : basename(path).replace(/(\.[a-z]\w*)?(\.gz)?$/i, "");
}

/** The same command gets the same folder. `details` are what tells runs on one input apart, such as metrics. */
export function defaultFolder(inputs: string[], details: unknown = []): string {
  const parts = [
    stemOf(inputs[0] as string),
    ...(inputs.length > 1 ? [`and-${inputs.length - 1}`] : []),
    ...[details].flat().flatMap((name) => String(name).split(",").map(stemOf)),
  ];
  const name = parts
    .join("-")
    .replace(/[^\p{L}\p{N}._-]+/gu, "_")
    .replace(/^\.*/, "");
  return join(RUNS_FOLDER, name.slice(0, 60) || "run");
}
