/** Puts users' text into Markdown so that it makes no markup, link, image or mention. */
import { printable } from "../../../base/printable.js";
import { shorten } from "../../../base/text.js";

const ZERO_WIDTH_SPACE = "\u200b";
/** GitHub finds mentions, references, addresses and emoji after it has read the escapes, so these must be split. */
const LINK_START = /[@#]|:(?=\S)|\bwww(?=\.)|\bGH(?=-\d)/gi;

function oneLine(text: string, length: number): string {
  return printable(shorten(text, length).replace(/\s+/g, " ")).trim();
}

/** For a sentence that may quote users' text. It must not start a line. */
export function prose(text: string, length = 400): string {
  return oneLine(text, length)
    .replace(LINK_START, `$&${ZERO_WIDTH_SPACE}`)
    .replace(/[\\`*_[\]<>|~&$#]/g, "\\$&");
}

/** For a name or a reason, outside a table. */
export function codeSpan(text: string, length = 80): string {
  const line = oneLine(text, length);
  if (line === "") return "";
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const marker = "`".repeat(longestRun + 1);
  return longestRun === 0 ? `${marker}${line}${marker}` : `${marker} ${line} ${marker}`;
}

/** In a table a bar ends the cell even inside code, and renderers disagree on a backslash before an escaped one. */
export function codeCell(text: string): string {
  return codeSpan(text).replaceAll("\\|", `\\${ZERO_WIDTH_SPACE}|`).replaceAll("|", "\\|");
}
