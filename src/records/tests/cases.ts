/** A list of tests, however each is written, as one suite. */

import { RowProblem } from "../../base/errors.js";
import { lazy } from "../../base/lazy.js";
import type { WrittenParameter } from "../../languages/parts/signatures.js";
import { parseArguments, parseLiteral } from "../../values/literal.js";
import { exactLiteral } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";
import { isKind, isNumber, sequenceOf } from "../../values/value-parts.js";
import type { Fields } from "../sample.js";
import { firstMember, firstName, type Members, membersOf, unwrapped, within, wrongShape } from "./members.js";
import { findParameters } from "./parameters.js";
import type { Call, CodeSuite, InputSuite, Suite } from "./test-plan.js";

/** What is known of the function under test. */
export interface Subject {
  entryPoint?: string;
  readonly parameters?: WrittenParameter[];
}

const ARGUMENTS = ["args", "arguments", "params", "parameters", "kwargs"];
const ARGUMENT_LITERALS = ["args_literal", "arguments_literal", "input_literal"];
/** Either arguments or standard input. */
const INPUTS = ["input", "inputs", "in"];
const RETURNED = ["returns", "return", "result", "expected_result"];
const RESULT_LITERALS = ["expected_literal", "output_literal"];
const PRINTED = ["stdout", "expected_stdout"];
/** Either a result or standard output. */
const OUTPUTS = ["expected", "expected_output", "output", "outputs", "out", "expect", "want", "answer"];
const CODE = ["code", "test", "assertion"];
/** Every name that a test's input, or its result, can have. */
export const INPUT_NAMES = [...ARGUMENTS, ...ARGUMENT_LITERALS, ...INPUTS, "stdin"];
export const RESULT_NAMES = [...RETURNED, ...RESULT_LITERALS, ...PRINTED, ...OUTPUTS];

const SHAPES =
  'test code, a list of arguments, {"args": […], "expected": …} or {"stdin": "…", "stdout": "…"}';
const FORM_NAMES = { code: "test code", calls: "a call", stdin: "standard input" };

export function readCases(name: string, items: Value[], subject: Subject): Suite {
  const each = <T, R>(list: T[], read: (item: T) => R): R[] =>
    list.map((item, at) => within(`test ${at + 1}`, () => read(item)));
  const cases = each(items, asCase);
  const forms = each(cases, formOf);
  const first = forms.findIndex(Boolean);
  const form = forms[first] ?? (readsInput(subject) ? "stdin" : "calls");
  const other = forms.findIndex((own) => (own ? own !== form : form === "code"));
  if (other >= 0) {
    throw new RowProblem(
      `test ${first + 1} is ${FORM_NAMES[form]}, but test ${other + 1} is not. Write all of a task's tests in one form.`,
    );
  }
  if (form === "code") return { name, form, ...joinedCode(each(cases, codeOf)) };
  if (form === "stdin") return { name, form, cases: each(cases, inputCaseOf) };
  // With one parameter, `"input": [1, 2, 3]` can only be that parameter's value.
  const takesWholeInput =
    subject.parameters?.length === 1 &&
    cases.some((one) => sequenceOf(firstMember(one, INPUTS))?.length !== 1);
  const fromJson = !cases.some((one) => [...one.values()].some(holdsTuple));
  return { name, form, cases: each(cases, (one) => callOf(one, subject, takesWholeInput, fromJson)) };
}

function asCase(item: Value): Members {
  const value = unwrapped(item);
  if (typeof value === "string") return new Map([["code", value]]);
  const members = sequenceOf(value) ? new Map([["args", value]]) : membersOf(value);
  if (!members) throw wrongShape(value, SHAPES);
  return members;
}

/** `undefined` for a pair of texts, which could be a call or standard input. */
function formOf(test: Members): Suite["form"] | undefined {
  if (test.get("testtype") === "functional" || firstName(test, [...ARGUMENTS, ...ARGUMENT_LITERALS]))
    return "calls";
  if (test.get("testtype") === "stdin" || firstName(test, ["stdin", ...PRINTED])) return "stdin";
  if (firstName(test, CODE) && !firstName(test, INPUTS)) return "code";
  if (!INPUTS.some((name) => test.has(name))) throw wrongShape({ kind: "dict", entries: [...test] }, SHAPES);
  const isTextPair =
    typeof firstMember(test, INPUTS) === "string" &&
    typeof (firstMember(test, OUTPUTS) ?? "") === "string" &&
    !firstName(test, [...RETURNED, ...RESULT_LITERALS]);
  return isTextPair ? undefined : "calls";
}

function readsInput({ entryPoint, parameters }: Subject): boolean {
  return entryPoint === undefined || entryPoint === "main" || parameters?.length === 0;
}

function codeOf(test: Members): string {
  const code = firstMember(test, CODE) ?? null;
  if (typeof code !== "string") throw wrongShape(code, "test code");
  return code;
}

/** As test code, a placeholder such as `None` would pass every sample, and the name of a file would fail them all. */
function joinedCode(pieces: string[]): Pick<CodeSuite, "code" | "pieceLines"> {
  const words = pieces.map((piece) => piece.trim()).filter(Boolean);
  if (words.length > 0 && words.every((word) => /^[\w./\\#-]{1,300}$/.test(word)))
    throw new RowProblem(
      `"${words[0]}" is not test code, but a word or the name of a file. Put the tests themselves here.`,
    );
  const code = pieces.join("\n");
  return pieces.length > 1 ? { code, pieceLines: pieces.map((piece) => piece.split("\n").length) } : { code };
}

function inputCaseOf(test: Members): InputSuite["cases"][number] {
  const input = streamText(firstMember(test, ["stdin", ...INPUTS]) ?? "");
  const output = firstMember(test, [...PRINTED, ...OUTPUTS, ...RETURNED]);
  return output === undefined ? { input } : { input, output: streamText(output) };
}

/** A list is the stream's lines. */
function streamText(value: Value): string {
  const line = (item: Value): string => {
    if (typeof item === "string") return item;
    if (isNumber(item)) return exactLiteral(item);
    throw wrongShape(value, "text, or a list of lines");
  };
  return Array.isArray(value) ? value.map((item) => `${line(item)}\n`).join("") : line(value);
}

function callOf(test: Members, subject: Subject, takesWholeInput: boolean, fromJson: boolean): Call {
  const input = firstMember(test, INPUTS);
  // One text cannot be the arguments of a function that needs several, so it spells them out.
  const needed = subject.parameters?.filter(({ isOptional }) => !isOptional).length ?? 0;
  const isSpelledOut = typeof input === "string" && (test.get("testtype") === "functional" || needed > 1);
  const args = isSpelledOut ? argumentsInLines(input) : argumentsOf(test, subject, takesWholeInput);

  const literal = firstName(test, RESULT_LITERALS);
  if (literal) return { args, expected: literalIn(test, literal, parseLiteral) };
  const names = [...OUTPUTS, ...RETURNED];
  const name = firstName(test, names) ?? names.find((one) => test.has(one));
  if (name === undefined) return { args };
  const given = test.get(name) as Value;
  const expected = isSpelledOut && typeof given === "string" ? literalIn(test, name, parseLiteral) : given;
  return { args, expected, fromJson: fromJson && !holdsTuple(expected) };
}

function argumentsInLines(input: string): Value[] {
  return input
    .split("\n")
    .flatMap((line, at) => within(`line ${at + 1} of the input`, () => parseArguments(line)));
}

function argumentsOf(test: Members, { parameters }: Subject, takesWholeInput: boolean): Value[] {
  const literal = firstName(test, ARGUMENT_LITERALS);
  if (literal) return literalIn(test, literal, parseArguments);
  const name = firstName(test, ARGUMENTS);
  const given = firstMember(test, [...ARGUMENTS, ...INPUTS]) ?? null;
  const keywords = name === "kwargs" ? undefined : test.get("kwargs");
  if (isKind(keywords, "dict") && keywords.entries.length > 0)
    throw new RowProblem('arguments are passed by position. Move those in "kwargs" to "args".');
  if (isKind(given, "dict")) {
    const ordered = parameters && inOrderOf(parameters, given.entries);
    if (ordered) return ordered;
    return name && parameters?.length !== 1 ? given.entries.map(([, item]) => item) : [given];
  }
  return (name || !takesWholeInput ? sequenceOf(given) : undefined) ?? [given];
}

/** The values of arguments that are given by name, if those are the names of the first parameters. */
function inOrderOf(parameters: WrittenParameter[], entries: [Value, Value][]): Value[] | undefined {
  if (entries.length === 0 || entries.length > parameters.length) return undefined;
  const found = parameters.slice(0, entries.length).map(({ name }) => entries.find(([key]) => key === name));
  const isWhole = !found.includes(undefined) && new Set(found).size === entries.length;
  return isWhole ? found.map((entry) => entry?.[1] ?? null) : undefined;
}

function literalIn<T>(test: Members, name: string, parse: (text: string) => T): T {
  const text = test.get(name) ?? null;
  return within(`"${name}"`, () => {
    if (typeof text !== "string") throw wrongShape(text, 'text, such as "(1, 2)"');
    return parse(text);
  });
}

/** Whoever can write a tuple means a list when they write one. */
function holdsTuple(value: Value): boolean {
  if (Array.isArray(value)) return value.some(holdsTuple);
  return (
    isKind(value, "tuple") || (isKind(value, "dict") && value.entries.some(([, item]) => holdsTuple(item)))
  );
}

export function subjectOf(fields: Fields, entryPoint: string | undefined): Subject {
  const parameters = lazy(() => findParameters(fields, entryPoint));
  return {
    entryPoint,
    // Test code never asks for them.
    get parameters() {
      return parameters();
    },
  };
}
