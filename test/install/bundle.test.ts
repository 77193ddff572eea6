/** Most tests run the source. These check what the bundle adds. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashOfCode } from "../../src/execution/sandbox/tools.js";
import * as source from "../../src/index.js";
import { file, ROOT, scratch } from "../support/files.js";

const PARTS = join(ROOT, "dist/parts");
const parts = () => readdirSync(PARTS).filter((name) => name.endsWith(".cjs"));

test("every part loads, and the library exports what its source does", () => {
  const program = `import { loadPart } from "./dist/parts/load.cjs";
    for (const name of JSON.parse(process.argv[1])) loadPart("./" + name);
    console.log(JSON.stringify(Object.keys(await import("./dist/index.js"))));`;
  const names = JSON.stringify(parts().filter((name) => !["cli-main.cjs", "load.cjs"].includes(name)));
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program, names], {
    cwd: ROOT,
  });
  expect(JSON.parse(printed)).toEqual(Object.keys(source).sort());
});

test("the key of an execution has the hash of all the source", () => {
  const hash = hashOfCode([join(ROOT, "build"), join(ROOT, "package-lock.json")]);
  const own = parts()
    .map((name) => readFileSync(join(PARTS, name), "utf8"))
    .find((code) => code.includes("function hashOfOwnCode"));
  expect(own).toContain(hash);
});

test("compiled code is written once, also by a run that loads Ruff, and a command works without it", () => {
  const copy = scratch();
  const filter = (path) => !path.includes(".assize-compiled");
  for (const part of ["dist", "package.json"])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true, filter });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  const samples = file("samples.jsonl", '{"task_id":"a","language":"python","code":"def f(:"}\n');
  const run = () =>
    spawnSync(process.execPath, [join(copy, "dist/cli/main.js"), "syncheck", samples], { encoding: "utf8" })
      .stdout;
  const expected = run();
  expect(expected).toMatch(/Samples that do not parse: 1/);
  const folder = join(copy, "dist/parts/.assize-compiled");
  const [cache, ...others] = readdirSync(folder).map((name) => join(folder, name));
  const { ino, size } = statSync(cache);
  expect([run(), statSync(cache).ino, others]).toEqual([expected, ino, []]);
  writeFileSync(cache, readFileSync(cache).subarray(0, size >> 1));
  expect(run()).toBe(expected);
  expect(statSync(cache).size).toBeGreaterThan(size >> 1);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "");
  expect(run()).toBe(expected);
});
