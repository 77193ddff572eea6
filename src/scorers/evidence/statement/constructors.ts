/** The names and calls by which the languages write values. */

import { UNDEFINED } from "../../../values/undefined.js";
import type { Value } from "../../../values/value.js";
import { isKind, sequenceOf } from "../../../values/value-parts.js";

const CONSTANTS: [RegExp, Value][] = [
  [/^(?:Boolean\.)?true$/i, true],
  [/^(?:Boolean\.)?false$/i, false],
  [/^(?:None|none|null|NULL|nil|nullptr|nullopt|Optional\.empty)$/, null],
  [/^undefined$/, UNDEFINED],
  [/^(?:Infinity|(?:math\.)?inf)$/, Number.POSITIVE_INFINITY],
  [/^(?:NaN|(?:math\.)?nan)$/, Number.NaN],
];
const LIST_OF = /^(?:Arrays?\.asList|List\.of|Collections\.(?:singletonList|emptyList))$/;
const TUPLE_OF = /^(?:(?:Pair|Triplet|Quartet)\.(?:with|of)|make_(?:tuple|pair)|[pP]air|Map\.entry)$/;
const WRAPPER =
  /^(?:Optional\.of(?:Nullable)?|Optional|make_optional|optional|any|(?:Integer|Long|Double)\.valueOf|u?int\d+|float\d+)$/;
const LIST = /^(?:(?:Array|Linked)List|vector|list|deque)$/;

export function constantNamed(name: string): Value | undefined {
  return CONSTANTS.find(([pattern]) => pattern.test(name))?.[1];
}

/** `name(args)`, where the name has lost `new`, `std::` and its type arguments. */
export function constructed(name: string, args: Value[]): Value | undefined {
  const [first = []] = args;
  if (LIST_OF.test(name)) return args;
  if (TUPLE_OF.test(name)) return { kind: "tuple", items: args };
  if (name === "Set.of") return { kind: "set", items: args };
  if (name === "Map.ofEntries") return args;
  if (name === "Map.of" && args.length % 2 === 0)
    return {
      kind: "dict",
      entries: args.flatMap((key, at) => (at % 2 ? [] : [[key, args[at + 1] as Value]])),
    };
  if (args.length > 1) return undefined;
  if (name === "Optional.empty" || WRAPPER.test(name)) return args[0] ?? null;
  if (/^[sS]tring$/.test(name)) return args.length === 0 ? "" : typeof first === "string" ? first : undefined;
  if (name === "float" && /^-?inf/i.test(String(first))) return (String(first)[0] === "-" ? -1 : 1) / 0;
  const isMap = /^(?:(?:Hash|Tree|LinkedHash)?Map|(?:unordered_)?map|dict)$/.test(name);
  if (isMap && isKind(first, "dict")) return first;
  const isEmpty = isKind(first, "dict") && first.entries.length === 0;
  const items = isEmpty ? [] : isKind(first, "set") ? first.items : sequenceOf(first);
  if (!items) return undefined;
  if (isMap) return items.length === 0 ? { kind: "dict", entries: [] } : name === "Map" ? undefined : first;
  if (LIST.test(name)) return items;
  if (name === "tuple") return { kind: "tuple", items };
  return /^(?:(?:Hash|Tree)?Set|(?:frozen|unordered_)?set)$/.test(name) ? { kind: "set", items } : undefined;
}
