import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assize } from "../support/command.js";
import { file, ROOT, scratch } from "../support/files.js";

test("the import check fails on an import from a later folder", () => {
  const project = scratch();
  cpSync(join(ROOT, ".dependency-cruiser.cjs"), join(project, ".dependency-cruiser.cjs"));
  file("src/runs/b.ts", "export const b = 1;", project);
  file("src/stats/a.ts", 'export { b } from "../runs/b.js";', project);
  const { status, stdout } = spawnSync(join(ROOT, "node_modules/.bin/depcruise"), ["src"], {
    cwd: project,
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining("import-order")]);
});

test.each([
  ["score", "commands"],
  ["rank", "commands"],
  ["test", "commands"],
  ["generate", "generate"],
  ["synthesize", "synthesize"],
  ["compare", "compare", "commands"],
  ["audit", "audit"],
])("the manual lists every flag of %s", async (command, ...pages) => {
  const flags = (await assize([command, "--help"])).stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm);
  const manual = pages.map((page) => readFileSync(join(ROOT, `docs/${page}.md`), "utf8")).join();
  expect(flags.length).toBeGreaterThan(15);
  expect(flags.filter((flag) => flag !== "--help" && !manual.includes(flag))).toEqual([]);
});
