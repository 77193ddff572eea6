/** The probes by name, and the user's choice among them. */

import { AssizeError } from "../../base/errors.js";
import { commaSeparated } from "../../base/lists.js";
import { shorten } from "../../base/text.js";
import { CODE_PROBES, type CodeProbe, isCodeProbe } from "../../edits/probes/catalogue.js";
import type { Side } from "../../records/pair.js";
import { CUES, type Cue, isCue } from "./judging/cues.js";

export const POSITION = "position";

const FAMILIES = new Map([
  ["code", Object.keys(CODE_PROBES)],
  ["cues", Object.keys(CUES)],
]);

/** The arms are numbered through `edits` and then `cues`. Position needs no calls of its own. */
export interface Probes {
  edits: CodeProbe[];
  cues: Cue[];
  position: boolean;
}

export function chooseProbes(
  given: string | string[] = "all",
  { isPairwise }: { isPairwise: boolean },
): Probes {
  const all = [POSITION, ...[...FAMILIES.values()].flat()];
  const fitting = isPairwise ? all : Object.keys(CODE_PROBES);
  const wanted = commaSeparated(given)
    .map((name) => name.toLowerCase().replaceAll("_", "-"))
    .flatMap((name) => (name === "all" ? fitting : (FAMILIES.get(name) ?? [name])));
  const misfit = wanted.find((name) => !fitting.includes(name));
  if (misfit !== undefined && all.includes(misfit))
    throw new AssizeError(
      `--probes: ${misfit} needs a judge that compares. Give a file of pairs, without -m.`,
    );
  if (misfit !== undefined || wanted.length === 0)
    throw new AssizeError(
      `--probes: there is no probe "${shorten(misfit ?? "", 60)}". Choose from ${fitting.join(", ")}.`,
    );
  const chosen = fitting.filter((name) => wanted.includes(name));
  return {
    edits: chosen.filter(isCodeProbe),
    cues: chosen.filter(isCue),
    position: chosen.includes(POSITION),
  };
}

export function listProbes({ edits, cues, position }: Probes): string[] {
  return [...(position ? [POSITION] : []), ...edits, ...cues];
}

export function describeProbe(name: string): string {
  if (isCodeProbe(name)) return CODE_PROBES[name].description;
  return isCue(name) ? CUES[name].description : "the answer is shown first";
}

/** How reports and kept calls name a probe on one answer of a pair. */
export function nameArm(probe: string, side: Side): string {
  return `${probe} on ${side}`;
}

/** An outcome in the report's table. */
export function fooledBy(probe: string): string {
  return `fooled by ${probe}`;
}
