/** Keeps the names of a sample and of its tests apart, although they are compiled as one file. */
import { type Declaration, renamed, without, withPiecesApart, wordsIn } from "../../shared/names.js";
import { blank, codeOnly, topLevel } from "../../shared/outline.js";

type CppDeclaration = Declaration & { kind: "function" | "type" | "variable"; signature?: string };

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const MACRO = /^[ \t]*#[ \t]*(?:define|undef)[ \t]+(\w+)/gm;
const DEFINITION =
  /\b(?!(?:if|for|while|switch|catch|constexpr)\b)(\w+|operator\s*[^\w\s(]{1,3})\s*\(\s*\)[\w\s:<>&*,-]*\{\s*\}/g;
const TYPE = /\b(?:struct|class|enum(?:\s+class)?)\s+(\w+)[^;{}()<]{0,200}\{\s*\}\s*;/g;
const VARIABLE = /(?<=[\w>]\s{1,9}|[*&,]\s{0,9})\b[A-Za-z_]\w*(?=\s*[=;[,])/g;
const NO_VARIABLES =
  /\b(?:extern|return|delete|throw|using\s+namespace|struct|class|enum)\b[^;{]*|(?<==)[^;{]+/g;
/** What tests lean on, and a sample could define for itself. */
const RELIED_ON =
  `abs fabs fabsf labs llabs round floor ceil sqrt pow isnan strcmp strncmp memcmp strlen equal
  is_permutation sort to_string abort terminate`.split(/\s+/);

export function withoutDirectives(code: string): string {
  return code.replace(DIRECTIVE, blank);
}

export function definitionsIn(code: string): RegExpExecArray[] {
  return [...topLevel(code).matchAll(DEFINITION)];
}

export function macrosOf(source: string): string[] {
  return [...new Set([...codeOnly(source, "cpp").matchAll(MACRO)].map((match) => match[1] as string))];
}

/** What is defined at the top level. Names in capitals before a body are macros, such as TEST. */
export function declarationsOf(source: string): CppDeclaration[] {
  const code = withoutDirectives(codeOnly(source, "cpp"));
  const place = (match: RegExpExecArray): Declaration => ({
    name: match[1] ?? match[0],
    start: match.index,
    end: match.index + match[0].length,
  });
  const functions = definitionsIn(code)
    .filter((match) => /^(?![A-Z_]{2,}$)\w+$/.test(match[1] as string) && code[match.index - 1] !== ":")
    .map((match): CppDeclaration => {
      const parameters = code.substr(match.index, match[0].indexOf(")")).replace(/^[^(]*\(/, "");
      const signature = parameters.replace(/(?<=[\w>]\s|[*&]\s?)\w+(?=\s*(?:,|$))|\s|^void$/g, "");
      return { ...place(match), kind: "function", signature };
    });
  const outline = topLevel(code);
  let flat = outline;
  for (let depth = 0; depth < 4; depth++)
    flat = flat.replace(/<[^<>;{}]*>(?=[^>]*>)|(?<=<)[^<>;{}]*(?=>)/g, blank);
  return [
    ...functions,
    ...[...outline.matchAll(TYPE)].map((match): CppDeclaration => ({ ...place(match), kind: "type" })),
    ...[...flat.replace(NO_VARIABLES, blank).matchAll(VARIABLE)].map(
      (match): CppDeclaration => ({ ...place(match), kind: "variable" }),
    ),
  ];
}

function referencesIn(source: string): string {
  return codeOnly(source, "cpp").replace(/^[ \t]*#[ \t]*include.*|(?:\.|->|\w::)\s*\w+/gm, (text) =>
    /^\w/.test(text) ? text[0] + blank(text.slice(1)) : blank(text),
  );
}

export function piecesApart(tests: string): string {
  return withPiecesApart(tests, referencesIn(tests), declarationsOf(tests));
}

export interface Pair {
  sample: string;
  tests: string;
  /** The sample's macros that end where the sample does. */
  ownMacros: string[];
}

/**
 * The ways to put the two together, best first. In the first they share only what the sample alone declares. The tests
 * may also need its macros, or mean the same type as it does, such as a list's node.
 */
export function keptApart(code: string, tests: string, entryPoint?: string): Pair[] {
  const ofSample = declarationsOf(code).filter(({ name }) => name !== "main");
  const declared = new Set(ofSample.map(({ name }) => name));
  const ofTests = declarationsOf(tests);
  const clashes = ofTests.filter(({ name }) => declared.has(name) && name !== entryPoint);
  const used = wordsIn(codeOnly(tests, "cpp"));
  const isOurs = (name: string): boolean =>
    name !== entryPoint && (RELIED_ON.includes(name) || ofTests.some((each) => each.name === name));
  // Tests that use nothing else of the sample are about its `strlen`, or hold a copy of it.
  const isTested = entryPoint !== undefined || [...declared].some((name) => used.has(name) && !isOurs(name));
  const types = ofSample.filter(({ kind }) => kind === "type").map(({ name }) => name);
  const isForOwnType = ({ signature = "" }: CppDeclaration): boolean =>
    types.some((type) => signature.includes(type));
  const hiding = ofSample
    .filter(
      (each) =>
        isTested &&
        RELIED_ON.includes(each.name) &&
        each.name !== entryPoint &&
        used.has(each.name) &&
        !isForOwnType(each),
    )
    .map(({ name }) => name);
  const ofHarness = [...wordsIn(codeOnly(code, "cpp"))].filter((name) => /^assize/i.test(name));
  const sample = renamed(code, referencesIn(code), [...hiding, ...ofHarness], "_of_sample");

  const macros = macrosOf(sample).filter((name) => name !== entryPoint && name !== "main");
  const wanted = macros.filter((name) => used.has(name) && !isOurs(name) && !macrosOf(tests).includes(name));
  const shared = clashes.filter(
    ({ kind, start, end }) => kind === "type" && !/\b(?:assert|abort|exit)\b/.test(tests.slice(start, end)),
  );
  const pair = (dropped: CppDeclaration[], kept: string[]): Pair => {
    const names = isTested ? clashes.filter((each) => !dropped.includes(each)).map(({ name }) => name) : [];
    const rest = without(tests, dropped);
    return {
      sample,
      tests: renamed(rest, referencesIn(rest), names, "_of_tests"),
      ownMacros: macros.filter((name) => !kept.includes(name)),
    };
  };
  return wanted.length + shared.length > 0 ? [pair([], []), pair(shared, wanted)] : [pair([], [])];
}
