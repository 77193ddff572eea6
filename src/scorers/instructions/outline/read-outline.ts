import { groupBy } from "../../../base/group-by.js";
import type { Dialect } from "../../../languages/dialect.js";
import type { SyntaxTree } from "../../../syntax/tree.js";
import { CPP } from "./cpp.js";
import { GO } from "./go.js";
import { JAVA } from "./java.js";
import { JAVASCRIPT } from "./javascript.js";
import { emptyOutline, FRAGMENT, lookUp, type Outline } from "./outline.js";
import { PYTHON } from "./python.js";
import { type Assignment, type Place, type Reader, walk } from "./walk.js";

const READERS: Record<Dialect, Reader> = {
  python: PYTHON,
  java: JAVA,
  cpp: CPP,
  go: GO,
  javascript: JAVASCRIPT,
};

/** The readers are recursive. */
export const DEEPEST_TREE = 1000;

export interface PlacedTree {
  tree: SyntaxTree;
  /** The line of the answer on which its source starts. */
  line: number;
}

/** One outline for all the blocks of an answer. */
export function readOutline(trees: PlacedTree[], dialect: Dialect): Outline {
  const outline = emptyOutline();
  const assignments: Assignment[] = [];
  for (const [block, { tree, line }] of trees.entries()) {
    const { root, source } = tree;
    const lineAt = lineFinder(source, line);
    const start: Place = {
      outline,
      assignments,
      dialect,
      source,
      block,
      lineAt,
      ancestors: [],
      level: "global",
    };
    walk(root, start, READERS[dialect]);
  }
  for (const { path, ...assignment } of assignments) {
    const found = lookUp(outline, path, assignment.routine);
    if (found?.rest.length === 0) found.variable.later.push(assignment);
    else if (!found && path.length === 1 && path[0])
      outline.undeclared.push({ name: path[0], line: assignment.line });
  }
  outline.types = outline.types.filter(({ name }) => name !== FRAGMENT);
  READERS[dialect].finish?.(outline);
  outline.routinesNamed = groupBy(outline.routines, ({ name }) => name);
  outline.typesNamed = groupBy(outline.types, ({ name }) => name);
  return outline;
}

function lineFinder(source: string, firstLine: number): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) breaks.push(at);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return firstLine + low;
  };
}
