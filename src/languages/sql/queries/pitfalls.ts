/** Mistakes that are common enough to count against a query where no other query can. */
import { outlineOf } from "../../../syntax/brackets.js";
import { readSource } from "./text.js";

const KEEPS_UNMATCHED =
  /\b(?:includ(?:e|es|ing)|even)\b[^.;]{0,60}\b(?:no|none|zero|without|never|not)\b|\b0 (?:if|for|when)\b/i;

export function findPitfalls(code: string, statement: string): string[] {
  const { shape } = readSource(code);
  const outline = outlineOf(shape);
  const isOuter = /\b(?:LEFT|RIGHT|FULL)\s+(?:OUTER\s+)?JOIN\b/i.test(outline);
  const isSimple = shape.match(/\bSELECT\b/gi)?.length === 1;
  const keepsUnmatched = KEEPS_UNMATCHED.test(statement);
  return [
    /\b(?:WHERE|AND|OR|ON|WHEN)\s+[\w."]+\s*(?:=|!=|<>)\s*NULL\b/i.test(shape) &&
      "It compares a value with NULL by an operator, which is never true.",
    isSimple &&
      keepsUnmatched &&
      isOuter &&
      /\bCOUNT\s*\(\s*[*1]\s*\)/i.test(shape) &&
      "It has COUNT(*) over an outer join, which counts a row without a match as 1.",
    isSimple &&
      keepsUnmatched &&
      !isOuter &&
      /\bJOIN\b/i.test(outline) &&
      !/\bCROSS\s+JOIN\b/i.test(outline) &&
      "The task seems to ask for rows without a match too, and an inner join drops them.",
  ].filter((text) => typeof text === "string");
}
