/** Which stretches of a reply are code, and in which language. */

import { dialectOf, hasGrammar, type ParsedLanguage } from "../../../languages/dialect.js";
import { guessLanguage, knownLanguage } from "../../../languages/guess.js";
import { languageNamed } from "../../../languages/list.js";
import { programInReply } from "../../../replies/chat-reply.js";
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
const SISTERS: Record<string, ParsedLanguage> = { javascript: "typescript", typescript: "javascript" };

export function isSameDialect(a: string | undefined, b: string | undefined): boolean {
  return (dialectOf(a) ?? a) === (dialectOf(b) ?? b);
}

export function isBorderline(tag: string): boolean {
  return (
    tag === "sql" ||
    (!knownLanguage(tag) && !NOT_PROGRAMMING.test(tag) && tag !== "" && tag !== LIKELY_OUTPUT)
  );
}

export async function blocksOf(
  { whole, fenced, unfenced }: Reply,
  asked: string | undefined,
): Promise<Block[]> {
  const language = asked ?? fenced.map(({ tag }) => tag).find(hasGrammar) ?? guessLanguage(whole.text);
  // A bare program may have fences in its strings and comments.
  if (fenced.length === 0 || programInReply(whole.text).code === whole.text) {
    const [bare] = await programsAmong([whole], language);
    const isWhole = bare && (hasGrammar(bare.language) ? !bare.problem : fenced.length === 0);
    if (isWhole) return [bare];
  }
  const found = await programsAmong(fenced, language);
  if (found.length > 0) return found;
  const runs = unfenced.flatMap((stretch) => codeAmongProse(stretch, dialectOf(language) ?? "python"));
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
    const isAside =
      tag !== asked && (languageNamed(tag)?.isShell || NOT_PROGRAMMING.test(tag) || isBorderline(tag));
    if (isAside || SESSION.test(text) || (!tagged && (!CODE_SIGN.test(text) || COMMAND.test(text)))) continue;
    const block = await parsedAs(stretch, tagged ?? asked);
    (isProgram(block) ? blocks : doubtful).push(block);
  }
  return blocks.length === 0 && isLastHope ? doubtful : blocks;
}

function isProgram({ text, tag, language, problem }: Block): boolean {
  // Models put commands and output under their language's tag too.
  if (knownLanguage(tag)) return !problem || (CODE_SIGN.test(text) && !COMMAND.test(text));
  const signs = [hasGrammar(language) && !problem, guessLanguage(text) !== undefined];
  return tag === LIKELY_OUTPUT ? signs.every(Boolean) : signs.some(Boolean);
}

/** In the language that it is said to be in, unless it is plainly in another. */
async function parsedAs(stretch: Stretch, said: string | undefined): Promise<Block> {
  const isTagged = knownLanguage(stretch.tag) !== undefined;
  const first = hasGrammar(said) ? await parseBlock(stretch.text, said) : {};
  if (isTagged && !first.problem) return { ...stretch, ...first, language: said };

  const guess = guessLanguage(stretch.text);
  const sister = first.problem && said !== undefined ? SISTERS[said] : undefined;
  const other = guess && !isSameDialect(guess, said) ? guess : sister;
  if (hasGrammar(other)) {
    const second = await parseBlock(stretch.text, other);
    // TypeScript with JSX in it parses only as JavaScript.
    if (!second.problem)
      return { ...stretch, ...second, language: said === "typescript" && sister === other ? said : other };
  }
  return { ...stretch, ...first, language: said ?? guess };
}
