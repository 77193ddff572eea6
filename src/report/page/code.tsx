import type { JSX } from "preact";
import { withUnixLineEnds } from "../../base/text.js";
import { isDiff } from "../../replies/chat-reply.js";
import type { Code } from "../blocks.js";
import { highlight, type Piece } from "./highlight.js";
import { classes } from "./text.js";

/** Split on it, a chat reply alternates between prose, a fence, code and a fence. */
const FENCE_LINE = /^([ \t]*(?:```|~~~).*)$/m;

export function CodeLines({ text, language, hasProse, marks }: Code): JSX.Element {
  const whole = withUnixLineEnds(text).replace(/\n$/, "");
  const parts = hasProse ? whole.split(FENCE_LINE) : [whole];
  const pieces = parts.flatMap((part, at) =>
    parts.length === 1 || at % 4 === 2
      ? highlight(part, isDiff(part) ? "diff" : language)
      : [{ text: part, kind: "comment" }],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre class={classes("code", language !== "diff" && "numbered")} tabIndex={0}>
      {splitIntoLines(pieces).map((line, at) => (
        <span key={line} class={marks?.get(at + 1)?.tone} data-note={marks?.get(at + 1)?.note}>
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
      ))}
    </pre>
  );
}

/** Each line keeps its line feed, so that copied code is the code. */
function splitIntoLines(pieces: Piece[]): Piece[][] {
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
