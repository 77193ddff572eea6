/** Tables of small programs, which are all scored in one run. */
import { expect, test } from "vitest";
import { runTests } from "../support/run-tests.js";
import { lacksToolchain } from "../support/toolchains.js";

/** What it shows, its row, the outcome or cause that it must get, and what the reason must hold. */
export type Case = [title: string, row: object, wanted: string, reason?: string];

export function testCases(language: string, cases: Case[], options = {}) {
  let scores: ReturnType<typeof runTests> | undefined;
  for (const [at, [title, , wanted, words = ""]] of cases.entries())
    test.skipIf(lacksToolchain(language))(title, async () => {
      scores ??= runTests(
        cases.map(([task_id, row]) => ({ task_id, language, ...row })),
        options,
      );
      const { outcome, cause, reason = "" } = (await scores)[at];
      expect(outcome ?? cause, reason).toBe(wanted);
      expect(reason).toContain(words);
    });
}

/** A row with one argument list. */
export function call(code: string, args: unknown[], expected: unknown, entry_point = "f") {
  return { code, entry_point, tests: [{ args, expected }] };
}

/** A reply with these blocks of code, and prose around them. */
export function reply(tag: string, ...blocks: string[]): string {
  return `Here is the code.\n\n${blocks.map((block) => `\`\`\`${tag}\n${block}\n\`\`\`\n`).join("\nAnd then:\n\n")}\nThat is all.\n`;
}
