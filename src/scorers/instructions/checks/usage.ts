/** Demands and bans of globals, keywords, statements and data structures. */
import type { Use } from "../../../languages/parts/checks.js";
import { lookUp } from "../../../syntax/outline/look-up.js";
import type { Mention } from "../../../syntax/outline/outline.js";
import { absent, type Finding, open, type Program, type RuleOf, weighed, witnessed } from "./finding.js";
import { usesOf } from "./origins.js";
import { isKindOfData, isScalar, relationOf } from "./type-names.js";

function presence(wanted: boolean, what: string, lines: number[] = [], word?: string): Finding {
  const reason = `The code uses ${what}.`;
  const none = absent(!wanted, `The code does not use ${what}.`, word);
  if (wanted) return lines[0] === undefined ? none : witnessed(true, reason, lines[0]);
  return weighed(
    lines.map((line) => ({ line, reason })),
    [],
    none,
  );
}

export function checkGlobals({ wanted }: RuleOf<"globals">, { outline, variables }: Program): Finding {
  const found = outline.variables.filter(({ role }) => role === "global");
  const uses = found.map(({ name, line }) => ({
    line,
    reason: `The code uses the global variable ${name}.`,
  }));
  const strays = (variables.hasImplicitGlobals ? outline.undeclared : []).map(({ name, line }) => ({
    line,
    reason: `${name} is assigned without a declaration, which may make a global.`,
  }));
  if (wanted && uses[0]) return witnessed(true, uses[0].reason, uses[0].line);
  return weighed(uses, strays, presence(wanted, "global variables"));
}

export function checkKeyword({ keyword, wanted }: RuleOf<"keyword">, { outline, wording }: Program): Finding {
  const word = keyword.replace(/^@/, "");
  if (!/^[\p{L}\p{N}_$]+$/u.test(word)) return open(`${keyword} is not one word.`);
  const lines = outline.words.get(word);
  const annotation = wording.annotations?.get(word);
  if (!lines && annotation && outline.words.has(annotation))
    return open(`The code has @${annotation}, which is not a keyword.`, outline.words.get(annotation)?.[0]);
  return presence(wanted, `the keyword ${word}`, lines, word);
}

export function checkStatement({ statement, wanted }: RuleOf<"statement">, program: Program): Finding {
  const { outline, wording } = program;
  const what = {
    for: "a for loop",
    while: "a while loop",
    if: "an if statement",
    switch: "a switch statement",
  };
  const word = wording.keywords?.[statement] ?? statement;
  return presence(wanted, what[statement], outline.statements.get(statement), word);
}

export function checkDataStructure(
  { structure, wanted }: RuleOf<"data-structure">,
  program: Program,
): Finding {
  const { outline, types } = program;
  const mentions: Mention[] = [...outline.structures].flatMap(([name, lines]) =>
    lines.map((line) => ({ name, line })),
  );
  for (const { name, line, kind } of outline.types) if (kind !== "alias") mentions.push({ name, line });
  for (const use of usesOf(program))
    for (const name of typesNamedBy(use, program)) mentions.push({ name, line: use.line });

  const names = new Set(mentions.map(({ name }) => name));
  const relations = new Map([...names].map((name) => [name, relationOf(structure, name, program)]));
  const related = (relation: string): Mention[] =>
    mentions.filter(({ name }) => relations.get(name) === relation).sort((a, b) => a.line - b.line);
  const lines = related("same").map(({ line }) => line);
  if (lines.length > 0) return presence(wanted, structure, lines);
  const [near] = related("near");
  if (near) return open(`The code uses ${near.name}, which may count as ${structure}.`, near.line);

  const isList = relationOf(structure, "list", program) === "same";
  const maker = outline.references.find(
    ({ role, path }) => role === "call" && types.listFunctions?.test(path.at(-1) ?? ""),
  );
  if (isList && maker) return open(`${maker.path.at(-1)} works on a list, though none is named.`, maker.line);
  // A tree or a graph can be built under any name.
  const isName = /^[A-Z]\w*$|[.:<]/.test(structure) && !/^(?:Tree|Graph|Trie|Heap)$/.test(structure);
  return (isName || isKindOfData(structure, program)) && !isScalar(structure)
    ? presence(wanted, structure)
    : open(`The tree cannot show whether the code uses ${structure}.`);
}

/** The names in a reference that may be those of a type or a module, and not of a variable or a method. */
function typesNamedBy(use: Use, { outline, libraries }: Program): string[] {
  const { path, role, site } = use;
  if (role === "type") return path;
  return lookUp(outline, path, site) || /^(?:|this|self)$/.test(path[0] ?? "")
    ? []
    : libraries.listTypeNames(use);
}
