import { fileURLToPath } from "node:url";
import { packagePath } from "../base/paths.js";
import { hashOfCode } from "./sandbox/tools.js";

let known: string | undefined;

/**
 * Covers all that could read a task, rewrite a program, run it or compare its results: the whole of Assize, with the
 * versions that it asks of its dependencies. A list of the parts that matter would fall behind.
 */
export function hashOfOwnCode(): string {
  known ??= hashOfCode([
    packagePath("package.json"),
    fileURLToPath(new URL("..", import.meta.url)),
    packagePath("harness"),
  ]);
  return known;
}
