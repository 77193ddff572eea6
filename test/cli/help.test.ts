import { expect, test } from "vitest";
import { flagReference } from "../../scripts/flag-reference.js";
import { buildProgram } from "../../src/cli/program.js";
import { longFlag } from "../../src/options/option.js";
import { USAGES } from "../support/in-process.js";
import { readPage } from "../support/manual.js";

/** The long flags that the command lists when it is given these words. */
async function listedBy(name, ...words) {
  const program = await buildProgram([name]);
  let help = "";
  const writeOut = (text) => (help += text);
  program.commands.find((command) => command.name() === name).configureOutput({ writeOut });
  await expect(program.parseAsync([name, ...words], { from: "user" })).rejects.toMatchObject({ exitCode: 0 });
  return help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
}

test.each(USAGES)("$name shows at most 20 flags in --help, and all in --help-all", async (usage) => {
  const all = Object.values(usage.options)
    .filter(({ flag, help }) => flag && help)
    .map(longFlag);
  const inExamples = usage.examples?.join(" ").match(/(?<=^| )--[\w-]+/g) ?? [];
  const main = usage.mainFlags ? [...usage.mainFlags.split(" "), "--help-all"] : all;

  const short = await listedBy(usage.name, "--help");
  expect(short.length).toBeLessThanOrEqual(20);
  expect(short).toEqual(expect.arrayContaining([...main, ...inExamples]));
  expect(await listedBy(usage.name, "samples.jsonl", "--help-all")).toEqual(expect.arrayContaining(all));
});

test("docs/flags.md is up to date", async () => {
  expect(readPage("docs/flags.md"), "Build, and run: node scripts/flag-reference.js").toBe(
    await flagReference(),
  );
});
