/** The tests of a Rust repository. */
import { quoteWord } from "../../../base/shell.js";
import { closerAt } from "../../../syntax/brackets.js";
import { shapeOf } from "../../../syntax/shape.js";
import type { TestRules, TestRunner } from "../../parts/projects.js";
import { restoreTomlKeys } from "../../shared/projects/settings-files.js";
import { syntax } from "../syntax.js";
import { readCargoTest } from "./read-output.js";

const SETTINGS = "export CARGO_NET_OFFLINE=true CARGO_TERM_COLOR=never RUST_BACKTRACE=0; ";
const OWN_PROGRAM = /^tests\/([^/]+?)(?:\/main)?\.rs$/;
const TEST_MODULE = /#\[cfg\(test\)\]\s*(?:#\[[^\]]*\]\s*)*(?:pub )?mod \w+\s*[{;]/g;

const restoreManifest = restoreTomlKeys([
  "test",
  "lib.test",
  "lib.harness",
  "lib.doctest",
  "package.autotests",
  "profile.test",
]);

const cargoTest: TestRunner = {
  name: "cargo test",
  isUsedBy: (tree) => tree.entry("Cargo.toml") !== undefined,
  command(_, files) {
    const programs = files.flatMap((file) => OWN_PROGRAM.exec(file)?.[1] ?? []);
    // The tests of any other file may be in any program.
    const chosen =
      programs.length === files.length ? programs.map((name) => ` --test ${quoteWord(name)}`) : [];
    return { line: `${SETTINGS}cargo test --workspace --no-fail-fast${chosen.join("")}` };
  },
  adapt(_, line) {
    if (!/\bcargo (?:\+\S+ )?test\b/.test(line)) return undefined;
    // When it is quiet, it prints dots for names.
    const loud = line.replace(/(\bcargo (?:\+\S+ )?test\b[^;&|]*?) (?:-q|--quiet)(?=\s|$)/g, "$1");
    return { line: loud.replace(/\bcargo (?:\+\S+ )?test\b(?![^;&|]*--no-fail-fast)/g, "$& --no-fail-fast") };
  },
  read: ({ text }) => readCargoTest(text),
};

export const rules: TestRules = {
  holdsTests: (path) => /(?:^|\/)tests\/[^/]+(?:\/main)?\.rs$|(?:^|\/)tests?\.rs$/.test(path),
  isOfTests: (path) => /(?:^|\/)(?:tests\/|tests\.rs$|\.cargo\/|\.config\/nextest\.toml$)/.test(path),
  mixedFile(path) {
    if (/(?:^|\/)Cargo\.toml$/.test(path)) return restoreManifest;
    return path.endsWith(".rs") ? restoreTestModules : undefined;
  },
  settings: SETTINGS,
  runners: [cargoTest],
  runScript: (_, script) => ({
    line: `${SETTINGS}cargo run --quiet --example assize_script`,
    files: { "examples/assize_script.rs": script },
  }),
};

/** Unit tests stand in the file that they test. Those of a file that is removed go with it. */
function restoreTestModules(before: string, after: string): string {
  if (after === "") return after;
  const original = testModules(before).map((range) => before.slice(...range));
  let [text, from] = ["", 0];
  for (const [start, end] of testModules(after)) {
    text += after.slice(from, start) + (original.shift() ?? "");
    from = end;
  }
  return text + after.slice(from) + original.map((module) => `\n${module}\n`).join("");
}

function testModules(code: string): [number, number][] {
  const shape = shapeOf(code, syntax);
  const ranges: [number, number][] = [];
  for (const { 0: head, index } of shape.matchAll(TEST_MODULE)) {
    const last = index + head.length - 1;
    const end = head.endsWith(";") ? last : closerAt(shape, last, shape.length);
    if (end >= 0 && index >= (ranges.at(-1)?.[1] ?? 0)) ranges.push([index, end + 1]);
  }
  return ranges;
}
