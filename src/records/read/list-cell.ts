import { RowProblem } from "../../base/errors.js";
import { isRecord } from "../../base/text.js";
import { parseLiteral } from "../../values/literal.js";
import { parseJson } from "../../values/parse-json.js";
import { exactJson } from "../../values/show-value.js";
import { isKind } from "../../values/value-parts.js";

/** The list or object that a table or a data set wrote as text, in JSON or as a Python literal. Any other cell is unchanged. */
export function structureIn(cell: unknown): unknown {
  if (typeof cell !== "string" || !/^\s*[[{]/.test(cell)) return cell;
  const value = attempt(() => parseJson(cell)) ?? attempt(() => parsePython(cell));
  return Array.isArray(value) || isRecord(value) ? value : cell;
}

/** The same, for a cell in which text that reads as an object is code. */
export function listInCell(cell: unknown): unknown[] | undefined {
  const value = structureIn(cell);
  return Array.isArray(value) ? value : undefined;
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
