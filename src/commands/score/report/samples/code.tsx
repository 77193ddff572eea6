import type { JSX } from "preact";
import { withUnixLineEnds } from "../../../../base/text.js";
import type { Check } from "../../../../records/check.js";
import { isDiff } from "../../../../replies/chat-reply.js";
import { highlight, type Piece } from "./highlight.js";

/** Split on it, a chat reply alternates between prose, a fence, code and a fence. */
const FENCE_LINE = /^([ \t]*(?:```|~~~).*)$/m;

interface CodeProps {
  code: string;
  language?: string;
  /** It is the whole of what the model wrote, perhaps with prose and fences. */
  isAnswer: boolean;
  /** Each metric's checks. */
  checks: Check[][];
}

/** Numbered lines, with each instruction beside the line that decided it. */
export function Code({ code, language, isAnswer, checks }: CodeProps): JSX.Element {
  const text = withUnixLineEnds(code).replace(/\n$/, "");
  const parts = isAnswer ? text.split(FENCE_LINE) : [text];
  const pieces = parts.flatMap((part, at) =>
    parts.length === 1 || at % 4 === 2
      ? highlight(part, isDiff(part) ? "diff" : language)
      : [{ text: part, kind: "prose" }],
  );
  const marks = marksOf(checks, text.split("\n"));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre class="code" tabIndex={0}>
      {linesOf(pieces).map((line, at) => {
        const own = marks.get(at + 1);
        const tone = own && (own.some(({ passed }) => !passed) ? "broken" : "followed");
        const note = own
          ?.map(({ number, passed }) => `${passed ? "follows" : "breaks"} instruction ${number}`)
          .join(", ");
        return (
          <span key={line} class={tone} data-note={note}>
            {line.map(({ text, kind }) =>
              kind ? (
                <i key={text} class={kind}>
                  {text}
                </i>
              ) : (
                text
              ),
            )}
          </span>
        );
      })}
    </pre>
  );
}

/** Each line keeps its line feed, so that copied code is the code. */
function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const { text, kind } of pieces)
    for (const [at, part] of text.split("\n").entries()) {
      if (at > 0) {
        lines.at(-1)?.push({ text: "\n" });
        lines.push([]);
      }
      if (part !== "") lines.at(-1)?.push({ text: part, kind });
    }
  return lines;
}

function marksOf(checks: Check[][], lines: string[]): Map<number, { number: number; passed: boolean }[]> {
  const marks: ReturnType<typeof marksOf> = new Map();
  for (const list of checks)
    for (const [at, { line, passed, source = "" }] of list.entries()) {
      if (line === undefined || passed === null) continue;
      // An older folder has the code without the prose around it, so its lines have other numbers.
      if (!lines[line - 1]?.includes(source.replace(/…$/, ""))) continue;
      const mark = { number: at + 1, passed };
      if (!marks.get(line)?.push(mark)) marks.set(line, [mark]);
    }
  return marks;
}
