import { classify, type ReadProgram } from "../syntax/program.js";
import { openParser } from "../syntax/tree.js";
import type { Language } from "./language.js";

/** Undefined for a language that does not say what the nodes of its trees mean. */
export async function openReader({ syntax, grammar }: Language): Promise<ReadProgram | undefined> {
  if (!grammar) return undefined;
  const [parse, meanings] = await Promise.all([openParser(syntax), grammar()]);
  return parse && ((source) => classify(parse(source), meanings));
}
