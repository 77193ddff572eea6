/** A Go file whose package clause and imports are set apart, so that they can be changed while its lines stay put. */
import { outlineOf as blankBrackets } from "../../../syntax/brackets.js";
import { blank, replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";

interface Import {
  /** As written before the path: a name, "_", "." or nothing. */
  alias: string;
  path: string;
}

export interface SourceFile {
  name: string;
  /** Without the package clause, and if `isManaged`, without the imports. */
  body: string;
  imports: Import[];
  /** Imports are added and dropped to suit the code, as goimports does. */
  isManaged: boolean;
}

const PACKAGE_CLAUSE = /\bpackage[ \t]+[\p{L}\p{N}_]+;?/gu;
const IMPORT = /\bimport\b\s*(?:\(\s*\)|(?:[\p{L}\p{N}_.]+\s*)?"+);?/gu;
const IMPORT_SPEC = /(?:(?<![\p{L}\p{N}_.])(?!import\b)([\p{L}\p{N}_.]+)[ \t]*)?("+)/gu;

export function outlineOf(source: string): string {
  return blankBrackets(shapeOf(source, syntax));
}

/** Code without a package clause is a fragment, whose imports are always managed. */
export function sourceFile(name: string, text: string, isAlwaysManaged: boolean): SourceFile {
  const source = withoutBuildConstraint(text.replace(/^\uFEFF/, ""));
  const outline = outlineOf(source);
  const isManaged = isAlwaysManaged || outline.search(PACKAGE_CLAUSE) < 0;
  const imports: Import[] = [];
  const body = replaceWhere(
    replaceWhere(source, outline, PACKAGE_CLAUSE, blank),
    outline,
    IMPORT,
    (declaration) => {
      const kept = changeSpecs(declaration, (spec, each) => {
        imports.push(each);
        return spec;
      });
      return isManaged ? blank(kept) : kept;
    },
  );
  const distinct = new Map(imports.map((each) => [`${each.alias} ${each.path}`, each]));
  return { name, body, imports: [...distinct.values()], isManaged };
}

/** Replaces each path of an import declaration, with its alias. */
function changeSpecs(declaration: string, change: (spec: string, read: Import) => string): string {
  return replaceWhere(
    declaration,
    shapeOf(declaration, syntax),
    IMPORT_SPEC,
    (spec, [, alias = "", quoted = ""]) => change(spec, { alias, path: spec.slice(1 - quoted.length, -1) }),
  );
}

/** It is an error below the package clause, which `textOf` puts first. */
function withoutBuildConstraint(source: string): string {
  const clause = Math.max(0, source.search(/^package\b/m));
  return source.slice(0, clause).replace(/^\/\/go:build\b.*/m, blank) + source.slice(clause);
}

export function textOf(file: SourceFile): string {
  const imports = file.isManaged ? file.imports.map(({ alias, path }) => `import ${alias} "${path}"\n`) : [];
  return `package main\n${imports.join("")}//line ${file.name}:1:1\n${file.body}\n`;
}

/** The name that a standard package goes by. */
export function nameOf(path: string): string {
  return path.replace(/\/v\d+$/, "").replace(/.*\//, "");
}

/** MultiPL-E's tests continue the sample's file, whose prompt imports what only they use. */
export function withoutImportsFor(tests: string, sample: SourceFile): SourceFile {
  if (sample.isManaged || outlineOf(tests).search(PACKAGE_CLAUSE) >= 0) return sample;
  const [ofSample, ofTests] = [qualifiersIn(sample.body), qualifiersIn(tests)];
  const body = replaceWhere(sample.body, outlineOf(sample.body), IMPORT, (declaration) =>
    changeSpecs(declaration, (spec, { alias, path }) =>
      alias === "" && ofTests.has(nameOf(path)) && !ofSample.has(nameOf(path)) ? ` _ ${spec}` : spec,
    ),
  );
  return { ...sample, body };
}

function qualifiersIn(body: string): Set<string> {
  return new Set(shapeOf(body, syntax).match(/\b\w+(?=\s*\.)/g));
}

/** The package meant by a name that several have, unless what is used of it says otherwise. */
const PREFERRED: [path: string, sign: RegExp][] = [
  ["crypto/rand", /\brand\.(Reader|Prime)\b/],
  ["math/rand/v2", /\brand\.(\w*N|NewPCG|NewChaCha8)\b/],
  ["math/rand", /^/],
  ["text/template", /^/],
  ["text/scanner", /^/],
];

/** Drops the standard packages that the code never names. That saves a round with the compiler. */
export function withoutUnnamedImports(file: SourceFile, standard: string[]): SourceFile {
  if (!file.isManaged) return file;
  const qualifiers = qualifiersIn(file.body);
  const mayBeUsed = ({ alias, path }: Import): boolean =>
    alias !== "" || !standard.includes(path) || qualifiers.has(nameOf(path));
  return { ...file, imports: file.imports.filter(mayBeUsed) };
}

/** Only the compiler knows whether `list.Len` means a package or a variable, so its errors decide what to change. */
export function withImportsMended(file: SourceFile, errors: string, importable: string[]): SourceFile {
  if (!file.isManaged) return file;
  const own = errors.split("\n").filter((line) => line.replace(/^\.\//, "").startsWith(`${file.name}:`));
  const captured = (pattern: RegExp): string[] => own.flatMap((line) => pattern.exec(line)?.[1] ?? []);
  const unused = captured(/: "([^"]+)" imported (?:as \S+ )?and not used/);
  const code = shapeOf(file.body, syntax);
  const added = [...new Set(captured(/: undefined: ([a-z]\w*)$/))].flatMap((name) => {
    const paths = importable.filter((path) => nameOf(path) === name);
    if (paths.length === 0 || !new RegExp(String.raw`\b${name}\s*\.\s*[A-Z]`).test(code)) return [];
    const preferred = PREFERRED.find(([path, sign]) => paths.includes(path) && sign.test(code));
    return { alias: "", path: preferred?.[0] ?? (paths[0] as string) };
  });
  if (unused.length + added.length === 0) return file;
  return { ...file, imports: [...file.imports.filter(({ path }) => !unused.includes(path)), ...added] };
}
