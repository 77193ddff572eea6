import { sourceOf } from "../../../syntax/shape.js";
import type { FragmentRules } from "../../parts/checks.js";
import { asMembers, closeBraces, withoutElisions } from "../../shared/checks.js";
import { syntax } from "../syntax.js";

const QT_WORDS = /\b(?:Q_OBJECT|emit|(?:slots|Q_SLOTS)(?=:))\b|\b(?:signals|Q_SIGNALS):|\bQ_PROPERTY\(.*\)/g;
/** A macro beside a function's type: `EXPORT int f(`, `int WINAPI f(`. */
const MACRO_BEFORE_TYPE = /^[ \t]*[A-Z][A-Z_\d]{2,}(?=\s+[\w:]+[ *&]+\w+\()/gm;
const MACRO_AFTER_TYPE = /(?<=\b(?:int|void|BOOL|LRESULT|DWORD) )[A-Z][A-Z_\d]{2,}(?= \w+\()/g;
/** A test framework's `TEST_CASE("adds") {`. */
const MACRO_BEFORE_BLOCK = /^([ \t]*[A-Z][A-Z_\d]{2,}) ?\( ?".{0,300}\)(?=\s*\{)/gm;

export const fragments: FragmentRules = {
  prepare: withoutExportMacros,
  mend(text) {
    const mended = withoutExtensions(withoutElisions(text));
    // A class opens after the includes, since within it the grammar would take them for unknown directives.
    const last = [...mended.matchAll(/^[ \t]*#[ \t]*include\b.*\n?/gm)].at(-1);
    const start = last ? last.index + last[0].length : 0;
    return [mended, mended.slice(0, start) + asMembers(mended.slice(start))];
  },
  close: (text) => closeBraces(sourceOf(text, syntax), "};"),
};

/** `class API Shape {}` parses without an error, as a function. */
function withoutExportMacros(text: string): string {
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

function withoutExtensions(text: string): string {
  return withLoopMacros(text)
    .replace(QT_WORDS, "")
    .replace(MACRO_BEFORE_TYPE, "")
    .replace(MACRO_AFTER_TYPE, "")
    .replace(MACRO_BEFORE_BLOCK, "$1()")
    .replace(/= ?\{\}(?=\s*[,)])/g, "= 0")
    .replace(/\btypeid ?\((?=[\w:<>, *&]{1,100}\))/g, "typeid + sizeof(")
    .replaceAll("->*", "->");
}
