import { createHash } from "node:crypto";
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Assets, Block } from "../blocks.js";
import { plainText, spansIn } from "../text.js";
import { SCRIPT, STYLE } from "./assets.js";
import { Blocks } from "./blocks.js";

export function renderPage(blocks: Block[]): string {
  const title = blocks.flatMap((block) => (block.kind === "heading" && block.isTitle ? block.text : []));
  return htmlDocument(
    plainText(spansIn("page", title)),
    <main>
      <Blocks blocks={blocks} />
    </main>,
    blocks.find((block) => block.kind === "component")?.assets,
  );
}

/** A whole page. It loads nothing, and its policy lets only its own style and script run. */
export function htmlDocument(title: string, body: JSX.Element, assets?: Assets): string {
  const [style, script] = [STYLE + (assets?.style ?? ""), assets?.script ?? SCRIPT];
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hash(style)}; script-src ${hash(script)}${assets?.callsServer ? "; connect-src 'self'" : ""}">
${renderToString(<title>{title}</title>)}<style>${style}</style></head>
<body>${renderToString(body)}<script>${script}</script></body></html>
`;
}
