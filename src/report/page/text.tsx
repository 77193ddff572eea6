/** Text on a page. It goes in as children and attributes, which Preact escapes. */
import type { JSX } from "preact";
import { type Nothing, type Span, spansIn, type Text } from "../text.js";

const TAGS = {
  strong: "b",
  remark: "small",
  code: "code",
  soft: "span",
  name: "span",
  chip: "span",
} as const;

export function PageText({ text }: { text: Text }): JSX.Element {
  return <>{spansIn("page", text).map(toElement)}</>;
}

function toElement({ text, style, tone, href, hint }: Span): JSX.Element | string {
  if (href !== undefined) return <a href={href}>{text}</a>;
  if (!tone && !hint && (!style || style === "name")) return text;
  const Tag = style ? TAGS[style] : "span";
  return (
    <Tag class={classes(Tag === "span" && style, tone)} title={hint}>
      {style === "remark" ? ` ${text}` : text}
    </Tag>
  );
}

export function classes(...names: (string | Nothing)[]): string | undefined {
  return names.filter(Boolean).join(" ") || undefined;
}
