import { escapeRegExp } from "../base/text.js";
import type { Language } from "../languages/language.js";
import { matchBraces } from "../syntax/brackets.js";
import { shapeOf } from "../syntax/shape.js";
import { closeBlocks } from "../syntax/statements/statements.js";
import { maskingForBraces } from "./readable.js";

const OPENS_AS_CODE =
  /^\s*(?:(?:def|async|class|import|from|package|using|use|func|fn|function|const|let|var|public|private|static|export) [\w*({]|#include|#!|\/[/*]|<\?php|"{3}|'{3}|@\w)/;
const ENDS_IN_FUNCTION = /^[ \t]*(?:async )?def \w+\(.*(?:\n(?:[ \t)].*)?){0,500}$(?![\s\S])/m;
/** The start of a line that defines a function, in the many languages that have a word for it, and in shells. */
export const FUNCTION_HEAD =
  /^[ \t]*(?:(?:(?:local|pub|public|private|static|export) )*(?:function|func?|fn|defp?|sub|proc) |(?=\w+ ?\(\) ?\{))(?<name>[\w.:]+) ?[({]/;

/** Many files call a request in words their `prompt`. That is no part of the program. */
export function isStarterCode(prompt: string): boolean {
  if (/^```/m.test(prompt)) return false;
  return (
    OPENS_AS_CODE.test(prompt) ||
    /[{(=]$/.test(prompt.trimEnd()) ||
    ENDS_IN_FUNCTION.test(prompt.slice(-20_000)) ||
    FUNCTION_HEAD.test(prompt.trimEnd().slice(-1000).split("\n").at(-1) ?? "")
  );
}

/** The whole program that starter code and its completion make, with the usual damage to completions undone. */
export function joinCompletion(prompt: string, completion: string, language: Language | undefined): string {
  const join = language?.replies?.joinCompletion;
  if (join) return join(prompt, completion);
  const findOpen = (code: string): number[] => matchBraces(shapeOf(code, maskingForBraces(language))).open;
  const open = findOpen(prompt);
  const program = withoutRepeatedHead(prompt, open, completion) + completion;
  if (open.length > 0) return program.trimEnd() + "\n}".repeat(findOpen(program).length);
  return language?.syntax ? closeBlocks(program, language.syntax) : program;
}

/** The prompt, cut where the completion starts to repeat the head of one of its `open` braces. */
function withoutRepeatedHead(prompt: string, open: number[], completion: string): string {
  for (const brace of open.slice(-5)) {
    const lineStart = prompt.lastIndexOf("\n", brace) + 1;
    const words = prompt.slice(lineStart, brace).match(/\w+|\S/g) ?? [];
    if (words.length < 2 || words.length > 200) continue;
    if (new RegExp(`${words.map(escapeRegExp).join("\\s*")}\\s*\\{`).test(completion))
      return prompt.slice(0, lineStart);
  }
  return prompt;
}
