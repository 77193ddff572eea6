/** All the examples that a statement gives for a function. */

import { groupBy } from "../../../base/group-by.js";
import type { Language } from "../../../languages/language.js";
import { valueRules } from "../../../languages/parts/values.js";
import { plainName } from "../../../syntax/names.js";
import { exactLiteral } from "../../../values/show-value.js";
import { withScalars } from "../../../values/type.js";
import { withNull } from "../../../values/undefined.js";
import type { Value } from "../../../values/value.js";
import { isKind, isNumber, sequenceOf } from "../../../values/value-parts.js";
import type { CallExample } from "../specification.js";
import { asWanted } from "./bug-report.js";
import type { Declaration } from "./declarations.js";
import { fitArguments, fitResult, holdsOnlyText } from "./fit-example.js";
import { isSpellingOf } from "./names.js";
import type { Result, Stated } from "./stated.js";
import { statedCalls } from "./stated-calls.js";
import { arrowInputs, labelledInputs, sentenceInputs, tableInputs } from "./stated-inputs.js";

export interface Subject {
  declaration: Declaration;
  language: Language;
  /** The functions that the task itself defines, whose examples are not this one's. */
  helpers: string[];
  isTranslated?: boolean;
  /** The task is an exercise, whose examples can only be of the function that it asks for. */
  isExercise?: boolean;
  /** Of a bug report: the docstrings of the code that it shows. */
  documented?: string;
}

interface Fitted extends CallExample {
  at: number;
  result?: Result;
}

const MOST_EXAMPLES = 50;
const NEGLIGIBLE = 1e-6;

/** `text` is plain. `places` are where those stand whose results were read. */
export function callExamples(text: string, subject: Subject): { examples: CallExample[]; places: number[] } {
  const { declaration, helpers } = subject;
  const isOwn = (name: string): boolean => isSpellingOf(name, declaration.name) && !helpers.includes(name);
  const parameters = declaration.parameters.map(({ name }) => name);
  const read = (stated: Stated[]): Fitted[] => {
    const { documented } = subject;
    const wanted = documented === undefined ? stated : asWanted(stated, text, declaration.name, documented);
    return fitAll(tellsUndefined(text, subject) ? wanted : wanted.map(withoutUndefined), subject);
  };
  const stated = [
    ...statedCalls(text, (name) => name === "candidate" || isOwn(name)),
    ...labelledInputs(text),
    ...sentenceInputs(text).filter(({ args }) => givesAll(args, parameters)),
    ...tableInputs(text, parameters),
  ].sort((a, b) => a.at - b.at);
  let fitted = read(stated);
  if (!fitted.some(hasResult)) fitted = [...fitted, ...read(underAnotherName(text, subject))];
  if (!fitted.some(hasResult)) fitted = [...fitted, ...read(arrowInputs(text))];
  return {
    examples: distinct(inTheLightOfEachOther(fitted, text, declaration)).slice(0, MOST_EXAMPLES),
    places: fitted.filter(({ expected }) => expected !== undefined).map(({ at }) => at),
  };
}

/** Exercises that were translated from Python write `None`, and mean either. */
export function tellsUndefined(text: string, { language, isTranslated, isExercise }: Subject): boolean {
  const isPlain = !isExercise || /\b(?:undefined|null)\b/.test(text);
  return valueRules(language).hasUndefined === true && !isTranslated && isPlain && !/\bNone\b/.test(text);
}

function withoutUndefined({ args, result, ...rest }: Stated): Stated {
  return {
    ...rest,
    args: args.map((each) => ({ ...each, value: withNull(each.value) })),
    result: result?.value === undefined ? result : { ...result, value: withNull(result.value) },
  };
}

function hasResult({ expected, result }: Fitted): boolean {
  return expected !== undefined && !result?.isBlank;
}

/** "If k = 0, return 1" may be about anything but the one parameter `n`. */
function givesAll(args: Stated["args"], parameters: string[]): boolean {
  const known = parameters.map(plainName);
  return (
    args.length >= parameters.length &&
    args.every(({ name, value }) => !name || !isNumber(value) || known.includes(plainName(name)))
  );
}

/** A function was renamed and its examples were not: they all call one name that nothing defines. */
function underAnotherName(text: string, { helpers, declaration, isExercise }: Subject): Stated[] {
  if (declaration.isNamed && !isExercise) return [];
  const names = new Set<string>();
  const start = text.search(/\bexamples?\b|>>>|^assert /im);
  const stated = statedCalls(start < 0 ? "" : text.slice(start), (name, before) => {
    const isExample =
      /^(?:>>> ?|[-*] |assert )?$/.test(before) && !helpers.some((each) => isSpellingOf(name, each));
    if (isExample) names.add(name);
    return isExample;
  });
  return names.size === 1 ? stated : [];
}

function fitAll(stated: Stated[], { declaration, language }: Subject): Fitted[] {
  const { parameters, givesValue, isStated } = declaration;
  // Samples that chose too narrow a type for the result must not be spared the example that shows it.
  const returns = isStated
    ? declaration.returns
    : withScalars(declaration.returns, (scalar) =>
        scalar.kind === "integer" ? { kind: "integer" } : scalar,
      );
  const isText = parameters.every(({ type }) => holdsOnlyText(type));
  // With no type to go by, words are texts only if no example quotes anything and several agree.
  const isWordy =
    parameters.length === 1 &&
    parameters[0]?.type.kind === "unknown" &&
    stated.every(({ args }) => args.length === 0) &&
    stated.filter(
      ({ bareArgs, result }) => /^\w+$/.test(String(bareArgs?.[0]?.value)) && result?.value !== undefined,
    ).length > 2;
  return stated.flatMap(({ at, args: strict, bareArgs, result }) => {
    let args = bareArgs && strict.length === 0 ? undefined : fitArguments(strict, declaration, language);
    const tuple =
      strict.length === 1 && isKind(strict[0]?.value, "tuple") ? strict[0].value.items : undefined;
    if (tuple && parameters.length > 1)
      args ??= fitArguments(
        tuple.map((value) => ({ value })),
        declaration,
        language,
      );
    const expected = result && givesValue ? fitResult(result, returns, language) : undefined;
    const isSymbolic = bareArgs?.some(({ value }) => parameters.some(({ name }) => name === value));
    if (bareArgs && (isText || isWordy) && !isSymbolic && expected !== undefined && !result?.isBlank)
      args ??= fitArguments(bareArgs, declaration, language);
    if (!args || (args.length === 0 && expected === undefined)) return [];
    // An example has no way to say "as a set" or "nearly", so only a result that needs neither is kept.
    const isExact = result?.isUnordered ? returns.kind === "set" : (result?.tolerance ?? 0) <= NEGLIGIBLE;
    return [{ at, args, result, expected: isExact ? expected : undefined }];
  });
}

/** Where no type settles a result, the other examples may. */
function inTheLightOfEachOther(
  examples: Fitted[],
  text: string,
  { name, returns }: Declaration,
): CallExample[] {
  const shown = examples.filter(hasResult);
  const sequence = shown.find(({ expected }) => sequenceOf(expected))?.expected;
  const mayBeNothing = returns.kind === "optional" || /\b(?:None|null|nil|undefined)\b/.test(text);
  const hasRecurrence = new RegExp(`\\b${name.replaceAll("$", "\\$")}\\([a-z] ?[-+] ?\\d\\)`, "i").test(text);
  const settle = ({ expected, result }: Fitted): Value | undefined => {
    if (result?.isBlank) return mayBeNothing && shown.length > 0 ? expected : undefined;
    if (expected === undefined || returns.kind !== "unknown" || !sequence || sequenceOf(expected))
      return expected;
    if (result?.isBracketed && expected !== null)
      return Array.isArray(sequence) ? [expected] : { kind: "tuple", items: [expected] };
    // The terms of a sequence are defined under the name of the function that lists them.
    return hasRecurrence && isNumber(expected) ? undefined : expected;
  };
  return examples.map((example) => ({ args: example.args, expected: settle(example) }));
}

/** One example for each input. Results that contradict each other cancel. */
function distinct(examples: CallExample[]): CallExample[] {
  const byInput = groupBy(examples, ({ args }) => exactLiteral(args));
  return [...byInput.values()].map((same) => {
    const results = same.filter(({ expected }) => expected !== undefined);
    const isAgreed = new Set(results.map(({ expected }) => exactLiteral(expected as Value))).size === 1;
    return isAgreed ? (results[0] as CallExample) : { args: (same[0] as CallExample).args };
  });
}
