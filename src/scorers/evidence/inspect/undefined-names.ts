/** Syntax errors and undefined names, for the languages in which no compiler tells of them. */
import { countLineBreaks } from "../../../base/text.js";
import { checkPython } from "../../../languages/python/ruff.js";
import { isName, textOf } from "../../../syntax/nodes.js";
import { preorder, type SyntaxNode, type SyntaxTree } from "../../../syntax/tree.js";
import type { Specification } from "../specification.js";
import { unboundNames } from "./javascript-names.js";
import type { LiveCode } from "./live-code.js";

export interface NameProblems {
  syntaxError?: string;
  /** The first use of each. */
  undefinedNames: { name: string; line: number }[];
}

/** What `assize_imports.py` gives a HumanEval-X sample. Capitalised names may come from `typing`. */
const OF_HUMANEVAL_X =
  /^(?:[A-Z]\w*[a-z]\w*|math|re|sys|copy|datetime|itertools|collections|heapq|statistics|functools|hashlib|string|np|numpy|deque|defaultdict|namedtuple|cast|overload|final)$/;

export function pythonProblems(live: LiveCode, conventions: Specification["conventions"]): NameProblems {
  const { problem, undefinedNames } = checkPython(live.source);
  if (problem) return { syntaxError: `${problem.message} (line ${problem.line})`, undefinedNames: [] };
  // A contest's harness has star imports, after which any name may be defined.
  if (conventions === "contest") return { undefinedNames: [] };
  const reported = new Set(undefinedNames.map(({ name, line }) => `${line} ${name}`));
  // Python may never evaluate an annotation.
  const annotations = new Set(preorder(live.nodes.filter(({ type }) => type === "type")));
  const uses = located(
    live.nodes.filter((node) => isName(node) && !annotations.has(node)),
    live.source,
  );
  const isImplied = (name: string): boolean => conventions === "humaneval-x" && OF_HUMANEVAL_X.test(name);
  return {
    undefinedNames: firstOfEach(
      uses.filter(({ name, line }) => reported.has(`${line} ${name}`) && !isImplied(name)),
    ),
  };
}

export async function scriptProblems(
  tree: SyntaxTree,
  live: LiveCode,
  isTypeScript: boolean,
): Promise<NameProblems> {
  const syntaxError = await (isTypeScript ? typeScriptError(tree) : javaScriptError(tree.source));
  if (syntaxError || tree.hasError) return { ...(syntaxError && { syntaxError }), undefinedNames: [] };
  const starts = new Set(live.nodes.filter(isName).map(({ start }) => start));
  const unbound = unboundNames(tree.root, tree.source).filter(({ start }) => starts.has(start));
  return { undefinedNames: firstOfEach(located(unbound, tree.source)) };
}

async function javaScriptError(source: string): Promise<string | undefined> {
  const { parse } = await import("acorn");
  const options = {
    ecmaVersion: "latest",
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
  } as const;
  const asScript = errorOf(() => parse(source, options));
  return asScript && errorOf(() => parse(source, { ...options, sourceType: "module" })) && asScript;
}

async function typeScriptError({ source, hasError }: SyntaxTree): Promise<string | undefined> {
  if (!hasError) return undefined;
  const { transform } = await import("sucrase");
  return errorOf(() => transform(source, { transforms: ["typescript"] }));
}

function errorOf(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    return (error as Error).message.replace(/\((\d+):\d+\)$/, "(line $1)");
  }
}

function located(names: SyntaxNode[], source: string): NameProblems["undefinedNames"] {
  let [line, offset] = [1, 0];
  return names
    .toSorted((a, b) => a.start - b.start)
    .map((node) => {
      line += countLineBreaks(source.slice(offset, node.start));
      offset = node.start;
      return { name: textOf(node, source), line };
    });
}

function firstOfEach(uses: NameProblems["undefinedNames"]): NameProblems["undefinedNames"] {
  const seen = new Set<string>();
  return uses.filter(({ name }) => !seen.has(name) && seen.add(name));
}
