/** From a type as it is written to the common terms. */

import type { RunnableLanguage } from "../../../languages/parts/runner.js";
import { closerAt, splitOutside } from "../../../syntax/brackets.js";
import type { Type } from "../../../values/type.js";
import { UNKNOWN } from "../../../values/type.js";
import { CONTAINERS, scalarNamed } from "./type-names.js";

const LONGEST = 300;
const MOST_TUPLE_ITEMS = 16;
const QUALIFIERS = /\b(?:const|final|readonly|struct|typename)\b|\b\w+(?:::|\.(?=\w))|@\w+|&/g;

/** `undefined` for a type that no plain value has, such as a tree's node or a function. */
export function readType(written: string, language: RunnableLanguage): Type | undefined {
  if (written.length > LONGEST) return undefined;
  const text = written.replace(QUALIFIERS, " ").replace(/\s+/g, " ").trim();
  const read = (part = ""): Type | undefined => readType(part, language);
  const choices = splitOutside(text, "|");
  if (choices.length > 1) return compound("union", choices.map(read));
  if (/^char ?\*$/.test(text)) return { kind: "text" };
  const suffixed = /^(.+)(?:\[ ?\]|\.\.\.)$/.exec(text);
  if (suffixed) return compound("list", [read(suffixed[1])]);
  if (language === "go") {
    const [, size, item] = /^(?:\[(\d*)\]|\.\.\.)(.+)/.exec(text) ?? [];
    const isFixed = size && Number(size) <= MOST_TUPLE_ITEMS;
    if (item) return compound(isFixed ? "tuple" : "list", Array(isFixed ? Number(size) : 1).fill(read(item)));
    const end = text.startsWith("map[") ? closerAt(text, 3) : -1;
    if (end > 0) return compound("map", [read(text.slice(4, end)), read(text.slice(end + 1))]);
  }
  if (/^[[(]/.test(text) && closerAt(text, 0) === text.length - 1) {
    const items = splitOutside(text.slice(1, -1), ",").map(read);
    return text.startsWith("(") && items.length === 1 ? items[0] : compound("tuple", items);
  }
  if (text.startsWith("{")) {
    const [, key, item] = /^\{ ?\[\w+: ?(\w+)\] ?:(.+?);? ?\}$/.exec(text) ?? [];
    return key ? compound("map", [read(key), read(item)]) : UNKNOWN;
  }
  const [, name = "", inner = ""] = /^(\w+) ?(?:[<[](.*)[>\]])?$/.exec(text) ?? [];
  const kind = CONTAINERS.find(([pattern]) => pattern.test(name))?.[1];
  if (!kind) return text === "?" ? UNKNOWN : scalarNamed(text, language);
  const parts = splitOutside(inner, ",");
  // The common terms have no tuple of any length.
  if (kind === "tuple" && (parts.length === 0 || parts.includes("..."))) return UNKNOWN;
  return compound(kind, (kind === "list" ? parts.slice(0, 1) : parts).map(read));
}

function compound(kind: (typeof CONTAINERS)[number][1], parts: (Type | undefined)[]): Type | undefined {
  const items = parts.filter((part) => part !== undefined);
  if (items.length < parts.length) return undefined;
  const [first = UNKNOWN, second = UNKNOWN] = items;
  if (kind === "map") return { kind, key: first, item: second };
  if (kind === "tuple") return { kind, items };
  if (kind !== "union") return { kind, item: first };
  const present = items.filter((item) => item.kind !== "nothing");
  const item: Type = present.length > 1 ? { kind, items: present } : (present[0] ?? UNKNOWN);
  return present.length < items.length ? { kind: "optional", item } : item;
}
