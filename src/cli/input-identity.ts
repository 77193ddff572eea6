/** What makes two commands' inputs the same: a file's place, or the text that was piped in. */
import { createHash, randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { addAbortSignal } from "node:stream";
import { writeFailure } from "../base/errors.js";
import { sha256 } from "../base/text.js";
import { realPathOf } from "../runs/run-folder.js";

export async function hashOfInputs(inputs: string[], signal?: AbortSignal): Promise<string> {
  const piped = inputs.includes("-") && (await hashOfStandardInput(signal));
  return sha256(JSON.stringify([piped, inputs.map(identifyInput)]));
}

/** Relative, so that a project keeps its folders when it moves. A pipe may bring anything each time. */
function identifyInput(input: string): string {
  if (input === "-" || !existsSync(input)) return input;
  const found = statSync(input);
  if (!found.isFile() && !found.isDirectory()) return randomUUID();
  return relative(realPathOf("."), realPathOf(input));
}

/** Reads it to the end, and puts a copy in its place. The copy has no name, so nothing is left behind. */
async function hashOfStandardInput(signal?: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  const path = join(tmpdir(), `assize-stdin-${randomUUID()}`);
  try {
    const copy = await open(path, "wx+", 0o600);
    await rm(path);
    for await (const chunk of signal ? addAbortSignal(signal, process.stdin) : process.stdin) {
      hash.update(chunk);
      await copy.writeFile(chunk);
    }
    Object.defineProperty(process, "stdin", { value: copy.createReadStream({ start: 0 }) });
  } catch (error) {
    throw writeFailure(error, `a copy of standard input in ${tmpdir()}`, "set TMPDIR");
  }
  return hash.digest("hex");
}
