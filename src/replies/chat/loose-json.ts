/** JSON as models write it. */
import { tryParseJson } from "../../base/text.js";
import { endOfString } from "../../values/parse-json.js";

/** Models write line breaks and regular expressions into strings unescaped, and leave trailing commas. */
export function parseLoosely(text: string): unknown {
  let mended = "";
  for (let at = 0; at < text.length; ) {
    const quote = text.indexOf('"', at);
    mended += text.slice(at, quote < 0 ? undefined : quote).replace(/,(\s*[}\]])/g, "$1");
    if (quote < 0) break;
    at = endOfString(text, quote);
    mended += text
      .slice(quote, at)
      .replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])|[\\\n\r\t]/g, (piece) =>
        piece.length > 1 ? piece : JSON.stringify(piece).slice(1, -1),
      );
  }
  return tryParseJson(mended);
}

/** A member of a JSON object, whatever the case and the separators in its key. */
export function memberOf(object: Record<string, unknown>, names: string[]): unknown {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  for (const name of names) {
    const key = Object.keys(object).find((candidate) => plain(candidate) === plain(name));
    if (key !== undefined) return object[key];
  }
  return undefined;
}
