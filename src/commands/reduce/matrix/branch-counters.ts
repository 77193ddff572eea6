/** Finds the branches of a program on its syntax tree, and puts a counter on each. */

import { countLineBreaks, shorten } from "../../../base/text.js";
import type { Coverage } from "../../../languages/parts/coverage.js";
import type { Node, ParsedProgram } from "../../../syntax/grammar.js";
import { childOf, childOfType, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import { enclosing, is } from "../../../syntax/program.js";
import { insertAt, type Splice, spliced } from "../../../syntax/splice.js";

export interface Branch {
  line: number;
  description: string;
}

export interface Counted {
  /** With calls of the counters, which it does not define. */
  source: string;
  branches: Branch[];
}

const SHORT_CIRCUITS = ["and", "or", "&&", "||"];
const ALWAYS = ["True", "true", "1"];
const LONGEST_QUOTE = 60;

/** The top level of a program whose function is called runs once on loading and for no test, so it is left out. */
export function withBranchCounters(
  { source, nodes }: ParsedProgram,
  coverage: Coverage,
  counted: "functions" | "all",
): Counted {
  const branches: Branch[] = [];
  const openings: Splice[] = [];
  const closings: Splice[] = [];
  const place = { at: 0, line: 1 };
  const add = (node: Node, description: string): number => {
    place.line += countLineBreaks(source.slice(place.at, node.start));
    place.at = node.start;
    return branches.push({ line: place.line, description }) - 1;
  };
  const quote = (start: number, end: number): string => {
    const text = source.slice(start, Math.min(end, start + 4 * LONGEST_QUOTE));
    return `\`${shorten(text.replace(/\s+/g, " ").trim(), LONGEST_QUOTE)}\``;
  };

  let functionEnd = counted === "functions" ? 0 : source.length;
  for (const node of nodes) {
    if (is(node, "function")) functionEnd = Math.max(functionEnd, node.end);
    if (!node.named || node.start >= functionEnd) continue;
    const body = findCountedBody(node, coverage);
    const condition = body ? undefined : findCountedCondition(node);
    if (condition && !ALWAYS.includes(condition.text)) {
      const text = quote(condition.start, condition.end);
      const [opening, closing] = coverage.aroundCondition(add(node, `${text} is true`));
      add(node, `${text} is false`);
      openings.push(insertAt(condition.start, opening));
      closings.push(insertAt(condition.end, closing));
    }
    if (!body) continue;
    const { opening, closing } = coverage.atEntry(
      body,
      add(node, `${quote(node.start, body.start)} is entered`),
      source,
    );
    openings.push(opening);
    if (closing) closings.push(closing);
  }
  // Insertions at one place keep their order.
  const insertions = [...closings.reverse(), ...openings];
  return { source: spliced(source, { start: 0, end: source.length }, insertions), branches };
}

/** Without its outermost brackets, which may belong to its statement. */
function findCountedCondition(node: Node): Node | undefined {
  const [first, operator] = node.children;
  if (is(node, "binary")) return SHORT_CIRCUITS.includes(operator?.type ?? "") ? first : undefined;
  if (is(node, "switch")) return undefined;
  const [given] = childrenIn(node, "condition");
  const condition = is(given, "parentheses", "expressionStatement") ? namedChildren(given).at(-1) : given;
  return is(condition, "empty", "declaration") ? undefined : condition;
}

/** Code that runs on no condition that can be wrapped. For a case of a `switch` it is the colon. */
function findCountedBody(node: Node, coverage: Coverage): Node | undefined {
  const block = node.children.find((child) => is(child, "body"));
  if (is(node, "case"))
    return is(enclosing(node, "switch", "match"), "match") ? block : childOfType(node, ":");
  if (is(node, "loop")) return coverage.countsBody(node) ? childOf(node, "body") : undefined;
  // A constructor's first statement may have to call another constructor.
  return is(node, "function", "handler") && !is(block, "constructorBody") ? block : undefined;
}
