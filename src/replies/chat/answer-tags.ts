/** Tags that a prompt asked the model to put around its answer, such as `<answer>` and `[PYTHON]`. */
import { guessLanguage } from "../../languages/guess.js";
import { fence } from "../markdown.js";
import { ANSWER_TAG, CODE_TAG } from "./markers.js";
import { unquotedFinder } from "./unquoted.js";

interface Tagged {
  start: number;
  end: number;
  inner: string;
  /** In lower case. */
  name: string;
}

type Tags = typeof ANSWER_TAG;

const taggedBy = ({ opens, closes }: Tags, startsAfter: RegExp): ((text: string) => Tagged[]) => {
  const find = unquotedFinder(new RegExp(`${opens.source}|${closes.source}`, "iu"));
  return (text) => {
    const all: Tagged[] = [];
    let open: { name: string; start: number; from: number } | undefined;
    /** Tags that are part of the text, as in JSX, and are still to be closed. */
    let depth = 0;
    const close = (at: number, end: number): void => {
      if (open) all.push({ name: open.name, start: open.start, end, inner: text.slice(open.from, at) });
      open = undefined;
    };
    for (const { match, start, end, before, isFenced } of find(text)) {
      const opened = opens.exec(match[0])?.[1];
      const name = (opened ?? closes.exec(match[0])?.[1] ?? "").toLowerCase();
      if (open && name !== open.name) continue;
      // A completion that has run on into a web page closes a tag that it never opened, and then opens more.
      if (opened && all[0]?.name === name && all[0].inner === text.slice(0, all[0].inner.length)) return [];
      if (opened && !open && !isFenced && (startsAfter.test(before) || match[0].startsWith("<|")))
        open = { name, start, from: end };
      else if (opened) depth++;
      else if (depth > 0) depth--;
      else {
        // The prompt may have ended with the opening tag.
        if (all.length === 0 && !isFenced) open ??= { name, start: 0, from: 0 };
        close(start, end);
      }
    }
    // The closing tag may have been the stop sequence.
    close(text.length, text.length);
    return all;
  };
};

const answersIn = taggedBy(ANSWER_TAG, /^ ?$|[.!?:*] ?$|\p{L} $(?<!\b(?:return|the|in|an?) )|<\/\w+>$/u);
const codeIn = taggedBy(CODE_TAG, /^$|[:.] ?$|^<\w+>$|<\/\w+>$/);

function replaced(text: string, all: Tagged[], by: (tagged: Tagged) => string | undefined): string {
  const pieces = all.map(
    (tagged, at) =>
      text.slice(all[at - 1]?.end ?? 0, tagged.start) + (by(tagged) ?? text.slice(tagged.start, tagged.end)),
  );
  return pieces.join("") + text.slice(all.at(-1)?.end ?? 0);
}

/** A judge's reply, in which a tag of any name around a short verdict has become `<answer>`, and others have gone. */
export function withPlainAnswerTags(text: string): string {
  return replaced(text, answersIn(text), ({ inner, name, start, end }) => {
    if (end - start === text.length) return inner;
    // A judge puts these around what the code printed, too.
    if (name === "output" || name === "response") return undefined;
    return /^[^\n:{]{1,30}$/.test(inner.trim()) ? `<answer>${inner.trim()}</answer>` : `\n${inner}\n`;
  });
}

const DEFINES =
  /^[ \t]*(?:(?:export |async |public |static )*(?:def|class|function|func|fn) |#include|(?:const|let) \w+ = \()/m;
const LOOKS_LIKE_CODE = /[;{}]$|^[ \t]*(?:return|select|print)\b|\w\(.*\)$|^[\w.]+ = /im;
const BOXED_CODE = /\\boxed\{\s?((?:def|class|function|import|from) (?:(?!\\boxed)[\s\S])*)\}[\s$.]{0,8}$/;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", "#x27": "'" };

/** A sample's reply with its tagged code in fences. If a program is tagged as the answer, what stands outside is a draft. */
export function withTagsAsFences(text: string): string {
  if (/^\s*<(?:!doctype|html|\?xml|div|body|section|form|svg)\b/i.test(text)) return text;
  const fenced = replaced(text, codeIn(text), ({ inner, start, end }) => {
    const isBlock = /^[ \t]*(?:\n|$|<)/.test(text.slice(end, end + 20)) || inner.includes("\n");
    if (!isBlock) return undefined;
    const isHtml = text.startsWith("<pre>", start);
    return asFence(isHtml ? inner.replace(/&([#\w]+);/g, (all, name) => ENTITIES[name] ?? all) : inner);
  });
  const boxed = BOXED_CODE.exec(fenced)?.[1];
  if (boxed && DEFINES.test(boxed)) return asFence(boxed);
  const answers = answersIn(fenced);
  const isProgram = ({ inner, name }: Tagged): boolean =>
    DEFINES.test(inner) ||
    (name !== "output" &&
      (inner.includes("```") || (inner.trim().includes("\n") && guessLanguage(inner) !== undefined)));
  if (answers.some(isProgram))
    return answers
      .filter(isProgram)
      .map(({ inner }) => asFence(inner))
      .join("");
  return replaced(fenced, answers, ({ inner, name }) =>
    name !== "output" && LOOKS_LIKE_CODE.test(inner.trim()) ? asFence(inner) : undefined,
  );
}

function asFence(inner: string): string {
  const code = inner
    .replace(/^\s*<!\[CDATA\[|\]\]>\s*$(?<=^\s*<!\[CDATA\[[\s\S]*)/g, "")
    .replace(/^ (?=\S)/, "");
  return `\n${/^[ \t]*```|```[ \t]*$|^```\w/m.test(code) ? code : fence(code)}\n`;
}
