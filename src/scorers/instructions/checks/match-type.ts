/** Whether a type as the code writes it is the type that a rule asks for. */

import type { WrittenType } from "../../../values/type.js";
import { isNull } from "./evident-type.js";
import type { Program } from "./finding.js";
import { isKindOfData, type Relation, relationOf } from "./type-names.js";

function lastName({ name }: WrittenType): string {
  return name.split(/\.|::/).at(-1) ?? "";
}

export function matchType(wanted: string, written: string, program: Program): Relation {
  return relate(program.types.read(wanted), program.types.read(written), program, new Set());
}

export function isOrPointsTo(wanted: string, written: string, program: Program): boolean {
  const { read, smartPointers } = program.types;
  const type = read(written);
  const target = type.name === "*" || smartPointers?.test(lastName(type)) ? type.parts[0] : undefined;
  return relate(read(wanted), target ?? type, program, new Set()) === "same";
}

/** What is declared as a List may well be the ArrayList that is asked for. */
export function isWider(declared: string, wanted: string, program: Program): boolean {
  const { read, declaresGenerally } = program.types;
  if (!declaresGenerally) return false;
  const [wide, narrow] = [lastName(read(declared)), lastName(read(wanted))];
  return wide !== narrow && /^[A-Z]/.test(narrow) && relationOf(wide, narrow, program) === "same";
}

function relate(wanted: WrittenType, actual: WrittenType, program: Program, followed: Set<string>): Relation {
  const { types, outline } = program;
  const name = lastName(actual);
  const again = (type: WrittenType): Relation => relate(wanted, type, program, followed);
  const direct = relationOf(wanted.name, name, program);
  if (direct !== "other") {
    if (wanted.parts.length === 0) return direct;
    if (actual.parts.length === 0) return "near";
    if (actual.parts.length !== wanted.parts.length) return "other";
    const parts = wanted.parts.map((part, at) =>
      relate(part, actual.parts[at] as WrittenType, program, new Set(followed)),
    );
    return parts.includes("other") ? "other" : parts.includes("near") ? "near" : direct;
  }

  const [first] = actual.parts;
  const weakened = (relation: Relation): Relation => (relation === "same" ? "near" : relation);
  if (/^(?:Union|Optional|optional)$/.test(name) && first) {
    const given = actual.parts.filter((part) => !isNull(part.name)).map(again);
    if (given.every((each) => each === "other")) return "other";
    return types.isDynamic && given.every((each) => each === "same") ? "same" : "near";
  }
  if (name === "*" && first) return types.pointersAreTransparent ? again(first) : weakened(again(first));
  if (types.smartPointers?.test(name) && first)
    return weakened(
      relate(wanted.name === "*" ? (wanted.parts[0] as WrittenType) : wanted, first, program, followed),
    );
  if (types.failure && name === "tuple") {
    const results = actual.parts.filter((part) => part.name !== types.failure?.error).map(again);
    return results.length === 1 ? (results[0] as Relation) : results.includes("same") ? "near" : "other";
  }

  const own = outline.typesNamed.get(name)?.[0];
  if (!own || followed.has(name)) {
    // What a library's type is made of, or what a type parameter stands for, is not in the tree.
    const isHidden = /^(?:[A-Z]|Any|any|unknown|object|Object|Self|Final)$/.test(name);
    const mayBeStruct =
      wanted.name === "struct" && !isKindOfData(name, program) && /[.:]|^[A-Z]/.test(actual.name);
    return isHidden || mayBeStruct ? "near" : "other";
  }
  followed.add(name);
  if (own.target !== undefined) {
    const relation = again(types.read(own.target));
    return types.makesNewType?.(own.target) ? weakened(relation) : relation;
  }
  if (wanted.name === (own.kind === "class" ? "struct" : own.kind)) return "same";
  return own.bases.some((base) => again({ name: base, parts: [] }) !== "other") ? "near" : "other";
}
