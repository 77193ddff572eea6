/** Keeps the names of a sample and of its tests apart, although they are compiled as one file. */

import { outlineOf } from "../../../syntax/brackets.js";
import { patternOfName } from "../../../syntax/names.js";
import { blank, replaceWhere, shapeOf } from "../../../syntax/shape.js";
import type { Statement } from "../../../syntax/statements/statements.js";
import { findStatements, withoutComments } from "../../../syntax/statements/statements.js";
import {
  type Declaration,
  EVERY_STATEMENT,
  renamed,
  without,
  withPiecesApart,
  wordsIn,
} from "../../shared/names.js";
import { syntax } from "../syntax.js";

type CppDeclaration = Declaration & { kind: "function" | "type" | "variable"; signature?: string };

const DIRECTIVE = /^[ \t]*#(?:.*\\\n)*.*/gm;
const MACRO = /^[ \t]*#[ \t]*(?:define|undef)[ \t]+(\w+)/gm;
/** It declares what is defined elsewhere, or specialises it. */
const ONLY_ANNOUNCES = /^(?:extern\b|template\s*<\s*>)|\b(?:struct|class|enum)\s+\w+\s*;$/;
/** What tests lean on, and a sample could define for itself. */
const RELIED_ON =
  `abs fabs fabsf labs llabs round floor ceil sqrt pow isnan strcmp strncmp memcmp strlen equal
  is_permutation sort to_string abort terminate`.split(/\s+/);

export function withoutDirectives(shape: string): string {
  return shape.replace(DIRECTIVE, blank);
}

/** The top-level statements, without directives and comments. */
export function statementsIn(source: string): Statement[] {
  const code = replaceWhere(source, shapeOf(source, syntax), DIRECTIVE, blank);
  return findStatements(code, syntax, EVERY_STATEMENT).map((each) => ({ ...each, ...withoutComments(each) }));
}

/** With operators, methods outside their class, and macros that have a body. */
export function functionsIn(source: string): Statement[] {
  return statementsIn(source).filter(({ kind }) => kind === "function");
}

export function macrosOf(source: string): string[] {
  return [...new Set([...shapeOf(source, syntax).matchAll(MACRO)].map((match) => match[1] as string))];
}

/** What is defined at the top level. A function's or a variable's `start` is that of its name. */
export function declarationsOf(source: string): CppDeclaration[] {
  return statementsIn(source).flatMap(({ kind, names, signature = "", isNamespace, shape, start }) => {
    const outline = outlineOf(shape);
    const end = start + (kind === "function" ? outline.lastIndexOf("}") + 1 : shape.length);
    return names.flatMap((name, at): CppDeclaration[] => {
      if (kind === "function") {
        // Names in capitals before a body are macros, such as TEST.
        if (/^[A-Z_]{2,}$/.test(name) || end === start) return [];
        const parameters = signature.replace(/^[^(]*\((?:void(?=\)))?|\)$/g, "");
        return [
          {
            kind,
            name,
            start: start + outline.search(patternOfName(name, "\\s*\\(")),
            end,
            signature: parameters,
          },
        ];
      }
      if (isNamespace || ONLY_ANNOUNCES.test(outline)) return [];
      if (kind === "type" && at === 0 && outline.includes("{")) return [{ kind, name, start, end }];
      const place = outline.search(patternOfName(name, "(?=\\s*[=;[,])"));
      return place < 0 ? [] : [{ kind: "variable", name, start: start + place, end }];
    });
  });
}

function referencesIn(source: string): string {
  return shapeOf(source, syntax).replace(/^[ \t]*#[ \t]*include.*|(?:\.|->|\w::)\s*\w+/gm, (text) =>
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
  const used = wordsIn(shapeOf(tests, syntax));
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
  const ofHarness = [...wordsIn(shapeOf(code, syntax))].filter((name) => /^assize/i.test(name));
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
