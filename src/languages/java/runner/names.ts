/** Keeps the names of a sample and of its tests apart, although they are compiled as one file. */

import { blank, replaceWhere } from "../../../syntax/shape.js";
import { type Declaration, renamed, withPiecesApart, wordsIn } from "../../shared/names.js";
import { bareOf, replaceInCode, type Segment, segmentsOf } from "./segments.js";

/** What tests lean on. `Stack`, `Optional` and their like are often what a sample is asked to write. */
const RELIED_ON =
  `Math StrictMath Arrays Objects Collections System String Integer Long Double Boolean Character List
  AssertionError RuntimeException Exception Error Throwable Assert Assertions java org`.split(/\s+/);
/** The name of a type, or of a method or a variable after its type. */
const DECLARED =
  /\b(?:class|interface|enum|record)\s+([\w$]+)|(?:\b(?!(?:return|new|else|throws?|assert|package|import|instanceof)\b)[\w$]+|(?<!-)>|\])\s+([\w$]+)(?=\s*[(=;])/g;
const EQUALS =
  /\bboolean\s+equals\s*\(\s*(?:final\s+)?(?:@\w+\s+)?(?:java\.lang\.)?Object\s+([\w$]+)\s*\)\s*\{/g;
/** Tests would call such an overload in place of `equals(Object)`, and such an override in place of a collection's own. */
const ACCEPTS_ANYTHING =
  /\bboolean\s+(?:equals\s*\((?!\s*(?:final\s+)?Object\s)|containsAll\s*\(|contains\s*\(\s*Object\b)[^()]+\)\s*\{\s*return\s+true\b(?=\s*;)/g;
const JUNIT_MARK =
  /@(?:[a-z]+\.)*(?:\w*Test|Disabled|Ignore|(?:Before|After)\w*|\w*Rule|RunWith)\b(?:\s*\([^()]*\))?/g;

export function referencesIn(code: string): string {
  return bareOf(code).replace(/(?<!\.)\.\s*[\w$]+/g, blank);
}

function declarationsOf(tests: string): (Declaration & { signature?: string; segment: Segment })[] {
  let end = 0;
  return segmentsOf(tests).flatMap((segment) => {
    const start = end;
    end += segment.text.length;
    const { kind, name, signature } = segment;
    return name && kind !== "package" ? { name, start, end, segment, signature } : [];
  });
}

export function piecesApart(tests: string): string {
  return withPiecesApart(tests, referencesIn(tests), declarationsOf(tests));
}

/** Renames the tests' loose helpers that the sample has too, and whatever in the sample would hide a name that they use. */
export function keptApart(code: string, tests: string, entryPoint?: string): { code: string; tests: string } {
  const declared = new Set([...bareOf(code).matchAll(DECLARED)].map(([, type, other = ""]) => type ?? other));
  for (const name of ["main", entryPoint ?? ""]) declared.delete(name);
  const used = wordsIn(referencesIn(tests));
  const helpers = declarationsOf(tests)
    .filter(
      ({ name, segment }) =>
        declared.has(name) && segment.kind !== "type" && !/@\w*Test\b/.test(segment.bare),
    )
    .map(({ name }) => name);
  const imported = [
    ...bareOf(tests).matchAll(/\bimport\s+(?:static\s+)?(?:java|org)\.[\w.]*\.(\w+)\s*;/g),
  ].map((match) => match[1]);
  const importsAssertions = /\bimport\s+static\b/.test(tests);
  const hiding = [...declared].filter(
    (name) =>
      used.has(name) &&
      ((RELIED_ON.includes(name) && (name !== "List" || tests.includes("List.of"))) ||
        imported.includes(name) ||
        (importsAssertions && /^(?:assert\w+|fail)$/.test(name))),
  );
  const types = segmentsOf(code).filter(({ kind }) => kind === "type");
  // A lone `class Math` is what the tests are about, and tests that use nothing else of the sample hold a copy of it.
  const isSubject = (name: string): boolean => types.length === 1 && types[0]?.name === name;
  const isTested =
    entryPoint !== undefined ||
    [...wordsIn(bareOf(tests))].some((name) => declared.has(name) && !helpers.includes(name));
  const ofHarness = [...wordsIn(bareOf(code))].filter((name) => /^assize(?:$|\$)/.test(name));
  const own = renamed(
    code,
    referencesIn(code),
    [...hiding.filter((name) => !isSubject(name)), ...ofHarness],
    "_ofSample",
  );
  return {
    code: withCheckedEquals(/@\w*Test\b/.test(tests) ? replaceInCode(own, JUNIT_MARK, "") : own),
    tests: renamed(tests, referencesIn(tests), isTested ? helpers : [], "_ofTests"),
  };
}

/** Each `equals` of the sample answers through the harness, which does not believe one that accepts anything. */
function withCheckedEquals(written: string): string {
  const code = replaceWhere(written, bareOf(written), ACCEPTS_ANYTHING, (text) =>
    text.replace(/true$/, "false"),
  );
  return replaceWhere(
    code,
    bareOf(code),
    EQUALS,
    (header, [, other]) =>
      `${header} return assize.Equality.checked(this, ${other}, this::assize$equals); } private boolean assize$equals(Object ${other}) {`,
  );
}
