/** Splits code into coloured pieces. They are plain text, so none of highlight.js's markup reaches a page. */
import { createRequire } from "node:module";
import { knownLanguage } from "../../../../languages/guess.js";

const LONGEST_STRETCH = 400;
const LONGEST_CODE = 20_000;
const SPAN_OR_TEXT = /<span class="(?:hljs-)?([^" ]*)[^>]*>|<\/span>|[^<]+/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };
const KINDS: Record<string, string> = {
  keyword: "keyword",
  literal: "number",
  number: "number",
  string: "string",
  regexp: "string",
  comment: "comment",
  meta: "comment",
  title: "name",
  type: "name",
  built_in: "name",
  addition: "added",
  deletion: "removed",
};

export interface Piece {
  text: string;
  kind?: string;
}

/** Its own types would bring the browser's globals into the whole project. */
interface Highlighter {
  newInstance(): Highlighter;
  getLanguage(name: string): unknown;
  registerLanguage(name: string, grammar: unknown): void;
  highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string };
}

const require = createRequire(import.meta.url);
let highlighter: Highlighter | undefined;

/** The pieces always add up to `code`. */
export function highlight(code: string, language: string | undefined): Piece[] {
  const known = language === "diff" ? language : knownLanguage(language);
  if (!known || isSlowToRead(code)) return [{ text: code }];
  const pieces = piecesOf(markupOf(code, known === "shell" ? "bash" : known));
  return pieces.map(({ text }) => text).join("") === code ? pieces : [{ text: code }];
}

/** Some grammars take quadratic time on a long line, or on a long stretch of nothing but words and spaces. */
function isSlowToRead(code: string): boolean {
  if (code.length > LONGEST_CODE) return true;
  return ["\n", /[^\w\s]/].some((end) => code.split(end).some(({ length }) => length > LONGEST_STRETCH));
}

function markupOf(code: string, language: string): string {
  highlighter ??= (require("highlight.js/lib/core") as Highlighter).newInstance();
  if (!highlighter.getLanguage(language))
    highlighter.registerLanguage(language, require(`highlight.js/lib/languages/${language}`));
  return highlighter.highlight(code, { language, ignoreIllegals: true }).value;
}

function piecesOf(markup: string): Piece[] {
  const pieces: Piece[] = [];
  const open: (string | undefined)[] = [];
  for (const [match, scope] of markup.matchAll(SPAN_OR_TEXT)) {
    if (scope !== undefined) open.push(KINDS[scope]);
    else if (match === "</span>") open.pop();
    else {
      const text = match.replace(/&([^;]+);/g, (entity, name) => ENTITIES[name] ?? entity);
      pieces.push({ text, kind: open.at(-1) });
    }
  }
  return pieces;
}
