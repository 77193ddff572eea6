/** Go visits a map in random order, so a program that depends on that order passes or fails by chance. */
import type { Editable } from "../../edits/edit.js";
import { variableOf } from "../../edits/scopes.js";
import { type Node, nodesOf, parseProgram, within } from "../../edits/tree.js";
import { childOf } from "../../syntax/nodes.js";

async function loopsOverMaps({ source, language }: Editable): Promise<Node[]> {
  if (language !== "go") return [];
  const program = await parseProgram({ source, language });
  return nodesOf(program, "range_clause").flatMap((clause) => {
    const subject = childOf(clause, "right");
    const declared = (subject && variableOf(program, subject)?.binder) ?? subject;
    const isMap = declared && declared !== clause && within(declared).some(({ type }) => type === "map_type");
    return isMap && clause.parent ? [clause.parent] : [];
  });
}

/** A fault in such a program may make the order matter where it did not. */
export async function walksMap(program: Editable): Promise<boolean> {
  return (await loopsOverMaps(program)).length > 0;
}

/** Such a loop sees a random part of the map. Two passing runs prove little. */
export async function breaksOutOfMap(program: Editable): Promise<boolean> {
  return (await loopsOverMaps(program)).some((loop) =>
    within(loop).some(({ type }) => type === "break_statement"),
  );
}
