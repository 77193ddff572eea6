/**
 * Follows each guide as a reader would. A `sh` block is run, a `text` block quotes its output, and any other block is a
 * file whose name is in its first line. The judge is scripted, so this says nothing about any model.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { fakeJudge } from "../../src/testing/fake-judge.js";
import { ROOT, scratch } from "../support/files.js";
import { blocksOf, pagesIn } from "../support/manual.js";

const END_OF_BLOCK = "=== end of block ===";

// The guides run the same programs, so they share their executions.
const cache = mkdtempSync(join(tmpdir(), "assize-guides-"));
afterAll(() => rmSync(cache, { recursive: true }));

/** A folder as `npm install` of a clone leaves it. */
function folderWithAssize() {
  const folder = scratch();
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/assize"));
  symlinkSync("../assize/dist/cli/main.js", join(folder, "node_modules/.bin/assize"));
  return folder;
}

function shellCommandsFor({ language, text }, laterBlocks) {
  if (language === "sh") return text;
  if (language === "text") return "";
  const name = /^(?:\/\/|#) (\S+)\n/.exec(text)?.[1];
  const isUsed = laterBlocks.some((later) => later.language === "sh" && later.text.includes(name));
  expect(isUsed, `A later command must use the file that this block names:\n${text}`).toBe(true);
  return `cat > ${name} <<'END_OF_FILE'\n${text}END_OF_FILE\n`;
}

/** Runs the blocks in one shell, which stops at the first command that fails. Gives each block's output. */
async function follow(blocks, env) {
  const steps = blocks.map((block, at) => shellCommandsFor(block, blocks.slice(at + 1)));
  const script = ["exec 2>&1\n", ...steps.map((step) => `${step}echo "${END_OF_BLOCK}"\n`)].join("");
  const shell = spawn("sh", ["-ec", script], {
    cwd: folderWithAssize(),
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void shell.kill());
  const [[status], output] = await Promise.all([once(shell, "close"), text(shell.stdout)]);
  expect(status, output).toBe(0);
  return output.split(END_OF_BLOCK);
}

/** Without the borders of tables, and what depends on the terminal's width. */
const plain = (output) =>
  output
    .replace(/[\s─-╿]+/g, " ")
    .trim()
    .toLowerCase();

/** The first part of the quotation that the output lacks, going in order. "…" stands for any text. */
function firstMissing(quotation, output) {
  let rest = plain(output);
  for (const part of quotation.split(/[\n…]/).map(plain)) {
    const at = rest.indexOf(part);
    if (at < 0) return part;
    rest = rest.slice(at + part.length);
  }
}

/** On pairs it picks the first answer, as `local:tiny` does. Its grades are arbitrary. */
const arbitrary = ({ responses, code }) => (responses ? { winner: "first" } : code.length % 5);

test.each(pagesIn("docs/guides"))("%s works as it says", { timeout: 300_000 }, async (page) => {
  const { judge, close } = await fakeJudge(arbitrary);
  onTestFinished(close);
  const blocks = blocksOf(page);
  const outputs = await follow(blocks, { JUDGE: judge, ASSIZE_CACHE_DIR: cache });

  const quotations = [...blocks.entries()].filter(([, { language }]) => language === "text");
  expect(quotations.length).toBeGreaterThan(2);
  for (const [at, { text }] of quotations)
    expect.soft(firstMissing(text, outputs[at - 1]), outputs[at - 1]).toBeUndefined();
});
