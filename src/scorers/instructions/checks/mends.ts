/** Rewrites of fragments, and of valid code that a grammar refuses. Each keeps the lines in place. */

import type { Dialect } from "../../../languages/dialect.js";
import { shapeOf, sourceOf } from "../../../languages/dialect.js";
import { closerAt } from "../../../syntax/brackets.js";
import { dedented } from "../../../syntax/shape.js";
import { FRAGMENT } from "../outline/outline.js";

const ELISION = /^[ \t]*(?:\.\.\.|…)[ \t]*$/gm;
const QT_WORDS = /\b(?:Q_OBJECT|emit|(?:slots|Q_SLOTS)(?=:))\b|\b(?:signals|Q_SIGNALS):|\bQ_PROPERTY\(.*\)/g;
/** A macro beside a function's type: `EXPORT int f(`, `int WINAPI f(`. */
const MACRO_BEFORE_TYPE = /^[ \t]*[A-Z][A-Z_\d]{2,}(?=\s+[\w:]+[ *&]+\w+\()/gm;
const MACRO_AFTER_TYPE = /(?<=\b(?:int|void|BOOL|LRESULT|DWORD) )[A-Z][A-Z_\d]{2,}(?= \w+\()/g;
/** A test framework's `TEST_CASE("adds") {`. */
const MACRO_BEFORE_BLOCK = /^([ \t]*[A-Z][A-Z_\d]{2,}) ?\( ?".{0,300}\)(?=\s*\{)/gm;
const DEEP_INDENT = " ".repeat(64);

/** In the order in which to try them. */
export function mends(text: string, dialect: Dialect): string[] {
  if (dialect === "python") return [withDeepContinuations(dedented(sourceOf(text, dialect)))];
  const plain = text.replace(ELISION, "").replace(/\{ ?\.\.\. ?\}/g, "{}");
  if (dialect === "go") return [withTerminators(plain)];
  const mended = dialect === "cpp" ? plainCpp(plain) : plain;
  return [mended, asMembers(mended)];
}

/** The class opens after the includes, since within it the grammar would take them for unknown directives. */
function asMembers(text: string): string {
  const last = [...text.matchAll(/^[ \t]*#[ \t]*include\b.*\n?/gm)].at(-1);
  const start = last ? last.index + last[0].length : 0;
  return `${text.slice(0, start)}class ${FRAGMENT} {${text.slice(start)}\n};`;
}

/** `class API Shape {}` parses without an error, as a function. */
export function withoutExportMacros(text: string): string {
  return text.replace(/\b(class|struct) [A-Z][A-Z_\d]{2,}(?= (?!final\b)[A-Z]\w*\s*[:{])/g, "$1");
}

/** After `#define REP(i, n) for (…)`, each `REP(i, 3)` starts a loop. */
function withLoopMacros(text: string): string {
  const definitions = [...text.matchAll(/^#define (\w+)\([\w, ]*\) +(for|while) ?\(/gm)];
  const loops = new Map(
    definitions.map(([, name, loop]) => [name, loop === "for" ? "for (;;)" : "while (1)"]),
  );
  return text.replace(
    /(?<!#define )\b(\w+) ?\((?:[^()\n]|\([^()\n]{0,99}\)){0,99}\)/g,
    (use, name) => loops.get(name) ?? use,
  );
}

function plainCpp(text: string): string {
  return withLoopMacros(text)
    .replace(QT_WORDS, "")
    .replace(MACRO_BEFORE_TYPE, "")
    .replace(MACRO_AFTER_TYPE, "")
    .replace(MACRO_BEFORE_BLOCK, "$1()")
    .replace(/= ?\{\}(?=\s*[,)])/g, "= 0")
    .replace(/\btypeid ?\((?=[\w:<>, *&]{1,100}\))/g, "typeid + sizeof(")
    .replaceAll("->*", "->");
}

/** Within brackets Python ignores indents, but the grammar minds one that is less than its block's. */
function withDeepContinuations(text: string): string {
  const shape = shapeOf(text, "python");
  let depth = 0;
  return text.replace(/[()[\]{}\n]/g, (char, at: number) => {
    if (shape[at] !== char) return char;
    if (char !== "\n") depth += "([{".includes(char) ? 1 : -1;
    return char === "\n" && depth > 0 ? char + DEEP_INDENT : char;
  });
}

/** Go lets the last semicolon before a closing bracket go, but the grammar does not always. */
function withTerminators(text: string): string {
  const shape = shapeOf(text, "go");
  const groups = [...shape.matchAll(/\b(?:const|var|type)\s*\(/g)];
  const ends = new Set(groups.map(({ index }) => closerAt(shape, index)));
  return text
    .replace(/(?<=[^;(\s][ \t]{0,9})\)/g, (closer, at: number) => (ends.has(at) ? ";)" : closer))
    .replace(/(\b(?:case [^:\n]{1,200}|default):[^{}\n]{0,200}[^;{}\s:])[ \t]*\}/g, "$1;}");
}
