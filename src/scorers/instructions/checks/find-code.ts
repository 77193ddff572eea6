/** Which stretches of a reply are code, and in which language. */

import { guessLanguage, isPlainly, knownLanguage } from "../../../languages/guess.js";
import { allLanguages, languageNamed } from "../../../languages/list.js";
import { programInReply } from "../../../replies/chat-reply.js";
import { accepts } from "../../../replies/readable.js";
import { hasChecks } from "./open-checks.js";
import { type Parsed, parseBlock } from "./parse-block.js";
import { codeAmongProse, LIKELY_OUTPUT, type Reply, type Stretch } from "./reply-blocks.js";

export interface Block extends Stretch, Parsed {
  language?: string;
}

const NOT_PROGRAMMING =
  /^(?:console|terminal|cmd|bat|powershell|text|txt|plain(?:text)?|none|output|stdout|log|csv|json\w?|ya?ml|toml|ini|xml|properties|env|conf|gradle|groovy|maven|c?make(?:file)?|dockerfile|mod|gomod|http|mermaid|pycon|diff|patch)$/;
const SESSION = /^\s*(?:\$|>>>) /;
const COMMAND =
  /^\s*(?:(?:pip3?|npm|npx|mvn|javac?|python3?|node|g\+\+|gcc|cd|mkdir) [-\w./]{2}|go (?:run|mod|get|build|test) )/;
const CODE_SIGN =
  /[\w\]>]\(|\w ?[-+:]?= ?\S|[;{][ \t]*$|^[ \t]*(?:import|from|package|#include|class|return|while|for|if)\b/m;

/** Whether code in the first language is valid in the second. */
export function isSubset(narrow: string | undefined, wide: string | undefined): boolean {
  const [inner, outer] = [languageNamed(narrow), languageNamed(wide)];
  return narrow === wide || (inner !== undefined && outer !== undefined && accepts(outer, inner));
}

export function areRelated(a: string | undefined, b: string | undefined): boolean {
  return isSubset(a, b) || isSubset(b, a);
}

/** A related language with another parser, which may read what this one's refuses. */
function findRelative(name: string | undefined): string | undefined {
  const parser = languageNamed(name)?.syntax?.parser;
  return allLanguages().find((other) => areRelated(other.name, name) && other.syntax?.parser !== parser)
    ?.name;
}

function isNoProgram(tag: string): boolean {
  return languageNamed(tag)?.isShell === true || NOT_PROGRAMMING.test(tag);
}

export function isBorderline(tag: string): boolean {
  const language = languageNamed(tag);
  return language
    ? language.isAuxiliary === true
    : !NOT_PROGRAMMING.test(tag) && tag !== "" && tag !== LIKELY_OUTPUT;
}

export async function blocksOf(
  { whole, fenced, unfenced }: Reply,
  asked: string | undefined,
): Promise<Block[]> {
  const language = asked ?? fenced.map(({ tag }) => tag).find(hasChecks) ?? guessLanguage(whole.text);
  // A bare program may have fences in its strings and comments.
  if (fenced.length === 0 || programInReply(whole.text).code === whole.text) {
    const [bare] = await programsAmong([whole], language);
    const isWhole = bare && (hasChecks(bare.language) ? !bare.problem : fenced.length === 0);
    if (isWhole) return [bare];
  }
  const found = await programsAmong(fenced, language);
  if (found.length > 0) return found;
  const runs = unfenced.flatMap((stretch) => codeAmongProse(stretch, language));
  const mislabelled = fenced.filter(
    ({ tag, text }) =>
      tag === "" ||
      tag === language ||
      (tag !== "diff" && !languageNamed(tag)?.isShell && guessLanguage(text)),
  );
  return programsAmong(
    [...runs, ...mislabelled.map((block) => (block.tag === language ? block : { ...block, tag: "" }))],
    language,
    true,
  );
}

async function programsAmong(
  stretches: Stretch[],
  asked: string | undefined,
  isLastHope = false,
): Promise<Block[]> {
  const blocks: Block[] = [];
  const doubtful: Block[] = [];
  for (const stretch of stretches) {
    const { text, tag = "" } = stretch;
    const tagged = knownLanguage(tag);
    const isAside = tag !== asked && (isNoProgram(tag) || isBorderline(tag));
    if (isAside || SESSION.test(text) || (!tagged && (!CODE_SIGN.test(text) || COMMAND.test(text)))) continue;
    const block = await parsedAs(stretch, tagged ?? asked);
    (isProgram(block) ? blocks : doubtful).push(block);
  }
  return blocks.length === 0 && isLastHope ? doubtful : blocks;
}

function isProgram({ text, tag, language, problem }: Block): boolean {
  // Models put commands and output under their language's tag too.
  if (knownLanguage(tag)) return !problem || (CODE_SIGN.test(text) && !COMMAND.test(text));
  const signs = [hasChecks(language) && !problem, guessLanguage(text) !== undefined];
  return tag === LIKELY_OUTPUT ? signs.every(Boolean) : signs.some(Boolean);
}

/** In the language that it is said to be in, unless it is plainly in another. */
async function parsedAs(stretch: Stretch, said: string | undefined): Promise<Block> {
  const isTagged = knownLanguage(stretch.tag) !== undefined;
  const first = await parseBlock(stretch.text, said);
  if (isTagged && !first.problem) return { ...stretch, ...first, language: said };

  const guess = guessLanguage(stretch.text);
  // Where no parser can speak for the language that was said, it takes a telling sign to overrule it.
  const isOther =
    guess && !areRelated(guess, said) && (!said || hasChecks(said) || isPlainly(guess, stretch.text));
  const other = isOther ? guess : first.problem && findRelative(said);
  const second = await parseBlock(stretch.text, other);
  if (second.tree && !second.problem)
    return { ...stretch, ...second, language: isSubset(other, said) ? said : other };
  return { ...stretch, ...first, language: said ?? guess };
}
