import { basename } from "node:path";

/** What a default run folder calls an input. */
export function stemOf(path: string): string {
  return path === "-" ? "stdin" : basename(path).replace(/(\.[a-z]\w*)?(\.gz)?$/i, "");
}
