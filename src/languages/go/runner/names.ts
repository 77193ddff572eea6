/** Keeps the names of a sample and of its tests apart, although Go compiles them as one package. */

import { blank, shapeOf } from "../../../syntax/shape.js";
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
import { nameOf, type SourceFile } from "./source-file.js";

type GoDeclaration = Declaration & { kind: string };

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const NAMES = String.raw`${NAME}(?:,\s*${NAME})*`;
const LEADING_NAMES = new RegExp(`^${NAMES}`, "u");
const MEMBER = new RegExp(String.raw`(?<!\.)\.\s*${NAME}|\b(?=\w)(?<=^func\s*\([^()]*\)\s*)${NAME}`, "gmu");
const FIELD = new RegExp(String.raw`(?=\S)(?<=[{;\n][ \t]*)${NAMES}(?=[ \t]+[^\s;}]|\()`, "gu");
const KEY = new RegExp(String.raw`\b${NAME}(?=\s*:(?!=))`, "gu");
/** Without `min`, `max` and others that are often a sample's own helpers, and that decide no test. */
const PREDECLARED = "panic recover len cap append make true false nil string int float64 bool error".split(
  " ",
);
/** A package that the tests use need not be imported, since their imports are added for them. */
const USUAL_PACKAGES =
  "reflect math fmt strings slices maps sort bytes errors os testing assert require".split(" ");

export function declarationsOf(body: string): GoDeclaration[] {
  const declare = (names: string[], kind: string, start: number, { length }: string): GoDeclaration[] =>
    names.filter((name) => name !== "_").map((name) => ({ name, kind, start, end: start + length }));
  return findStatements(body, syntax, EVERY_STATEMENT).flatMap((statement) => {
    const { text, shape, start } = withoutComments(statement);
    const { kind, group } = /^(?<kind>func|type|var|const)\b(?<group>\s*\()?/.exec(shape)?.groups ?? {};
    if (!kind) return [];
    if (kind === "func" || !group) return declare(statement.names, kind, start, text);
    const from = kind.length + group.length;
    return findStatements(text.slice(from, shape.lastIndexOf(")")), syntax, EVERY_STATEMENT)
      .map(withoutComments)
      .flatMap((member) => {
        const names = LEADING_NAMES.exec(member.shape)?.[0].split(/,\s*/) ?? [];
        return declare(names, kind, start + from + member.start, member.text);
      });
  });
}

function referencesIn(body: string): string {
  const fields = new Set<string>();
  const withoutFields = (type: string): string =>
    type.replace(FIELD, (names) => {
      for (const name of wordsIn(names)) fields.add(name);
      return blank(names);
    });
  return shapeOf(body, syntax)
    .replace(/\b(?:struct|interface)\s*\{[^{}]*\}/g, withoutFields)
    .replace(MEMBER, blank)
    .replace(KEY, (key) => (fields.has(key) ? blank(key) : key));
}

export function piecesApart(tests: SourceFile): SourceFile {
  return {
    ...tests,
    body: withPiecesApart(tests.body, referencesIn(tests.body), declarationsOf(tests.body)),
  };
}

export function renamedIn(file: SourceFile, names: string[], suffix: string): SourceFile {
  return { ...file, body: renamed(file.body, referencesIn(file.body), names, suffix) };
}

/**
 * The sample with other names for what would clash with the tests, or hide what they use. If both declare a type, there
 * is a second way: it may be the same type, such as a list's node, and then the tests' declaration serves both.
 */
export function samplesBeside(sample: SourceFile, tests: SourceFile, entryPoint?: string): SourceFile[] {
  const own = declarationsOf(sample.body).filter(({ name }) => name !== entryPoint);
  const ofTests = declarationsOf(tests.body);
  const used = wordsIn(referencesIn(tests.body));
  const code = shapeOf(tests.body, syntax);
  const packages = [...tests.imports.map(({ alias, path }) => alias || nameOf(path)), ...USUAL_PACKAGES];
  const reserved = new Set([
    ...ofTests.map(({ name }) => name),
    ...PREDECLARED,
    ...packages.filter((name) => used.has(name) && code.includes(`${name}.`)),
  ]);
  // Tests that use nothing else of the sample hold a copy of it, and must not end up testing that copy.
  const isTested = entryPoint !== undefined || own.some(({ name }) => used.has(name) && !reserved.has(name));
  const clashes = own.filter(({ name }) => name === "main" || (isTested && reserved.has(name)));
  const references = referencesIn(sample.body);
  const hidden = [
    ...ofTests
      .filter(
        ({ name, kind }) =>
          kind === "var" && new RegExp(String.raw`\b${name}(?:\[.{0,80}\])?\s*=(?!=)`).test(references),
      )
      .map(({ name }) => name),
    ...[...wordsIn(references)].filter((word) => word.startsWith("assize")),
  ];
  const shared = clashes.filter(
    ({ name, kind }) => kind === "type" && ofTests.some((each) => each.name === name && each.kind === kind),
  );
  return (shared.length > 0 ? [[], shared] : [shared]).map((dropped: GoDeclaration[]) => {
    const names = clashes.filter((each) => !dropped.includes(each)).map(({ name }) => name);
    return renamedIn({ ...sample, body: without(sample.body, dropped) }, [...names, ...hidden], "_ofSample");
  });
}
