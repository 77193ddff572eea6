/** Text within a line. It is never markup: each renderer escapes all of it. */

/** A part of a report that names no medium is shown in all, Markdown too. */
export type Medium = "terminal" | "page" | "markdown";

export interface Placed {
  only?: Medium;
}

/** What `condition && part` gives when the condition does not hold. */
export type Nothing = false | "" | null | undefined;

export type Tone = "good" | "bad" | "warn";

export interface Span extends Placed {
  text: string;
  /** A remark stands beside a figure, or under it where there is no room. */
  style?: "strong" | "soft" | "remark" | "name" | "code" | "chip";
  tone?: Tone;
  href?: string;
  /** What a page shows under the pointer. */
  hint?: string;
}

export type Text = string | Span | Nothing | Text[];

export function strong(text: string, tone?: Tone): Span {
  return { text, style: "strong", tone };
}

export function soft(text: string): Span {
  return { text, style: "soft" };
}

export function remark(text: string): Span {
  return { text, style: "remark" };
}

/** A name that the user gave, which every medium must show as it is spelt. */
export function named(text: string): Span {
  return { text, style: "name" };
}

export function quoted(text: string): Span {
  return { text, style: "code" };
}

/** A sentence that has its code in backticks. */
export function withCode(text: string): Text {
  const backtick = { text: "`", only: "terminal" } as const;
  return text
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, at) => (at % 2 === 0 ? part : [backtick, quoted(part), backtick]));
}

export function chip(text: string, tone?: Tone): Span {
  return { text, style: "chip", tone };
}

export function toned(text: string, tone: Tone): Span {
  return { text, tone };
}

/** Only a page makes it a link. `href` must be an address of Assize's own. */
export function link(text: string, href: string): Span {
  return { text, href };
}

export function joined(parts: Text[], separator: string): Text {
  return parts.filter(Boolean).map((part, at) => [at > 0 && separator, part]);
}

export function isShownIn(medium: Medium, { only }: Placed): boolean {
  return only === undefined || only === medium;
}

export function spansIn(medium: Medium, text: Text): Span[] {
  if (!text) return [];
  if (typeof text === "string") return [{ text }];
  if (Array.isArray(text)) return text.flatMap((part) => spansIn(medium, part));
  return text.text !== "" && isShownIn(medium, text) ? [text] : [];
}

export function plainText(spans: Span[]): string {
  return spans.map(({ text, style }) => (style === "remark" ? ` ${text}` : text)).join("");
}
