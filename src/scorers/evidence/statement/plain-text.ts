/** A statement without what only decorates it: comment marks, Markdown and HTML. */
import { withUnixLineEnds } from "../../../base/text.js";

/** Examples past this are not read. */
export const MOST_CHARACTERS = 100_000;

export const STRING = /"(?:[^"\\\n]|\\.){0,500}"|(?<!\w)'(?:[^'\\\n]|\\.){0,500}'/;
const DECORATION =
  /<\/?(?:strong|b|em|code|pre|p|span|div)(?: [^<>\n]{0,100})?>|(?<!\d ?)\*\*|\*\*(?! ?\d)|`/;
const STRING_OR_DECORATION = new RegExp(`(${STRING.source})|${DECORATION.source}`, "g");
const ENTITIES: Record<string, string> = { quot: '"', "#39": "'", lt: "<", gt: ">", amp: "&", nbsp: " " };

export function plainText(statement: string): string {
  let text = withUnixLineEnds(statement);
  if (text.length > MOST_CHARACTERS) text = text.slice(0, text.lastIndexOf("\n", MOST_CHARACTERS) + 1);
  if (/<\/(?:p|pre|code|strong)>/.test(text))
    text = text.replace(/&(quot|#39|lt|gt|amp|nbsp);/g, (_, name: string) => ENTITIES[name] as string);
  return text.split("\n").map(plainLine).join("\n");
}

function plainLine(line: string): string {
  const bare = line.trim();
  if (/^(?:```|~~~)[\w+#]*$/.test(bare)) return "";
  return bare
    .replace(/^(?:\/\/+|\/\*+|#+|\*(?= |$)|>(?= )|\.\.\.(?= )|r?"""|''')/, "")
    .replace(/(?:^| )(?:"""|'''|\*\/)$/, "")
    .replace(STRING_OR_DECORATION, (_, string?: string) => string ?? "")
    .replaceAll("\u00a0", " ")
    .trim();
}

/** The match of a sticky pattern at a position, looking only a short way ahead. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = 0;
  return pattern.exec(text.slice(at, at + 300));
}
