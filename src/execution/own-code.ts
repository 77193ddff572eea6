import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { packagePath } from "../base/paths.js";

const NOT_RUN = /^(\.|__pycache__$)|\.(md|map|d\.ts)$/;

let known: string | undefined;

/**
 * Covers all that could read a task, rewrite a program, run it or compare its results: the whole of Assize, with the
 * versions that it asks of its dependencies. A list of the parts that matter would fall behind.
 */
export function hashOfOwnCode(): string {
  if (known) return known;
  const hash = createHash("sha256").update(readFileSync(packagePath("package.json")));
  const add = (folder: string): void => {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NOT_RUN.test(name));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      hash.update(`\0${entry.name}\0`);
      if (entry.isDirectory()) add(join(folder, entry.name));
      else hash.update(readFileSync(join(folder, entry.name)));
    }
  };
  add(fileURLToPath(new URL("..", import.meta.url)));
  add(packagePath("harness"));
  known = hash.digest("hex");
  return known;
}
