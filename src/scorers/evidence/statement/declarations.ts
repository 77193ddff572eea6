/** The functions in code, which may be unfinished or broken, with their types in the common terms. */

import { readOnce } from "../../../base/recent.js";
import type { Language } from "../../../languages/language.js";
import type { ReadType, SignatureRules, WrittenSignature } from "../../../languages/parts/signatures.js";
import { readSignatures } from "../../../languages/read-signatures.js";
import { shapeOf } from "../../../syntax/shape.js";
import { UNKNOWN } from "../../../values/type.js";
import type { Signature } from "../specification.js";

export interface Declaration extends Signature {
  /** How few arguments a call may have. */
  required: number;
  takesMore: boolean;
  /** False if it takes, or gives, something that no plain value stands for, such as a tree's node. */
  takesValues: boolean;
  givesValue: boolean;
}

const MOST_CHARACTERS = 100_000;
const LONGEST_COMMENT = 2000;
/** Exercises put their function in a class of this name, which has no state. */
const HOLDER = "Solution";

/**
 * In the order of the code, without `main`, constructors and the methods of objects that have a state. Only the task's
 * own comments may give types.
 */
export function declarationsIn(code: string, language: Language, { isOfTask = false } = {}): Declaration[] {
  return isOfTask ? readDeclarations(code, language, true) : [...readOfSample(code, language)];
}

const readOfSample = readOnce((code, language: Language) => readDeclarations(code, language, false));

function readDeclarations(whole: string, language: Language, isOfTask: boolean): Declaration[] {
  const { syntax, signatures } = language;
  if (!syntax || !signatures) return [];
  const code = whole.slice(0, MOST_CHARACTERS);
  const readType = withAliases(signatures, shapeOf(code, syntax));
  return readSignatures(code, language).flatMap(({ name, owner, start, ...written }) => {
    if (name.toLowerCase() === "main" || (written.needsObject && owner !== HOLDER)) return [];
    const documented = isOfTask
      ? signatures.documentedTypes?.(code.slice(Math.max(0, start - LONGEST_COMMENT), start))
      : undefined;
    return {
      name,
      ...inCommonTerms(documented ? withTypes(written, documented) : written, { ...signatures, readType }),
    };
  });
}

function withAliases({ readType, aliases = [] }: SignatureRules, shape: string): ReadType {
  const matches = aliases.flatMap((pattern) => [...shape.matchAll(pattern)]);
  const types = new Map(matches.map(({ groups }) => [groups?.name, groups?.type]));
  return (written) => readType(written.replace(/\w+/g, (word) => types.get(word) ?? word));
}

function withTypes({ parameters, result }: WrittenSignature, types: Map<string, string>): WrittenSignature {
  return {
    parameters: parameters.map((each) => ({ ...each, type: each.type || (types.get(each.name) ?? "") })),
    result: result || (types.get("") ?? ""),
  };
}

function inCommonTerms(
  { parameters, result }: WrittenSignature,
  rules: SignatureRules,
): Omit<Declaration, "name"> {
  const single = parameters.filter(({ isRest }) => !isRest);
  const types = single.map(({ type }) => rules.readType(type));
  // A type in quotes is masked.
  const returns = rules.readType(result.replace(/"+/, ""));
  const required = parameters.filter(({ isOptional }) => !isOptional).length;
  return {
    parameters: single.map(({ name }, at) => ({ name, type: types[at] ?? UNKNOWN })),
    returns: returns ?? UNKNOWN,
    required: rules.arityIsLoose ? Math.min(required, 1) : required,
    takesMore: single.length < parameters.length,
    takesValues: !types.includes(undefined) && !single.some(({ type }) => rules.notPassed?.test(type)),
    givesValue: returns !== undefined,
  };
}
