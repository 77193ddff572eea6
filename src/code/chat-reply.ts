import { guessLanguage, knownLanguage } from "./languages.js";
import { afterReasoning, type Fence, splitFences } from "./markdown.js";

/** Lines that only programs have. Outside every fence, they show that the fences are inside a program's strings. */
const PROGRAM_LINE =
  /^((async )?def \w+\(|class \w+.*[:{]$|(from \S+ )?import \S+( as \w+)?;?$|#include|package \w|func \w|(export )?(function|const) \w|\/\*|"""|'''|[\w.]+ = \S)/m;
const NOT_A_PROGRAM = /^(shell|console|terminal|text|txt|plaintext|output|json|ya?ml|toml|markdown|md)$/;

export interface Program {
  code: string;
  /** From the fence's tag. */
  language?: string;
}

/** The program in a chat reply. Text that is already a program, or that has no fence, comes back whole. */
export function programInReply(text: string, language?: string): Program {
  const beforeMarkup = text.slice(0, Math.max(0, text.search(/```|~~~|<\/?think/)));
  const answer =
    PROGRAM_LINE.test(beforeMarkup) && !/^<\/think>$/m.test(text) ? undefined : afterReasoning(text);
  if (answer === undefined) return { code: text };

  const fences = splitFences(answer).filter(
    (part): part is Fence => typeof part !== "string" && part.body.trim() !== "",
  );
  const tagOf = ({ tag }: Fence): string => knownLanguage(tag) ?? tag;
  const programs = fences.filter((block) =>
    block.tag ? tagOf(block) === language || !NOT_A_PROGRAM.test(tagOf(block)) : guessLanguage(block.body),
  );
  const kept = programs.length > 0 ? programs : fences;
  if (kept.length === 0) return { code: answer === text ? text : answer.replace(/^\n+/, "") };
  return {
    code: kept.map(({ body }) => body).join("\n\n"),
    language: kept.map(({ tag }) => knownLanguage(tag)).find(Boolean),
  };
}

export function isDiff(text: string): boolean {
  return /^(diff --git |Index: |--- \S.*\n\+\+\+ |From [\da-f]{40} |\*\*\* Begin Patch)/.test(
    text.trimStart(),
  );
}
