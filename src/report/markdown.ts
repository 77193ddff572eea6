/** Blocks as GitHub's Markdown, in which users' text makes no markup, link, image or mention. */
import { printable } from "../base/printable.js";
import { shorten } from "../base/text.js";
import { type Block, itemsWithin, shownIn } from "./blocks.js";
import { layOut, type Table } from "./table.js";
import { plainText, type Span, spansIn, type Text } from "./text.js";

const MOST_ITEMS = 10;
const LONGEST = { name: 80, code: 300, prose: 400 };
const ZERO_WIDTH_SPACE = "\u200b";
/** GitHub finds mentions, references, addresses and emoji after it has read the escapes, so these must be split. */
const LINK_START = /[@#]|:(?=\S)|\bwww(?=\.)|\bGH(?=-\d)/gi;
/** What would make a list or a rule of a line that starts with it. */
const BLOCK_START = /^(?<number>\d*)(?<mark>(?<!\d)[-+=]|(?<=\d)[.)](?= |$))/;

export function renderMarkdown(blocks: Block[]): string {
  return `${paragraphs(blocks).join("\n\n")}\n`;
}

function paragraphs(blocks: Block[]): string[] {
  const all = shownIn("markdown", blocks).flatMap((block): string[] => {
    switch (block.kind) {
      case "heading":
        return [`${block.isTitle ? "##" : "####"} ${line(block.text)}`];
      case "sentence":
        return [line(block.text)];
      case "list": {
        const items = itemsWithin(MOST_ITEMS, block).map((item) => `- ${line(item)}`);
        return [line(block.title), items.join("\n")];
      }
      case "table":
        return [block.title ? `#### ${line(block.title)}` : "", grid(block), line(block.note)];
      case "code":
      case "passage": {
        const fence = backticksAround(block.text).padEnd(3, "`");
        return [`${fence}\n${printable(block.text)}\n${fence}`];
      }
      case "section":
        return [block.title ? `### ${line(block.title)}` : "", ...paragraphs(block.blocks)];
      case "fold":
        return [
          `<details${block.isOpen ? " open" : ""}><summary>${withinHtml(block.title)}</summary>`,
          ...paragraphs(block.blocks),
          "</details>",
        ];
      case "group":
        return paragraphs(block.blocks);
      default:
        return [];
    }
  });
  return all.filter(Boolean);
}

function grid(table: Table): string {
  const { columns, rows } = layOut("markdown", table);
  return [
    columns.map(({ head }) => cell(head)),
    columns.map(({ holds }) => (holds === "figures" ? "--:" : ":--")),
    ...rows.map(({ cells }) => cells.map(({ spans }) => cell(spans))),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

/** A bar ends a cell even inside code, and renderers disagree on a backslash before an escaped one. */
function cell(spans: Span[]): string {
  const escapeBars = (code: string): string =>
    code.replaceAll("\\|", `\\${ZERO_WIDTH_SPACE}|`).replaceAll("|", "\\|");
  return inline(spans, escapeBars);
}

function line(text: Text): string {
  return inline(spansIn("markdown", text), (code) => code).replace(BLOCK_START, "$<number>\\$<mark>");
}

function inline(spans: Span[], escapeCode: (code: string) => string): string {
  // Plain neighbours are escaped together, since a link could start in one and end in the next.
  let [written, waiting] = ["", [] as Span[]];
  const flush = (): string => prose(plainText(waiting.splice(0)));
  for (const span of spans) {
    const { text, style } = span;
    if (style === "name" || style === "code") written += flush() + escapeCode(codeSpan(text, LONGEST[style]));
    else if (style === "strong") written += `${flush()}**${prose(text).trim()}**`;
    else waiting.push(span);
  }
  return (written + flush()).trim();
}

function oneLine(text: string, length: number): string {
  return printable(shorten(text, length).replace(/\s+/g, " "));
}

function withoutLinks(text: string): string {
  return oneLine(text, LONGEST.prose).replace(LINK_START, `$&${ZERO_WIDTH_SPACE}`);
}

function prose(text: string): string {
  return withoutLinks(text).replace(/[\\`*_[\]<>|~&$#]/g, "\\$&");
}

/** Backslashes mean nothing inside a tag. */
function withinHtml(text: Text): string {
  return withoutLinks(plainText(spansIn("markdown", text)))
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

function codeSpan(text: string, length: number): string {
  const code = oneLine(text, length).trim();
  const marker = backticksAround(code);
  return code && (marker.length === 1 ? `${marker}${code}${marker}` : `${marker} ${code} ${marker}`);
}

/** One more than the longest run in `text`. */
function backticksAround(text: string): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, { length }) => Math.max(most, length), 0) + 1);
}
