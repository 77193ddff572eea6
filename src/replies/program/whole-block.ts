/** For a language whose replies cannot be taken apart, one block is the program, or the body of the starter code's function. */
import type { Language } from "../../languages/language.js";
import { namesIn } from "../../syntax/names.js";
import { findFunctions } from "../../syntax/statements/functions.js";
import { closeBlocks } from "../../syntax/statements/statements.js";
import { codeBeforeBareFence } from "../chat-reply.js";
import { FUNCTION_HEAD, joinCompletion } from "../completion.js";
import { withoutCounterExamples } from "./blocks.js";
import { passagesOf, showsFence } from "./fences.js";

interface Known {
  language: Language;
  /** The starter code, or "". */
  starter: string;
  entry?: string;
  /** The test code, or "". */
  tests: string;
}

/** A line that installs something or starts a script, or that says nothing. */
const TYPED_LINE =
  /^(?:$|#|\$ |\.\/|(?:sudo|chmod|apt|apt-get|brew|source) )|(?:\.\/|\b(?:ba)?sh )[\w-]{1,80}\.sh\b/;

/** `undefined` if the reply has fences, and none is in the language. */
export function chooseBlock(reply: string, { language, starter, entry, tests }: Known): string | undefined {
  if (!showsFence(reply, language.syntax)) return reply;
  const fences = withoutCounterExamples(passagesOf(reply, language)).filter(({ kind }) => kind === "code");
  const isTagged = fences.some(({ tag }) => tag !== "");
  // The prompt may have opened the fence.
  const prefilled =
    isTagged || reply.split(/^```/m).length % 2 === 1 ? undefined : codeBeforeBareFence(reply);
  if (prefilled !== undefined) return prefilled;
  const all = fences.filter(({ tag }) => tag !== "" || !isTagged).map(({ text }) => text);
  const scripts = all.filter((block) => !block.split("\n").every((line) => TYPED_LINE.test(line.trim())));
  const blocks = language.isShell && scripts.length > 0 ? scripts : all;
  const wanted = entry ?? listFunctions(starter, language).at(-1)?.name;
  const tested = new Set(wanted === undefined ? namesIn(tests) : [wanted]);
  const defining = blocks.filter((block) =>
    listFunctions(block, language).some(({ name = "" }) => tested.has(name)),
  );
  // Usage, output and quoted lines are short beside the program, and a corrected version comes last.
  const pool = defining.length > 0 ? defining : blocks;
  const longest = Math.max(...pool.map(({ length }) => length));
  return pool.findLast(({ length }) => length * 2 >= longest);
}

/** Whether the block can only be the body of the function that the starter code ends in. */
export function isOnlyBody(block: string, { language, starter }: Known): boolean {
  const open = listFunctions(starter, language).at(-1)?.name;
  return open !== undefined && listFunctions(block, language).length === 0 && !block.includes(open);
}

/** The block with as much of the starter code as it does not repeat. */
export function withStarter(block: string, { language, starter }: Known): string {
  const open = listFunctions(starter, language).at(-1);
  if (!open || !listFunctions(block, language).some(({ name }) => name === open.name))
    return joinCompletion(starter, block, language);
  const [firstLine = ""] = starter.trimStart().split("\n", 1);
  const head = block.includes(firstLine) ? "" : starter.slice(0, starter.lastIndexOf("\n", open.start) + 1);
  return language.syntax ? closeBlocks(head + block, language.syntax) : head + block;
}

function listFunctions(code: string, { syntax }: Language): { name?: string; start: number }[] {
  if (syntax?.statements) return findFunctions(code, syntax);
  const heads = code.matchAll(new RegExp(FUNCTION_HEAD, "gm"));
  return Array.from(heads, ({ groups, index }) => ({ name: groups?.name, start: index }));
}
