import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { buildProgram } from "../../src/cli/program.js";
import { ROOT } from "../support/files.js";
import { blocksOf, pagesIn, proseOf } from "../support/manual.js";

const PAGES = [".", "docs", "docs/guides", "examples", "harness"].flatMap(pagesIn);
const { commands } = await buildProgram();

const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, part]) => part);

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  captured(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** The links within the project, as a path from its root and an anchor. */
const linksOf = (page) =>
  captured(proseOf(page), /\]\((?!https?:)([^)]+)\)/g).map((link) => {
    const [path, anchor] = link.split("#");
    return { path: path ? join(dirname(page), path) : page, anchor };
  });

/** The words after each `assize` in the page's shell blocks and inline code. */
function invocationsOf(page) {
  const scripts = blocksOf(page).filter(({ language }) => language === "sh");
  const code = [
    ...scripts.map(({ text }) => text.replaceAll("\\\n", " ")),
    ...captured(proseOf(page), /`([^`]+)`/g),
  ];
  return code
    .flatMap((text) => captured(text.replace(/#.*/g, ""), /(?<![\w/-])assize ([^\n&|;]+)/g))
    .map((line) => line.trim().split(/\s+/));
}

function isReal([name, ...words]) {
  if (name === "--help") return true;
  const command = commands.find((known) => [known.name(), ...known.aliases()].includes(name));
  if (!command) return false;
  const flags = ["--help", ...command.options.flatMap(({ short, long }) => [short, long])];
  return words.filter((word) => /^--?[a-z]/.test(word)).every((flag) => flags.includes(flag));
}

test.each(PAGES)("the links, paths, commands and flags in %s are real", (page) => {
  const isBroken = ({ path, anchor }) =>
    !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  const paths = captured(proseOf(page), /`((?:node )?(?:src|test|bench)\/[\w./-]+)/g);

  expect.soft(linksOf(page).filter(isBroken)).toEqual([]);
  expect.soft(paths.filter((path) => !existsSync(join(ROOT, path.replace("node ", ""))))).toEqual([]);
  expect.soft(invocationsOf(page).filter((words) => !isReal(words))).toEqual([]);
});

test("the index links to every page", () => {
  const linked = ["docs/README.md", ...linksOf("docs/README.md").map(({ path }) => path)];
  expect(["docs", "docs/guides"].flatMap(pagesIn).filter((page) => !linked.includes(page))).toEqual([]);
});

test("a page beside the reference of flags shows each command", () => {
  const pages = pagesIn("docs").filter((page) => page !== "docs/flags.md");
  const shown = pages.flatMap(invocationsOf).map(([name]) => name);
  expect(commands.map((command) => command.name()).filter((name) => !shown.includes(name))).toEqual([]);
});
