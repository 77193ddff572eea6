/** From a reply to its blocks of statements. */

import type { Dialect } from "../../languages/dialect.js";
import { sourceOf } from "../../languages/dialect.js";
import { dedented, withIndent } from "../../syntax/shape.js";
import { braceStatements } from "./brace-statements.js";
import { type Passage, passagesOf } from "./fences.js";
import { javaStatements } from "./java-class.js";
import { codeRuns } from "./prose.js";
import { pythonStatements } from "./python-statements.js";
import type { Block, Statement } from "./statement.js";

/** Code that a reply holds, not yet taken apart. */
export interface Snippet {
  text: string;
  isFenced: boolean;
  isOpen: boolean;
}

/** Where the tests look for the code. */
export interface Target {
  dialect: Dialect;
  entry?: string;
  /** The class whose method `entry` must be. */
  className?: string;
}

/** A model that is caught in a loop writes the same few blocks again and again. */
const MOST_SNIPPETS = 200;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with one
const COLOURS = /\x1b\[[\d;]*m/g;
const WARNS =
  /\b(common (mistake|pitfall|error)|(do not|don't|never) (do|write)|what not to|(wrong|incorrect|buggy) (way|approach|version|solution))\b/i;
const MENDS = /\b(fix(ed|es|ing)?|correct(ed)?|avoid(s|ing)?|instead|right|without|handl\w+)\b/i;

/** Of a reply that `readReply` has read. */
export function snippetsOf(reply: string, dialect: Dialect): Snippet[] {
  const answer = reply.replace(COLOURS, "");
  const snippets = withoutCounterExamples(passagesOf(answer, dialect)).flatMap(({ text, kind, isOpen }) => {
    const runs = codeRuns(sourceOf(text, dialect), dialect);
    const texts = kind === "code" ? [runs.join("")] : runs;
    return texts.map((run) => ({
      text: run,
      isFenced: kind === "code",
      isOpen: isOpen && text.endsWith(run),
    }));
  });
  return snippets
    .filter(({ text }) => text.trim() !== "")
    .slice(-MOST_SNIPPETS)
    .map((snippet) => ({
      ...snippet,
      text: dedented(sourceOf(snippet.text, dialect)).replace(/^\n+/, "").trimEnd(),
    }));
}

/** A block that follows the answer, and that the sentence before it offers as a warning. */
export function withoutCounterExamples(passages: Passage[]): Passage[] {
  const first = passages.findIndex(({ kind }) => kind === "code");
  return passages.filter(({ kind }, at) => {
    const before = passages[at - 1];
    if (kind !== "code" || at <= first || before?.kind !== "unfenced") return true;
    const sentence =
      before.text
        .slice(-300)
        .trimEnd()
        .split(/[.!?]\s|\n/)
        .at(-1) ?? "";
    return !WARNS.test(sentence) || MENDS.test(sentence);
  });
}

export function parseStatements(text: string, dialect: Dialect, isOpen = false): Statement[] {
  const source = sourceOf(text, dialect);
  return dialect === "python" ? pythonStatements(source, isOpen) : braceStatements(source, dialect);
}

export function blockOf({ text, isOpen }: Omit<Snippet, "isFenced">, target: Target): Block {
  const { dialect, entry, className } = target;
  if (dialect === "java")
    return { text, statements: javaStatements(sourceOf(text, dialect), entry, className) };
  const statements = parseStatements(text, dialect, isOpen);
  const inClass = dialect === "python" ? withClassForMethods(statements, target) : undefined;
  return inClass
    ? { text: inClass, statements: parseStatements(inClass, dialect, isOpen) }
    : { text, statements };
}

/** Python methods that were written without their class. */
function withClassForMethods(statements: Statement[], { entry, className }: Target): string | undefined {
  const isMethod = ({ kind, shape }: Statement): boolean =>
    kind === "function" && /^(?:async )?def \w+\(\s*self\b/m.test(shape);
  const method = statements.find((each) => isMethod(each) && each.names[0] === entry);
  if (!method) return undefined;
  const methods = statements.filter(isMethod).map((each) => withIndent(each, "    "));
  return statements
    .filter((each) => each === method || !isMethod(each))
    .map((each) =>
      each === method ? `\nclass ${className ?? "Solution"}:\n${methods.join("\n")}` : each.text,
    )
    .join("");
}
