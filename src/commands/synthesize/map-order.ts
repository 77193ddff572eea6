/** Some languages visit a map in random order, so a program that depends on that order passes or fails by chance. */
import type { Editable } from "../../edits/edit.js";
import { parseProgram } from "../../edits/program.js";
import type { Node } from "../../syntax/grammar.js";
import { is, within } from "../../syntax/program.js";

async function loopsOverMaps(editable: Editable): Promise<Node[]> {
  const rules = await editable.language.edits?.();
  return rules?.findUnorderedLoops?.(await parseProgram(editable)) ?? [];
}

/** A fault in such a program may make the order matter where it did not. */
export async function walksMap(program: Editable): Promise<boolean> {
  return (await loopsOverMaps(program)).length > 0;
}

/** Such a loop sees a random part of the map. Two passing runs prove little. */
export async function breaksOutOfMap(program: Editable): Promise<boolean> {
  return (await loopsOverMaps(program)).some((loop) => within(loop).some((node) => is(node, "break")));
}
