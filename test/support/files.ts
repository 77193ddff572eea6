import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DATA = process.env.ASSIZE_TEST_DATA ?? join(ROOT, "../shared/data");

/** A folder that lasts as long as the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "assize-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function file(name, content, folder = scratch()) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const readJsonl = (path) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** For `skipIf`: says why tests are skipped. */
export function lacks(what, present) {
  if (!present) console.warn(`Skipping the tests that need ${what}; see docs/development.md.`);
  return !present;
}

export const lacksData = () => lacks("the public data sets", existsSync(DATA));

/** `n` different samples, `perTask` to a task. Each one's number is in its code. */
export const samples = (n, perTask = 1) =>
  Array.from({ length: n }, (_, at) => {
    const task = Math.floor(at / perTask);
    return { task_id: `t${task}`, problem: `Problem ${task}.`, code: `def f():\n    return ${at}` };
  });
