/** Syntax errors and undefined names, for the languages in which no compiler tells of them. */

import { countLineBreaks } from "../../../base/text.js";
import type { Node } from "../../../syntax/grammar.js";
import { is } from "../../../syntax/program.js";
import type { Checker } from "../../../syntax/syntax.js";
import { preorder } from "../../../syntax/tree.js";
import type { Specification } from "../specification.js";
import type { LiveCode } from "./live-code.js";

export interface NameProblems {
  syntaxError?: string;
  /** The first use of each. */
  undefinedNames: { name: string; line: number }[];
}

/** Most code that is known to compile needs no checker. */
export async function findProblems(
  live: LiveCode,
  checker: Checker | undefined,
  conventions: Specification["conventions"],
  compiles: boolean,
): Promise<NameProblems> {
  const { program } = live;
  if (compiles && !program.hasError && program.grammar.definesAllNames?.(program))
    return { undefinedNames: [] };
  if (checker) return askChecker(checker, live, conventions);
  const syntaxError = await program.grammar.findSyntaxError?.(program);
  if (syntaxError || program.hasError) return { ...(syntaxError && { syntaxError }), undefinedNames: [] };
  const starts = new Set(live.nodes.filter((node) => is(node, "name")).map(({ start }) => start));
  const unbound =
    program.grammar.findUndefinedNames?.(program).filter(({ start }) => starts.has(start)) ?? [];
  return { undefinedNames: firstOfEach(located(unbound, program.source)) };
}

function askChecker(
  checker: Checker,
  live: LiveCode,
  conventions: Specification["conventions"],
): NameProblems {
  const { problem, undefinedNames } = checker.check(live.program.source);
  if (problem) return { syntaxError: `${problem.message} (line ${problem.line})`, undefinedNames: [] };
  // A contest's harness has star imports, after which any name may be defined.
  if (conventions.isContest) return { undefinedNames: [] };
  const reported = new Set(undefinedNames.map(({ name, line }) => `${line} ${name}`));
  // An annotation may never be evaluated.
  const annotations = new Set(preorder(live.nodes.filter((node) => is(node, "annotation"))));
  const uses = located(
    live.nodes.filter((node) => is(node, "name") && !annotations.has(node)),
    live.program.source,
  );
  const implied = new RegExp(`^(?:${conventions.impliedNames ?? ""})$`);
  const isImplied = (name: string): boolean => implied.test(name);
  return {
    undefinedNames: firstOfEach(
      uses.filter(({ name, line }) => reported.has(`${line} ${name}`) && !isImplied(name)),
    ),
  };
}

function located(names: Node[], source: string): NameProblems["undefinedNames"] {
  let [line, offset] = [1, 0];
  return names
    .toSorted((a, b) => a.start - b.start)
    .map((node) => {
      line += countLineBreaks(source.slice(offset, node.start));
      offset = node.start;
      return { name: node.text, line };
    });
}

function firstOfEach(uses: NameProblems["undefinedNames"]): NameProblems["undefinedNames"] {
  const seen = new Set<string>();
  return uses.filter(({ name }) => !seen.has(name) && seen.add(name));
}
