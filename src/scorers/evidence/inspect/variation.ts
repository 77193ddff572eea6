/** Code whose results may differ from one call, or one computer, to the next. */

import type { Variation } from "../../../syntax/library.js";
import { is } from "../../../syntax/program.js";
import { isCallOf, type LiveCall } from "./calls.js";
import { type LiveCode, namesWithin } from "./live-code.js";

/** Names that mean the same in the libraries of many languages. */
const COMMON: [Variation, RegExp][] = [
  [
    "chance",
    /\b(?:(?:random|rand|faker)\.\w+|[rR]andom\w*|rand|shuffle|sample|choices?|uuid(?:v?[147])?|gen[sS]alt\w*|mkstemp)$/,
  ],
  ["the clock", /\.(?:now|today)$/],
  ["the machine", /\b(?:localtime|home(?:dir)?|(?:get)?cwd|resolve|(?:get)?hostname|platform)$/],
];

export function findVariation({ nodes, program, functionNames }: LiveCode, calls: LiveCall[]): Variation[] {
  const imported = new Set(nodes.filter((node) => is(node, "import")).flatMap(namesWithin));
  // A function of the program's own is no source of chance, whatever it is called.
  const foreign = calls.filter(
    ({ node, callee }) => !is(node, "declaration") && (!functionNames.has(callee) || imported.has(callee)),
  );
  const { varies } = program.grammar.library;
  return COMMON.filter(([variation, common]) =>
    foreign.some((call) => isCallOf(common, call) || isCallOf(varies[variation], call)),
  ).map(([variation]) => variation);
}
