import { times } from "../../../base/lists.js";
import { outlineOf } from "../../../syntax/brackets.js";
import type { Order } from "../../parts/queries.js";
import { readSource } from "./text.js";

const LIMIT = /^LIMIT\s+(?:(?<before>\d+)\s*,\s*\d+|\d+(?:\s+OFFSET\s+(?<after>\d+))?)$/i;

export function readOrder(code: string): Order | undefined {
  const outline = outlineOf(readSource(code).shape);
  let end = outline.length;
  while (/[\s;]/.test(outline.charAt(end - 1))) end--;
  const start = outline.lastIndexOf(";", end - 1) + 1;
  const last = outline.slice(start, end);
  if (!/\bORDER\s+BY\b/i.test(last) || /\b(?:UPDATE|DELETE|INSERT|CREATE)\b/i.test(last)) return undefined;

  const limitAt = last.search(/\bLIMIT\b/i);
  const keysEnd = limitAt < 0 ? end : start + limitAt;
  const followedBy = (rest: string): Order => ({
    breakTies(width, direction) {
      const keys = times(width, (at) => `, ${at + 1}${direction === "descending" ? " DESC" : ""}`);
      return `${code.slice(0, keysEnd)}${keys.join("")} ${rest}`;
    },
  });
  const limit = LIMIT.exec(outline.slice(keysEnd, end))?.groups;
  return {
    ...followedBy(code.slice(keysEnd, end)),
    cut: limit && { skipped: Number(limit.before ?? limit.after ?? 0), whole: followedBy("") },
  };
}
