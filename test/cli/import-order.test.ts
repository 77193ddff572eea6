import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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

test("the lint fails where code outside languages/ knows one by its name", () => {
  const project = scratch();
  file("languages/go/go.ts", 'export const go: Language = { name: "go" };', project);
  file("languages/rust/rust.ts", 'export const rust: Language = { name: "rust" };', project);
  const lines = [
    'if (language === "go") run();',
    "const table = { go: 1, rust: 2 };",
    "/go|rust/.test(name);",
    'say("good");',
  ];
  file("runs/a.ts", lines.join("\n"), project);
  const { status, stdout } = spawnSync(process.execPath, [join(ROOT, "scripts/lint-languages.js"), project], {
    encoding: "utf8",
  });
  expect({ status, places: stdout.match(/\w+\.ts:\d/g) }).toEqual({
    status: 1,
    places: ["a.ts:1", "a.ts:2", "a.ts:3"],
  });
});
