import { AssizeError } from "../../base/errors.js";
import type { Call } from "../usage/usage.js";

/** The one file or folder that `sanitize` and `syncheck` take. */
export function sampleFileOf({ words, flags, noInput }: Call): string {
  const [path, other]: string[] = [...words.slice(0, 1), ...(flags.samples ?? [])];
  if (path === undefined) throw noInput();
  if (other !== undefined) throw new AssizeError(`Both ${path} and --samples name the samples. Give one.`);
  return path;
}
