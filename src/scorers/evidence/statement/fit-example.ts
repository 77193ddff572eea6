/** Fits an example as it was written to the function's declaration. */

import type { Language } from "../../../languages/language.js";
import { type ValueRules, valueRules } from "../../../languages/parts/values.js";
import { plainName } from "../../../syntax/names.js";
import type { Type } from "../../../values/type.js";
import { NUMBER, UNKNOWN, withScalars } from "../../../values/type.js";
import type { Value } from "../../../values/value.js";
import { isKind } from "../../../values/value-parts.js";
import { allDefined, convert } from "./convert.js";
import type { Declaration } from "./declarations.js";
import type { Argument } from "./read-value.js";
import type { Result } from "./stated.js";

export function fitArguments(
  given: Argument[],
  declaration: Declaration,
  language: Language,
): Value[] | undefined {
  const { parameters, required, takesMore } = declaration;
  if (given.length < required || (given.length > parameters.length && !takesMore)) return undefined;
  const values = inOrder(given, declaration);
  return allDefined(values?.map((value, at) => fit(value, parameters[at]?.type ?? UNKNOWN, language)));
}

/** Names that are not the parameters' leave the order as it was written, unless some of them say otherwise. */
function inOrder(given: Argument[], { parameters }: Declaration): Value[] | undefined {
  const names = parameters.map(({ name }) => name);
  const places = given.map(({ name }, at) => {
    if (name === undefined) return at;
    return names.includes(name) ? names.indexOf(name) : names.map(plainName).indexOf(plainName(name));
  });
  if (places.includes(-1))
    return places.every((place, at) => place === at || place < 0)
      ? given.map(({ value }) => value)
      : undefined;
  return allDefined(given.map((_, at) => given[places.indexOf(at)]?.value));
}

export function fitResult(result: Result, type: Type, language: Language): Value | undefined {
  const { value, bare } = result;
  if (type.kind === "nothing" || (result.isTruth && type.kind !== "boolean")) return undefined;
  if (value === null && result.isBlank) return /optional|unknown/.test(type.kind) ? null : undefined;
  const { typesAreHints, nullIsEmptyList } = valueRules(language);
  if (value === null && typesAreHints) return null;
  if (value === null && nullIsEmptyList && type.kind === "list") return [];
  if (value !== undefined) {
    const fitted = fit(value, type, language);
    if (fitted !== undefined) return fitted;
    if (result.isBracketed && type.kind === "list") return fit([value], type, language);
  }
  const hasConstant = value === null || typeof value === "boolean";
  return bare !== undefined && holdsOnlyText(type) && !hasConstant ? fit(bare, type, language) : undefined;
}

export function holdsOnlyText(type: Type): boolean {
  if (type.kind === "list" || type.kind === "optional") return holdsOnlyText(type.item);
  return type.kind === "text" || type.kind === "character";
}

function fit(value: Value, type: Type, language: Language): Value | undefined {
  const { typesAreHints, containers } = valueRules(language);
  return convert(withOnly(containers, value), typesAreHints ? keepingIntegers(type) : type);
}

/** `1` is passed to a `float` as it is. */
function keepingIntegers(type: Type): Type {
  return withScalars(type, (scalar) => (scalar.kind === "float" ? NUMBER : scalar));
}

/** Where no type says otherwise, a container that the language does not have is a list. */
function withOnly(containers: ValueRules["containers"], value: Value): Value {
  const inner = (item: Value): Value => withOnly(containers, item);
  if (Array.isArray(value)) return value.map(inner);
  if (isKind(value, "tuple") || isKind(value, "set")) {
    const items = value.items.map(inner);
    return containers.includes(value.kind) ? { ...value, items } : items;
  }
  if (!isKind(value, "dict")) return value;
  return { kind: "dict", entries: value.entries.map(([key, item]) => [inner(key), inner(item)]) };
}
