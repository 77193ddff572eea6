import { createHash } from "node:crypto";
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { SCRIPT, STYLE } from "./page-assets.js";

/** What a page adds. Unless it is offline, its script may talk to its own server. */
interface Live {
  style: string;
  script: string;
  isOffline?: boolean;
}

/** A whole page. It loads nothing, and its policy lets only its own style and script run. */
export function htmlDocument(title: string, body: JSX.Element, live?: Live): string {
  const [style, script] = [STYLE + (live?.style ?? ""), live?.script ?? SCRIPT];
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hash(style)}; script-src ${hash(script)}${live && !live.isOffline ? "; connect-src 'self'" : ""}">
${renderToString(<title>{title}</title>)}<style>${style}</style></head>
<body>${renderToString(body)}<script>${script}</script></body></html>
`;
}
