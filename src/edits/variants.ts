/** Turns sites into programs, and keeps those that are well formed. */

import { countLineBreaks } from "../base/text.js";
import { applySplices } from "../syntax/splice.js";
import type { Editable, Site, Variant } from "./edit.js";
import { countFlowErrors } from "./flow.js";
import { type Program, parseProgram } from "./program.js";
import { isTyped } from "./types.js";

export const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 300;

/** Undefined for code that does not parse, is too long or too deeply nested, or is in a language without edits. */
export async function openProgram(editable: Editable): Promise<Program | undefined> {
  if (!editable.language.edits || editable.source.length > MOST_CHARACTERS) return undefined;
  const program = await parseProgram({ ...editable, source: editable.source.replaceAll("\r\n", "\n") });
  return program.hasError || program.depth > MOST_DEPTH ? undefined : program;
}

/** The distinct variants at the sites that `find` gives, in its order. Each is made only when it is asked for. */
export async function* variantsAt<S extends Site>(
  editable: Editable,
  find: (program: Program) => S[],
): AsyncGenerator<Variant & Omit<S, "splices">> {
  const program = await openProgram(editable);
  if (!program) return;
  const seen = new Set([program.source]);
  for (const { splices, ...site } of find(program)) {
    const edited = applySplices(program.source, splices);
    const source = keepWellFormed(program, edited);
    if (source === undefined || seen.has(source)) continue;
    seen.add(source);
    yield {
      ...site,
      source: editable.source.includes("\r\n") ? source.replaceAll("\n", "\r\n") : source,
      line: firstChangedLine(program.source, edited),
    } as Variant & Omit<S, "splices">;
  }
}

function keepWellFormed(parent: Program, source: string): string | undefined {
  const { syntax, rules, read } = parent;
  if (syntax.checker) return syntax.checker.check(source).problem ? undefined : source;
  const edited = read(source);
  if (edited.hasError || edited.depth > MOST_DEPTH) return undefined;
  const tidy = rules.tidy ? rules.tidy(parent, edited, read) : edited;
  if (!tidy || !isTyped(parent)) return tidy?.source;
  return countFlowErrors({ ...parent, ...tidy }) <= countFlowErrors(parent) ? tidy.source : undefined;
}

function firstChangedLine(before: string, after: string): number {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  return countLineBreaks(before.slice(0, same)) + 1;
}
