import { fileURLToPath } from "node:url";
import { packagePath } from "../base/paths.js";
import { hashOfCode } from "./sandbox/tools.js";

/** Set in the bundle, so that no start has to read all of that. */
declare const HASH_OF_SOURCE: string | undefined;

let known: string | undefined;

/**
 * Covers all that could read a task, rewrite a program, run it or compare its results: the whole of Assize, with the
 * versions that it asks of its dependencies. A list of the parts that matter would fall behind.
 */
export function hashOfOwnCode(): string {
  known ??= [
    typeof HASH_OF_SOURCE === "string"
      ? HASH_OF_SOURCE
      : hashOfCode([fileURLToPath(new URL("..", import.meta.url))]),
    hashOfCode([packagePath("package.json"), packagePath("harness")]),
  ].join("");
  return known;
}
