import { groupBy } from "../../base/group-by.js";
import type { ParsedProgram } from "../grammar.js";

import { lookUp } from "./look-up.js";
import { emptyOutline, FRAGMENT, type Outline } from "./outline.js";
import type { Assignment, OutlineReader } from "./reader.js";
import { walk } from "./walk.js";

/** The readers are recursive. */
export const DEEPEST_TREE = 1000;

interface PlacedProgram {
  program: ParsedProgram;
  /** The line of the answer on which its source starts. */
  line: number;
}

/** One outline for all the blocks of an answer. */
export function readOutline(blocks: PlacedProgram[], reader: OutlineReader): Outline {
  const outline = emptyOutline();
  const assignments: Assignment[] = [];
  for (const [block, { program, line }] of blocks.entries()) {
    const lineAt = lineFinder(program.source, line);
    walk({ outline, assignments, reader, program, block, lineAt, level: "global" });
  }
  for (const { path, value, line, site } of assignments) {
    const found = lookUp(outline, path, site);
    if (found?.rest.length === 0) found.variable.later.push({ value, line, routine: site.routine });
    else if (!found && path.length === 1 && path[0]) outline.undeclared.push({ name: path[0], line });
  }
  outline.types = outline.types.filter(({ name }) => name !== FRAGMENT);
  reader.finish?.(outline);
  outline.routinesNamed = groupBy(outline.routines, ({ name }) => name);
  outline.typesNamed = groupBy(outline.types, ({ name }) => name);
  return outline;
}

export function lineFinder(source: string, firstLine: number): (offset: number) => number {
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
