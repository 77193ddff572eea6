/** What the words for types and data structures mean in a language. */
import type { ContainerWord, ScalarWord } from "../../../languages/parts/checks.js";
import { byName } from "../../../languages/shared/checks.js";
import type { Program } from "./finding.js";

/** "near": some readers would count it, and some would not. */
export type Relation = "same" | "near" | "other";

/** The words by which rules speak of each kind of data. */
const CONTAINERS: Record<ContainerWord, string> = {
  list: "list arraylist vector slice sequence",
  array: "array",
  map: "map dict dictionary hashmap hashtable mapping",
  set: "set hashset",
  tuple: "tuple",
  pair: "pair",
  stack: "stack",
  queue: "queue",
  deque: "deque",
  heap: "heap heapq priorityqueue",
  collections: "collections",
  bitset: "bitset",
  struct: "struct structure",
  interface: "interface",
  channel: "channel chan",
  object: "object",
};
const SCALARS: Record<ScalarWord, string> = {
  string: "string str text",
  int: "int integer",
  float: "float double real decimal",
  number: "number numeric",
  bool: "bool boolean",
  char: "char character",
  void: "void none nothing",
};
const KIND_OF_WORD = byName({ ...CONTAINERS, ...SCALARS });

/** `java.util.List<String>` is List, and "hash maps" is hashmap. */
function bareName(word: string): string {
  const name = (word.replace(/<.*/s, "").split(/\.|::/).at(-1) ?? "").replace(/ /g, "");
  const singular = name.replace(/ies$/, "y").replace(/s$/, "");
  return !KIND_OF_WORD.has(name.toLowerCase()) && KIND_OF_WORD.has(singular.toLowerCase()) ? singular : name;
}

function typesMeantBy(word: string, { types: { kinds, exact = {} } }: Program): string | undefined {
  const name = bareName(word);
  const own = [word, name].find((each) => Object.hasOwn(exact, each));
  const kind = KIND_OF_WORD.get(name.toLowerCase());
  return own ? exact[own] : kind && kinds[kind];
}

export function isKindOfData(word: string, program: Program): boolean {
  return typesMeantBy(word, program) !== undefined;
}

/** A string or a number can be used without its type ever being named. */
export function isScalar(word: string): boolean {
  return (KIND_OF_WORD.get(bareName(word).toLowerCase()) ?? "") in SCALARS;
}

/** How the type called `name` stands to the word of a rule. */
export function relationOf(word: string, name: string, program: Program): Relation {
  const meant = typesMeantBy(word, program);
  const wanted = bareName(word);
  if (name.replaceAll(" ", "") === wanted) return "same";
  if (meant === undefined) {
    if (name.toLowerCase() === wanted.toLowerCase()) return "same";
    // A ReentrantLock is a Lock.
    return /^[A-Z]/.test(wanted) && name.endsWith(wanted) ? "near" : "other";
  }
  const fits = (list = ""): boolean =>
    list
      .split(" ")
      .some((each) => (each.startsWith("*") ? name.endsWith(each.slice(1)) : each && each === name));
  const [same, near] = meant.split("~");
  return fits(same) ? "same" : fits(near) ? "near" : "other";
}
