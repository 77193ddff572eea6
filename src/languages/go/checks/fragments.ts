import { closerAt } from "../../../syntax/brackets.js";
import { shapeOf, sourceOf } from "../../../syntax/shape.js";
import type { FragmentRules } from "../../parts/checks.js";
import { closeBraces, withoutElisions } from "../../shared/checks.js";
import { syntax } from "../syntax.js";

export const fragments: FragmentRules = {
  mend: (text) => [withTerminators(withoutElisions(text))],
  close: (text) => closeBraces(sourceOf(text, syntax)),
  patternPlaces: [
    ["func _() {\n", "\n}"],
    ["", ""],
    ["var _ ", ""],
  ],
};

/** Go lets the last semicolon before a closing bracket go, but the grammar does not always. */
function withTerminators(text: string): string {
  const shape = shapeOf(text, syntax);
  const groups = [...shape.matchAll(/\b(?:const|var|type)\s*\(/g)];
  const ends = new Set(groups.map(({ index }) => closerAt(shape, index)));
  return text
    .replace(/(?<=[^;(\s][ \t]{0,9})\)/g, (closer, at: number) => (ends.has(at) ? ";)" : closer))
    .replace(/(\b(?:case [^:\n]{1,200}|default):[^{}\n]{0,200}[^;{}\s:])[ \t]*\}/g, "$1;}");
}
