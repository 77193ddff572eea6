/** Reads a type from its text: into the common terms, or with its own names. */
import { closerAt, splitOutside } from "../../syntax/brackets.js";
import { type Type, UNKNOWN, type WrittenType } from "../../values/type.js";
import type { ReadType } from "../parts/signatures.js";
import { CONTAINERS, type ContainerKind, integerNamed, SCALARS } from "./type-names.js";

/** A way to write a type. `read` gets the pattern's named groups. */
type TypeForm = [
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

interface Split {
  form: "union" | "array" | "parentheses" | "brackets" | "name";
  name?: string;
  parts: string[];
}

/** Knows the forms of most languages: `A | B`, `A[]`, `(A, B)`, `[A, B]`, `Name<A, B>` and `Name[A, B]`. */
function splitType(text: string): Split {
  const choices = splitOutside(text, "|");
  if (choices.length > 1) return { form: "union", parts: choices };
  const item = /^(?<item>.+)(?:\[ ?\]|\.\.\.)$/.exec(text)?.groups?.item;
  if (item) return { form: "array", parts: [item] };
  if (/^[[(]/.test(text) && closerAt(text, 0) === text.length - 1)
    return {
      form: text.startsWith("(") ? "parentheses" : "brackets",
      parts: splitOutside(text.slice(1, -1), ","),
    };
  const { name, inner = "" } = /^(?<name>[\w.:]+) ?(?:[<[](?<inner>.*)[>\]])?$/.exec(text)?.groups ?? {};
  return { form: "name", name, parts: splitOutside(inner, ",") };
}

export function typeReader(own: OwnTypes = {}): ReadType {
  const scalars = [...(own.scalars ?? []), ...SCALARS];
  const containers = [...(own.containers ?? []), ...CONTAINERS];
  const forms = own.forms ?? [];
  const read: ReadType = (written) => {
    if (written.length > LONGEST) return undefined;
    const plain = own.qualifiers ? written.replace(own.qualifiers, " ") : written;
    const text = plain.replace(QUALIFIERS, " ").replace(/\s+/g, " ").trim();
    const { form, name = "", parts } = splitType(text);
    if (form === "union") return container("union", parts.map(read));
    for (const [pattern, readForm] of forms) {
      const match = pattern.exec(text);
      if (match) return readForm(match.groups ?? {}, read);
    }
    if (form === "array") return container("list", parts.map(read));
    if (form === "parentheses" && parts.length === 1) return read(parts[0] as string);
    if (form !== "name") return container("tuple", parts.map(read));
    const kind = containers.find(([pattern]) => pattern.test(name))?.[1];
    if (!kind) return scalars.find(([pattern]) => pattern.test(text))?.[1] ?? integerNamed(text);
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

/** What a language has beyond the common forms, for a reader that keeps names. */
interface OwnWrittenTypes {
  /** Each gives a name, and then the parts. */
  forms?: [pattern: RegExp, split: (groups: Record<string, string>) => [string, ...string[]]][];
  /** Types that stand for their first part. */
  transparent?: RegExp;
}

const NOISE =
  /\b(?:const|final|static|volatile|typename|constexpr|readonly|signed)\b|\b(?:struct|class|enum) (?=\w)|@\w+|[&"']|\? extends/g;
const NAMES_OF_FORMS = {
  union: "Union",
  array: "array",
  parentheses: "tuple",
  brackets: "tuple",
  name: undefined,
};

export function writtenTypeReader({
  forms = [],
  transparent,
}: OwnWrittenTypes = {}): (written: string) => WrittenType {
  const read = (written: string): WrittenType => {
    const text = written
      .slice(0, LONGEST)
      .replace(NOISE, "")
      .replace(/\s+/g, " ")
      .replace(/\b(?<size>long|short|unsigned) int\b/, "$<size>")
      .trim();
    const make = (name: string, ...parts: string[]): WrittenType => ({ name, parts: parts.map(read) });
    const { form, name = text, parts } = splitType(text);
    for (const [pattern, split] of form === "union" ? [] : forms) {
      const match = pattern.exec(text);
      if (match) return make(...split(match.groups ?? {}));
    }
    if (form === "name" && /^\*|\*$/.test(text)) return make("*", text.replace(/^\*|\*$/, ""));
    const type = make(NAMES_OF_FORMS[form] ?? name, ...parts);
    return transparent?.test(name.split(".").at(-1) ?? "") ? (type.parts[0] ?? type) : type;
  };
  return read;
}
