import { guessLanguage, knownLanguage } from "../languages/guess.js";
import { languageNamed } from "../languages/list.js";
import { type Fence, splitFences, withFencesOnOwnLines } from "./markdown.js";

/** Lines that only programs have. Outside every fence, they show that the fences are inside a program's strings. */
export const PROGRAM_LINE =
  /^((async )?def \w+\(|class \w+.*[:{]$|(from \S+ )?import \S+( as \w+)?;?$|#include|package \w|func \w|(export )?(function|const) \w|\/\*|"""|'''|[\w.]+ = \S)/m;
const NOT_A_PROGRAM = /^(shell|console|terminal|text|txt|plaintext|output|json|ya?ml|toml|markdown|md)$/;

export interface Program {
  code: string;
  /** From the fence's tag. */
  language?: string;
}

/** The program in a reply that `readReply` has read. Text that is already a program, or that has no fence, comes back whole. */
export function programInReply(text: string, language?: string): Program {
  const answer = withFencesOnOwnLines(text);
  const prefilled = codeBeforeClosingFence(answer);
  if (prefilled !== undefined) return { code: prefilled };
  if (opensAsProgram(text)) return { code: text };

  const fences = splitFences(answer).filter(
    (part): part is Fence => typeof part !== "string" && part.body.trim() !== "",
  );
  const tagOf = ({ tag }: Fence): string => knownLanguage(tag) ?? tag;
  const programs = fences.filter((block) =>
    block.tag
      ? tagOf(block) === language || !(languageNamed(block.tag)?.isShell || NOT_A_PROGRAM.test(tagOf(block)))
      : guessLanguage(block.body),
  );
  const kept = programs.length > 0 ? programs : fences;
  if (kept.length === 0) return { code: text };
  return {
    code: kept.map(({ body }) => body).join("\n\n"),
    language: kept.map(({ tag }) => knownLanguage(tag)).find(Boolean),
  };
}

function opensAsProgram(text: string): boolean {
  return PROGRAM_LINE.test(text.slice(0, Math.max(0, text.search(/```|~~~/))));
}

/** When the prompt opened the fence, the reply starts with the code, and its first fence is the closing one. */
function codeBeforeClosingFence(text: string): string | undefined {
  return (text.match(/^```/gm)?.length ?? 0) % 2 === 1 ? codeBeforeBareFence(text) : undefined;
}

/** What stands before the first fence, if that has no tag and what stands there is code, not an introduction. */
export function codeBeforeBareFence(text: string): string | undefined {
  const first = /^```(.*)$/m.exec(text);
  if (!first || first[1]?.trim()) return undefined;
  const code = text.slice(0, first.index).trimEnd();
  const isCode = PROGRAM_LINE.test(code) || /^(?: {2}|\t|return\b|pass$)|[;}]$/m.test(code);
  return isCode && !code.endsWith(":") ? code : undefined;
}

export function isDiff(text: string): boolean {
  return /^(diff --git |Index: |--- \S.*\n\+\+\+ |From [\da-f]{40} |\*\*\* Begin Patch)/.test(
    text.trimStart(),
  );
}
