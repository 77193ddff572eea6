/** Keeps the names of a sample and of its tests apart, although Go compiles them as one package. */
import { type Declaration, renamed, without, withPiecesApart, wordsIn } from "../../shared/names.js";
import { blank, codeOnly, topLevel } from "../../shared/outline.js";
import { nameOf, type SourceFile } from "./source-file.js";

type GoDeclaration = Declaration & { kind: string };

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const NAMES = String.raw`${NAME}(?:,\s*${NAME})*`;
const DECLARATION = new RegExp(
  String.raw`(?<=^|;)[ \t]*(?:(func|type|var|const)[ \t]+(${NAMES})(?:[^\n;([{]|[([{]\s*)*|(type|var|const)\s*\(\s*\))`,
  "gmu",
);
const IN_GROUP = new RegExp(String.raw`(?<=^|;)[ \t]*(${NAMES})(?:[^\n;([{]|[([{]\s*)*`, "gmu");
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
  const code = codeOnly(body, "go");
  const each = (names: string, kind: string, start: number, text: string): GoDeclaration[] =>
    names.split(/,\s*/).map((name) => ({ name, kind, start, end: start + text.length }));
  return [...topLevel(code).matchAll(DECLARATION)]
    .flatMap(({ 0: text, 1: kind = "", 2: names, 3: groupKind = "", index }) => {
      if (names) return each(names, kind, index, text);
      const from = index + text.indexOf("(") + 1;
      const members = topLevel(code.slice(from, index + text.length - 1)).matchAll(IN_GROUP);
      return [...members].flatMap((member) =>
        each(member[1] as string, groupKind, from + member.index, member[0]),
      );
    })
    .filter(({ name }) => name !== "_" && name !== "init");
}

function referencesIn(body: string): string {
  const fields = new Set<string>();
  const withoutFields = (type: string): string =>
    type.replace(FIELD, (names) => {
      for (const name of wordsIn(names)) fields.add(name);
      return blank(names);
    });
  return codeOnly(body, "go")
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
  const code = codeOnly(tests.body, "go");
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
