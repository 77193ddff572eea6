/** Names of types that mean the same in most languages, and in the prose of statements. */
import { NUMBER, type Type, UNKNOWN } from "../../values/type.js";

export type ContainerKind = "list" | "set" | "map" | "tuple" | "optional" | "union";

export const SCALARS: [RegExp, Type][] = [
  [/^(?:str|AnyStr|[sS]tring|string_view|CharSequence)$/, { kind: "text" }],
  [/^(?:bool|[bB]oolean)$/, { kind: "boolean" }],
  [/^(?:char|Character|rune)$/, { kind: "character" }],
  [/^(?:void|None|NoneType|null|undefined)$/, { kind: "nothing" }],
  [/^(?:[nN]umber|Real)$/, NUMBER],
  [/^(?:BigInteger|bigint)$/, { kind: "integer" }],
  [/^(?:[dD]ouble|long double|float64)$/, { kind: "float", bits: 64 }],
  [/^(?:[fF]loat|float32)$/, { kind: "float", bits: 32 }],
  [/^(?:[aA]ny|[oO]bject|unknown|auto|interface ?\{ ?\}|Hashable|bytes|complex|[A-Z]|\?|)$/, UNKNOWN],
];

export const CONTAINERS: [RegExp, ContainerKind][] = [
  [/^(?:(?:Array|Linked)?List|list|[vV]ector|[dD]eque|(?:Readonly)?Array|array|span)$/, "list"],
  [/^(?:(?:Mutable)?Sequence|Iterable|Collection)$/, "list"],
  [/^(?:(?:Hash|Tree|LinkedHash|Frozen|Readonly)?Set|(?:frozen|unordered_)?set)$/, "set"],
  [/^(?:(?:Hash|Tree|LinkedHash)?Map|(?:unordered_)?map|[dD]ict|Mapping|Record)$/, "map"],
  [/^(?:[tT]uple|[pP]air|Triplet|Quartet)$/, "tuple"],
  [/^[oO]ptional$/, "optional"],
  [/^(?:Union|variant)$/, "union"],
];

/** An integer as C and its heirs name it, such as `unsigned long` or `int32_t`. */
export function integerNamed(name: string): Type | undefined {
  if (!/^(?:(?:unsigned|signed|long|short|byte|integer|char|size_t|u?int\d*(?:_t)?)(?: |$))+$/i.test(name))
    return undefined;
  let bits = /long|size_t/i.test(name) ? 64 : 32;
  if (/short/i.test(name)) bits = 16;
  if (/byte|char/i.test(name)) bits = 8;
  bits = Number(/\d+/.exec(name)?.[0] ?? bits);
  return { kind: "integer", bits, ...(/^u|size_t/.test(name) && { isUnsigned: true }) };
}
