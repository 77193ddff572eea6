/** Signs that running the code alone says nothing about it. */

import { shorten } from "../../../base/text.js";
import type { Need, NeedSigns } from "../../../syntax/library.js";
import { is } from "../../../syntax/program.js";
import { preorder } from "../../../syntax/tree.js";
import { isCallOf, type LiveCall } from "./calls.js";
import type { LiveCode } from "./live-code.js";

const MOST_NEEDS = 5;
const LONGEST_EXPRESSION = 40;
const OWN_FILE: Need = "another file of its project";
const WRITING_MODE = /["'][wax][bt+]*["']/;
const STANDARD_INPUT = /^0$|stdin|STDIN/;

/** Each completes "It needs …". `unbound` are the names that the code uses and does not define. */
export function findOutsideNeeds(live: LiveCode, calls: LiveCall[], unbound: string[]): string[] {
  const { nodes, program, functionNames } = live;
  const known = Object.entries(program.grammar.library.needs);
  const findNeed = (place: keyof NeedSigns, text: string): string | undefined =>
    known.find(([, signs]) => signs[place]?.test(text))?.[0];
  const describeNeed = (place: keyof NeedSigns, text: string): string[] => {
    const need = findNeed(place, text);
    return need ? [`${need} (\`${shorten(text, 60).replaceAll('"', "")}\`)`] : [];
  };

  // An import that only dead code uses is no need. With no names, there is no telling.
  const used = listUsedNames(live);
  const imports = nodes
    .flatMap((node) => program.grammar.readImports(node))
    .filter(
      ({ module, names }) =>
        names.length === 0 ||
        names.some(({ text }) => used.has(text)) ||
        findNeed("modules", module) === OWN_FILE,
    );
  const expressions = nodes.filter(
    (node) => is(node, "member", "unary", "name", "qualifiedName") && node.text.length < LONGEST_EXPRESSION,
  );
  const needs = [
    ...imports.flatMap(({ module }) => describeNeed("modules", module)),
    ...unbound.flatMap((name) => describeNeed("undefinedNames", name)),
    ...[...new Set(expressions.map(({ text }) => text))].flatMap((text) => describeNeed("expressions", text)),
    ...calls.flatMap(({ callee }) => (functionNames.has(callee) ? [] : describeNeed("calls", callee))),
    ...describeMissingFile(live, calls),
  ];
  return [...new Set(needs)].slice(0, MOST_NEEDS);
}

function listUsedNames({ nodes }: LiveCode): Set<string> {
  const inImports = new Set(preorder(nodes.filter((node) => is(node, "import"))));
  return new Set(nodes.filter((node) => is(node, "name") && !inImports.has(node)).map(({ text }) => text));
}

/** The first file that the code reads, unless it makes one. */
function describeMissingFile({ program, functionNames }: LiveCode, calls: LiveCall[]): string[] {
  const { reads, writes, streams } = program.grammar.library.files ?? {};
  const opened = calls.filter((call) => isCallOf(reads, call));
  if (calls.some((call) => isCallOf(writes, call))) return [];
  if (opened.some(({ args }) => WRITING_MODE.test(args.slice(1).join()))) return [];
  const read = opened.find(({ callee, args: [path, , stream] }) =>
    // `door.open()` names no file, and `path.exists()` does.
    path === undefined
      ? !/open$/i.test(callee)
      : !STANDARD_INPUT.test(path) && !streams?.test(path) && stream !== "stdin",
  );
  const name = read?.callee.split(/\W/).at(-1) ?? "";
  return read && !functionNames.has(name)
    ? [`a file that it does not make (\`${shorten(read.args[0] ?? name, 60)}\`)`]
    : [];
}
