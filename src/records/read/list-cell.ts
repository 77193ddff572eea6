import { RowProblem } from "../../base/errors.js";
import { isRecord } from "../../base/text.js";
import { parseJson } from "../../values/parse-json.js";

const PYTHON_TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|\b(?:True|False|None)\b/g;
const CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "null" };
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** A list in a spreadsheet's cell, written as JSON or, as pandas does, as a Python literal. */
export function parseListCell(cell: string, objectAllowed: boolean): unknown {
  if (!/^\s*[[{]/.test(cell)) return undefined;
  const value = tryJson(cell) ?? tryJson(cell.replace(PYTHON_TOKEN, pythonTokenAsJson));
  return Array.isArray(value) || (objectAllowed && isRecord(value)) ? value : undefined;
}

function tryJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof RowProblem && !error.overLimit) return undefined;
    throw error;
  }
}

function pythonTokenAsJson(token: string): string {
  const characterOf = (_: string, code: string): string =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
  return (
    CONSTANTS[token] ??
    JSON.stringify(
      token.slice(1, -1).replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|.)/g, characterOf),
    )
  );
}
