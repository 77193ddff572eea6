/** From a raw reply to its program, parsed once for all the rules. */

import { withUnixLineEnds } from "../../../base/text.js";
import { guessLanguage, knownLanguage } from "../../../languages/guess.js";
import { isDiff } from "../../../replies/chat-reply.js";
import { readOutline } from "../../../syntax/outline/read-outline.js";
import { classify } from "../../../syntax/program.js";
import { areRelated, type Block, blocksOf, isBorderline } from "./find-code.js";
import type { Program } from "./finding.js";
import { hasChecks, openChecks } from "./open-checks.js";
import { type Stretch, splitReply } from "./reply-blocks.js";

export interface Answer {
  /** Of a repository's file. */
  path?: string;
  /** Of the reply as it was written. */
  lines: string[];
  form: "missing" | "prose" | "diff" | "code";
  /** The one that was asked for, unless the answer has no code in it. */
  language?: string;
  /** The program: no commands, output, old code or lines quoted again. Of prose, the whole text. */
  program: Block[];
  /** Every block in a programming language. */
  blocks: Block[];
  /** Blocks in languages that may or may not count as programming, such as HTML. */
  borderline: Stretch[];
  /** Absent in a language without checks. */
  outlined?: Program;
  /** It was asked for in a language without checks, whose code may pass for prose. */
  mayHideCode: boolean;
  /** Why the outline may lack part of the program. */
  gap?: string;
}

export async function readAnswer(raw: string, stated: string | undefined): Promise<Answer> {
  const text = withUnixLineEnds(raw).replace(/^\uFEFF/, "");
  const asked = knownLanguage(stated) ?? stated?.toLowerCase();
  const reply = splitReply(text, asked ?? guessLanguage(text));
  const isPatch = isDiff(reply.whole.text);
  const blocks = isPatch ? [] : await blocksOf(reply, asked);
  const isAsked = ({ language }: Block): boolean => areRelated(language, asked);
  const language = (blocks.find(isAsked) ?? longest(blocks))?.language ?? asked;
  const program = withoutQuotations(
    blocks.filter((block) => areRelated(block.language ?? language, language)),
  );

  let form: Answer["form"] = blocks.length > 0 ? "code" : "prose";
  if (form === "prose" && (isPatch || reply.fenced.some(({ tag }) => tag === "diff"))) form = "diff";
  if (reply.fenced.length + reply.unfenced.length === 0) form = "missing";
  return {
    lines: text.split("\n"),
    form,
    language,
    program: form === "code" ? program : reply.fenced.length > 0 ? reply.fenced : [reply.whole],
    blocks,
    borderline: reply.fenced.filter(({ tag = "" }) => tag !== asked && isBorderline(tag)),
    outlined: await outlineBlocks(program, language),
    mayHideCode: asked !== undefined && !hasChecks(asked),
    gap: gapIn(program, language),
  };
}

async function outlineBlocks(blocks: Block[], language: string | undefined): Promise<Program | undefined> {
  const checks = await openChecks(language);
  if (!checks) return undefined;
  const placed = blocks.flatMap(({ tree, line }) =>
    tree ? [{ program: classify(tree, checks.grammar), line }] : [],
  );
  return { ...checks.rules, outline: readOutline(placed, checks.rules.outline) };
}

function longest(blocks: Block[]): Block | undefined {
  return blocks.toSorted((a, b) => b.text.length - a.text.length)[0];
}

function gapIn(program: Block[], language: string | undefined): string | undefined {
  if (!hasChecks(language)) return `There are no checks of syntax for ${language ?? "the answer's language"}`;
  const broken = program.find(({ problem }) => problem);
  return (
    broken?.problem && `The code ${broken.problem.reason} at line ${broken.line + broken.problem.line - 1}`
  );
}

/** A new version says that it is one, or has at least half of the old one's words. An example of its use has fewer. */
function isReplaced(old: Block, later: Block[]): boolean {
  if (later.some(({ isFix }) => isFix)) return true;
  const wordsOf = ({ text }: Block): string[] => text.match(/\w+/g) ?? [];
  const kept = new Set(later.filter(({ isOld }) => !isOld).flatMap(wordsOf));
  const words = [...new Set(wordsOf(old))];
  return words.filter((word) => kept.has(word)).length * 2 >= words.length;
}

/** Without the code that is being replaced, and without blocks that only repeat lines of a longer one. */
function withoutQuotations(blocks: Block[]): Block[] {
  const current = blocks.filter(
    (block, index) => !block.isOld || !isReplaced(block, blocks.slice(index + 1)),
  );
  if (current.length < 2) return current;
  const seen = new Set<string>();
  const kept = new Set<Block>();
  for (const block of current.toSorted((a, b) => b.text.length - a.text.length)) {
    const lines = block.text.split("\n").map((line) => line.trim());
    if (lines.some((line) => !seen.has(line) && !/^(?:(?:\/\/|#) ?)?(?:\.\.\.)?$/.test(line)))
      kept.add(block);
    for (const line of lines) seen.add(line);
  }
  return kept.size === 0 ? current : current.filter((block) => kept.has(block));
}
