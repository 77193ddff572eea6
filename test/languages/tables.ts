/** Short ways to write the cases of cases.ts, where they differ only in their code and tests. */
import type { Case } from "./cases.js";

type Table = Record<string, [code: string, tests: unknown, wanted: string, reason?: string]>;

/** `shared` holds the other fields of their rows. */
export function under(heading: string, table: Table, shared = {}): Case[] {
  return Object.entries(table).map(([title, [code, tests, wanted, reason]]) => [
    `${heading}: ${title}`,
    { ...shared, code, tests },
    wanted,
    reason,
  ]);
}

/** For each of these tests, one case in which the right sample passes and one in which the wrong one fails. */
export function parting(right: string, wrong: string, tests: Record<string, string>): Table {
  return Object.fromEntries(
    Object.entries(tests).flatMap(([title, code]) => [
      [`${title}, right`, [right, code, "pass"]],
      [`${title}, wrong`, [wrong, code, "fail"]],
    ]),
  );
}
