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
