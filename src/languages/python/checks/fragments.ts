import { outlineOf } from "../../../syntax/brackets.js";
import { dedented, shapeOf, sourceOf } from "../../../syntax/shape.js";
import { preorder } from "../../../syntax/tree.js";
import type { FragmentRules } from "../../parts/checks.js";
import { findCut } from "../../shared/checks.js";
import { syntax } from "../syntax.js";

const DEEP_INDENT = " ".repeat(64);

export const fragments: FragmentRules = {
  mend: (text) => [withDeepContinuations(dedented(sourceOf(text, syntax)))],
  close(text) {
    const source = sourceOf(text, syntax);
    const { end } = findCut(source);
    const kept = text.slice(0, end);
    return source.shape.slice(0, end).trimEnd().endsWith(":") ? `${kept.trimEnd()} pass` : kept;
  },
  // The grammar lets a block be empty, which is how it reads a body that has lost its indent.
  findError: ({ root }) =>
    preorder([root]).find(({ type, children }) => type === "block" && children.length === 0)?.start,
};

/** Within brackets Python ignores indents, but the grammar minds one that is less than its block's. */
function withDeepContinuations(text: string): string {
  const shape = shapeOf(text, syntax);
  const outside = outlineOf(shape);
  return text.replace(/\n/g, (end, at: number) =>
    shape[at] === end && outside[at] !== end ? end + DEEP_INDENT : end,
  );
}
