/** From a type as it is written to the common terms. */
import { closerAt, splitOutside } from "../../syntax/brackets.js";
import { type Type, UNKNOWN } from "../../values/type.js";
import type { ReadType } from "../parts/signatures.js";
import { CONTAINERS, type ContainerKind, integerNamed, SCALARS } from "./type-names.js";

/** A way to write a type. `read` gets the pattern's named groups. */
export type TypeForm = [
  pattern: RegExp,
  read: (groups: Record<string, string>, readPart: ReadType) => Type | undefined,
];

/** What a language has beyond the common names and forms. Its own are tried first. */
export interface OwnTypes {
  scalars?: [RegExp, Type][];
  containers?: [RegExp, ContainerKind][];
  forms?: TypeForm[];
  /** Words that change nothing about a value, such as `mut`. */
  qualifiers?: RegExp;
}

const LONGEST = 300;
const QUALIFIERS = /\b(?:const|final|readonly|struct|typename)\b|\b\w+(?:::|\.(?=\w))|@\w+|&/g;
const ARRAY: TypeForm = [
  /^(?<item>.+)(?:\[ ?\]|\.\.\.)$/,
  ({ item = "" }, read) => container("list", [read(item)]),
];

/** The reader knows `A | B`, `A[]`, `(A, B)`, `[A, B]`, `Name<A, B>` and `Name[A, B]` by itself. */
export function typeReader(own: OwnTypes = {}): ReadType {
  const scalars = [...(own.scalars ?? []), ...SCALARS];
  const containers = [...(own.containers ?? []), ...CONTAINERS];
  const forms = [...(own.forms ?? []), ARRAY];
  const read: ReadType = (written) => {
    if (written.length > LONGEST) return undefined;
    const plain = own.qualifiers ? written.replace(own.qualifiers, " ") : written;
    const text = plain.replace(QUALIFIERS, " ").replace(/\s+/g, " ").trim();
    const choices = splitOutside(text, "|");
    if (choices.length > 1) return container("union", choices.map(read));
    for (const [pattern, readForm] of forms) {
      const match = pattern.exec(text);
      if (match) return readForm(match.groups ?? {}, read);
    }
    if (/^[[(]/.test(text) && closerAt(text, 0) === text.length - 1) {
      const items = splitOutside(text.slice(1, -1), ",").map(read);
      return text.startsWith("(") && items.length === 1 ? items[0] : container("tuple", items);
    }
    const { name = "", inner = "" } = /^(?<name>\w+) ?(?:[<[](?<inner>.*)[>\]])?$/.exec(text)?.groups ?? {};
    const kind = containers.find(([pattern]) => pattern.test(name))?.[1];
    if (!kind) return scalars.find(([pattern]) => pattern.test(text))?.[1] ?? integerNamed(text);
    const parts = splitOutside(inner, ",");
    // The common terms have no tuple of any length.
    if (kind === "tuple" && (parts.length === 0 || parts.includes("..."))) return UNKNOWN;
    return container(kind, (kind === "list" ? parts.slice(0, 1) : parts).map(read));
  };
  return read;
}

/** `undefined` if a part is. */
export function container(kind: ContainerKind, parts: (Type | undefined)[]): Type | undefined {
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
