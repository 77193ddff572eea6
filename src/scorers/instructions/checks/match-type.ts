/** Whether a type as the code writes it is the type that a rule asks for. */

import type { Dialect } from "../../../languages/dialect.js";
import { splitOutside } from "../../../syntax/brackets.js";
import type { Program } from "./finding.js";
import { isKindOfData, type Relation, relationOf } from "./type-names.js";

export interface Type {
  /** With its package, as written. Arrays, tuples and the like have the names of type-names.ts. */
  name: string;
  parts: Type[];
}

const LONGEST_TYPE = 300;
const NOISE =
  /\b(?:const|final|static|volatile|typename|constexpr|readonly|signed)\b|\b(?:struct|class|enum) (?=\w)|@\w+|[&"']|\? extends/g;
const TRANSPARENT = /^(?:Final|ClassVar|Annotated|Promise|Readonly)$/;
const SMART_POINTER = /^(?:shared|unique)_ptr$/;

function lastName({ name }: Type): string {
  return name.split(/\.|::/).at(-1) ?? "";
}

export function parseType(written: string, dialect: Dialect): Type {
  const text = written
    .slice(0, LONGEST_TYPE)
    .replace(NOISE, "")
    .replace(/\s+/g, " ")
    .replace(/\b(long|short|unsigned) int\b/, "$1")
    .trim();
  const of = (name: string, ...parts: string[]): Type => ({
    name,
    parts: parts.map((part) => parseType(part, dialect)),
  });
  const choices = splitOutside(text, "|");
  if (choices.length > 1) return of("Union", ...choices);
  if (/^\(.*\)$/.test(text)) return of("tuple", ...splitOutside(text.slice(1, -1), ","));
  if (dialect === "go") {
    const [, length, element] = /^\[([^\]]*)\](.+)/.exec(text) ?? [];
    if (element) return of(length ? "array" : "slice", element);
    const [, key, value] = /^map\[([^\]]+)\](.+)/.exec(text) ?? [];
    if (key && value) return of("map", key, value);
    const [, keyword] = /^(?:<- ?)?(struct|interface|chan|func)\b./.exec(text) ?? [];
    if (keyword) return of(keyword);
  }
  if (/^char ?(?:\*|\[\])$/.test(text) && dialect === "cpp") return of(text.replace(" ", ""));
  if (text.endsWith("[]")) return of(dialect === "javascript" ? "Array" : "array", text.slice(0, -2));
  if (/^\*|\*$/.test(text)) return of("*", text.replace(/^\*|\*$/, ""));
  const [, name, inner] = /^([\w.:]+) ?[<[](.*)[>\]]$/.exec(text) ?? [];
  if (!name)
    return of(dialect === "javascript" && /^[{[]/.test(text) ? (text[0] === "{" ? "object" : "tuple") : text);
  const type = of(name, ...splitOutside(inner ?? "", ","));
  return TRANSPARENT.test(lastName(type)) ? (type.parts[0] ?? type) : type;
}

export function matchType(wanted: string, written: string, program: Program): Relation {
  return relate(parseType(wanted, program.dialect), parseType(written, program.dialect), program, new Set());
}

/** What Java declares as a List may well be the ArrayList that is asked for. */
export function isWider(declared: string, wanted: string, { dialect }: Program): boolean {
  const [wide = "", narrow = ""] = [declared, wanted].map((type) => lastName(parseType(type, dialect)));
  return (
    dialect === "java" &&
    wide !== narrow &&
    /^[A-Z]/.test(narrow) &&
    relationOf(wide, narrow, dialect) === "same"
  );
}

function relate(wanted: Type, actual: Type, program: Program, followed: Set<string>): Relation {
  const { dialect, outline } = program;
  const name = lastName(actual);
  const again = (type: Type): Relation => relate(wanted, type, program, followed);
  const direct = relationOf(wanted.name, name, dialect);
  if (direct !== "other") {
    if (wanted.parts.length === 0) return direct;
    if (actual.parts.length === 0) return "near";
    if (actual.parts.length !== wanted.parts.length) return "other";
    const parts = wanted.parts.map((part, at) =>
      relate(part, actual.parts[at] as Type, program, new Set(followed)),
    );
    return parts.includes("other") ? "other" : parts.includes("near") ? "near" : direct;
  }

  const [first] = actual.parts;
  const weakened = (relation: Relation): Relation => (relation === "same" ? "near" : relation);
  if (/^(?:Union|Optional|optional)$/.test(name) && first) {
    const given = actual.parts.filter((part) => !/^(?:None|null|undefined)$/.test(part.name)).map(again);
    const isAnnotation = dialect === "python" || dialect === "javascript";
    if (given.every((each) => each === "other")) return "other";
    return isAnnotation && given.every((each) => each === "same") ? "same" : "near";
  }
  if (name === "*" && first) return dialect === "go" ? again(first) : weakened(again(first));
  if (SMART_POINTER.test(name) && first)
    return weakened(
      relate(wanted.name === "*" ? (wanted.parts[0] as Type) : wanted, first, program, followed),
    );
  if (dialect === "go" && name === "tuple") {
    // An error beside the result is how Go fails.
    const results = actual.parts.filter((part) => part.name !== "error").map(again);
    return results.length === 1 ? (results[0] as Relation) : results.includes("same") ? "near" : "other";
  }

  const own = outline.typesNamed.get(name)?.[0];
  if (!own || followed.has(name)) {
    // What a library's type is made of, or what a type parameter stands for, is not in the tree.
    const isHidden = /^(?:[A-Z]|Any|any|unknown|object|Object|Self|Final)$/.test(name);
    const mayBeStruct =
      wanted.name === "struct" && !isKindOfData(name, dialect) && /[.:]|^[A-Z]/.test(actual.name);
    return isHidden || mayBeStruct ? "near" : "other";
  }
  followed.add(name);
  if (own.target !== undefined) {
    const relation = again(parseType(own.target, dialect));
    // Go's `type ID int` is a new type, though `type IDs []int` is still a slice.
    return dialect === "go" && !/^(?:map)?\[/.test(own.target) ? weakened(relation) : relation;
  }
  if (wanted.name === (own.kind === "class" ? "struct" : own.kind)) return "same";
  return own.bases.some((base) => again({ name: base, parts: [] }) !== "other") ? "near" : "other";
}
