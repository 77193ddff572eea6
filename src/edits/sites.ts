/** Builds the places where an edit applies, each with the words that describe it. */

import { shorten } from "../base/text.js";
import type { Typed, Vetoes } from "../languages/parts/edits.js";
import type { Random } from "../stats/random.js";
import type { Node } from "../syntax/grammar.js";
import { replace } from "../syntax/splice.js";
import type { Site } from "./edit.js";
import type { Program } from "./program.js";
import { typedView } from "./types.js";

export type FindSites = (program: Program, random: Random) => Site[];

/** Code as a description of a change quotes it. */
export function quoted(code: string): string {
  return `\`${shorten(code.replace(/\s+/g, " "), 60)}\``;
}

export function becomes(node: Node, text: string): Site {
  return { change: `${quoted(node.text)} became ${quoted(text)}`, splices: [replace(node, text)] };
}

/** A site for each of these nodes whose text the table has. */
export function exchanges(nodes: Node[], table: Map<string, string>): Site[] {
  return nodes.flatMap((node) => {
    const text = table.get(node.text);
    return text === undefined ? [] : [becomes(node, text)];
  });
}

/** Whether the program's language rules an edit out at this site. */
export function holdsBack<Edit extends keyof Vetoes>(
  program: Program,
  edit: Edit,
  site: VetoedSite<Edit>,
): boolean {
  const veto = program.rules.holdsBack?.[edit] as
    | ((site: VetoedSite<Edit>, typed: Typed) => boolean)
    | undefined;
  return veto?.(site, typedView(program)) ?? false;
}

type VetoedSite<Edit extends keyof Vetoes> = Parameters<Required<Vetoes>[Edit]>[0];
