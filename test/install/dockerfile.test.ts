/** No test builds the image. These keep its lists in step with the source. */
import { expect, test } from "vitest";
import { allToolchains } from "../../src/languages/list.js";
import { readPage } from "../support/manual.js";

const instructions = readPage("Dockerfile")
  .replace(/^#.*\n/gm, "")
  .replaceAll("\\\n", " ");
const wordsAfter = (command) => new RegExp(`${command} ([^&\n]*)`).exec(instructions)[1].split(/\s+/);

/** Debian's packages, and downloads, whose place an image takes. */
const IMAGES = { nodejs: "FROM node:", "https://go.dev/dl": "--from=golang:" };

test("the image has the packages of every toolchain, and of the sandbox", async () => {
  const [apt, conda] = ["apt-get install", "micromamba create"].map(wordsAfter);
  const has = (name) => apt.includes(name) || (name in IMAGES && instructions.includes(IMAGES[name]));
  const isThere = (packages) =>
    (packages?.apt ?? packages?.site)?.split(" ").every(has) ?? conda.includes(packages?.conda);
  const toolchains = [...(await allToolchains())];

  expect(toolchains.length).toBeGreaterThan(10);
  expect(toolchains.flatMap(([{ packages }, { name }]) => (isThere(packages) ? [] : [name]))).toEqual([]);
  expect(apt).toEqual(expect.arrayContaining(["bubblewrap", "git"]));
});

test("its build is given every file of the package", () => {
  const given = readPage(".dockerignore").match(/(?<=^!).*/gm);
  const { files } = JSON.parse(readPage("package.json"));
  expect(files.filter((name) => !/^(!|dist$)/.test(name) && !given.includes(name))).toEqual([]);
});
