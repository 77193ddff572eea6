import { classify, type ReadProgram } from "../syntax/program.js";
import { parserFor } from "../syntax/tree.js";
import type { Language } from "./language.js";

/** Undefined for a language that does not say what the nodes of its trees mean. */
export async function openReader({ syntax, grammar }: Language): Promise<ReadProgram | undefined> {
  if (!syntax?.grammar || !grammar) return undefined;
  const [parse, meanings] = await Promise.all([parserFor(syntax.grammar), grammar()]);
  return (source) => classify(parse(source), meanings);
}
