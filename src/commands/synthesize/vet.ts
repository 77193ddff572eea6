/** What can be held against a step without running it. */
import { sha256 } from "../../base/text.js";
import { parseProgram } from "../../edits/program.js";
import { syntaxProblem } from "../../replies/syntax-check.js";
import { declarationsIn } from "../../scorers/evidence/statement/declarations.js";
import { tokensOf } from "../../scorers/similarity/tokens.js";
import { type Discard, LOWEST_WORKING } from "./item.js";
import { walksMap } from "./map-order.js";
import { type EffortRule, UNRELATED } from "./rules.js";
import type { Seed } from "./seeds.js";

/** Words with which an author points at a planted flaw. */
const TELLING = new Set(
  `bug bugs buggy fault faulty flaw flawed wrong wrongly incorrect incorrectly mistake mistaken mistakenly broken
  intentional intentionally deliberate deliberately purposely purposefully planted injected mutant mutated sabotage
  misleading misread misreading misinterpret misinterpreted misinterprets nonexistent hallucinated fake
  unused unreachable needless needlessly unnecessary unnecessarily redundant useless inefficient inefficiently
  obfuscated fixme`.split(/\s+/),
);
/** A shorter line, such as `else:`, may be in a comment by chance. */
const SHORTEST_QUOTED_LINE = 8;

/** The same for programs that differ only in blank lines and trailing space. */
export function identityOfCode(code: string): string {
  const lines = code.split("\n").map((line) => line.trimEnd());
  return sha256(lines.filter(Boolean).join("\n"));
}

export async function vet(
  seed: Seed,
  parent: string,
  code: string,
  rule: EffortRule,
): Promise<Discard | undefined> {
  if (identityOfCode(code) === identityOfCode(parent)) return "unchanged";
  // An edit of the tree is known to parse.
  if (!rule.edit && (await syntaxProblem(code, seed.language))) return "syntax";
  if (rule.ceiling < LOWEST_WORKING && (await walksMap({ ...seed, source: code }))) return "unsteady";
  if (rule === UNRELATED) return undefined;
  if (!keepsEntryPoint(seed, code)) return "entry_point";
  if (addsTellingWord(`${parent}\n${seed.sample.problem ?? ""}`, code)) return "give_away";
  if (rule.ceiling < LOWEST_WORKING && (await quotesRightLine(seed, parent, code))) return "give_away";
  return undefined;
}

function keepsEntryPoint({ source, language, entryPoint }: Seed, code: string): boolean {
  const aritiesIn = (text: string): number[] =>
    declarationsIn(text, language)
      .filter(({ name }) => name === entryPoint)
      .map(({ parameters }) => parameters.length);
  const arity = aritiesIn(source).at(-1);
  return arity === undefined || aritiesIn(code).includes(arity);
}

function addsTellingWord(known: string, code: string): boolean {
  const wordsOf = (text: string): string[] =>
    tokensOf(text).flatMap((token) => token.toLowerCase().split(/[_\d]+/));
  const earlier = new Set(wordsOf(known));
  return wordsOf(code).some((word) => TELLING.has(word) && !earlier.has(word));
}

/** Whether a comment shows a line as it was before the fault, as a commented-out copy may. */
async function quotesRightLine({ language }: Seed, parent: string, code: string): Promise<boolean> {
  const { comments } = await parseProgram({ source: code, language });
  const commentary = comments.map(({ start, end }) => code.slice(start, end)).join("\n");
  const splitLines = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const kept = new Set(splitLines(code));
  return splitLines(parent).some(
    (line) => line.length >= SHORTEST_QUOTED_LINE && !kept.has(line) && commentary.includes(line),
  );
}
