import { endOfString, nestingOf } from "../../values/parse-json.js";

const QUOTE = 0x22;

/** The text of a JSON value that has been parsed without error. It is taken apart only when asked. */
export class JsonSource {
  private parts: Map<string, JsonSource> | undefined;

  constructor(readonly text: string) {}

  /** A member of an object, or an item of a list. */
  at(key: string | number): JsonSource | undefined {
    this.parts ??= partsOf(this.text.trim());
    return this.parts.get(String(key));
  }
}

function partsOf(text: string): Map<string, JsonSource> {
  const parts = new Map<string, JsonSource>();
  if (text[0] !== "[" && text[0] !== "{") return parts;
  let key: string | undefined;
  let start = 1;
  let depth = 0;
  for (let at = 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    depth += nestingOf(code);
    if (code === QUOTE) at = endOfString(text, at) - 1;
    else if (depth < 0 || (depth === 0 && (text[at] === ":" || text[at] === ","))) {
      const piece = text.slice(start, at).trim();
      start = at + 1;
      // `parseJson` lets a number stand as a key when it is too large for a double.
      if (text[at] === ":") key = piece.startsWith('"') ? JSON.parse(piece) : piece;
      else if (piece) parts.set(key ?? String(parts.size), new JsonSource(piece));
    }
  }
  return parts;
}
