import { RowProblem } from "../../base/errors.js";
import { isRecord } from "../../base/text.js";
import { parseLiteral } from "../../values/literal.js";
import { parseJson } from "../../values/parse-json.js";
import { exactJson } from "../../values/show-value.js";
import { isKind } from "../../values/value-parts.js";

/** A list in a spreadsheet's cell, written as JSON or, as pandas does, as a Python literal. */
export function parseListCell(cell: string, objectAllowed: boolean): unknown {
  if (!/^\s*[[{]/.test(cell)) return undefined;
  const value = attempt(() => parseJson(cell)) ?? attempt(() => parsePython(cell));
  return Array.isArray(value) || (objectAllowed && isRecord(value)) ? value : undefined;
}

/** Code may read as a set or a tuple, as `{1}` and `[1], [2]` do. */
function parsePython(cell: string): unknown {
  const value = parseLiteral(cell);
  return Array.isArray(value) || isKind(value, "dict") ? parseJson(exactJson(value)) : undefined;
}

function attempt(parse: () => unknown): unknown {
  try {
    return parse();
  } catch (error) {
    if (error instanceof RowProblem && !error.overLimit) return undefined;
    throw error;
  }
}
