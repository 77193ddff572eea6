/** Applies hunks by their text, since a model's line numbers and indents are often off. */
import type { Hunk } from "./parts.js";

/** The strictest way in which the old lines can be found decides. */
const LIKENESSES: ((line: string) => string)[] = [
  (line) => line.trimEnd(),
  (line) => line.replace(/\s+/g, ""),
];

export function sideOf({ lines }: Hunk, sign: "-" | "+"): string[] {
  return lines.filter((line) => line.startsWith(sign) || line.startsWith(" ")).map((line) => line.slice(1));
}

/** `undefined` unless each hunk has one place. */
export function withHunks(code: string, hunks: Hunk[]): string | undefined {
  let lines = code.split("\n");
  const length = lines.length;
  for (const hunk of hunks) {
    const line = hunk.line === undefined ? undefined : hunk.line + lines.length - length;
    const edited = withHunk(lines, { ...hunk, line });
    if (!edited) return undefined;
    lines = edited;
  }
  return hunks.length > 0 ? lines.join("\n") : undefined;
}

function withHunk(lines: string[], hunk: Hunk): string[] | undefined {
  const old = sideOf(hunk, "-");
  if (old.every((line) => line.trim() === "")) {
    const at = hunk.line ?? (hunk.anchor ? anchorIn(lines, hunk) + 2 : 0);
    return at >= 1 && at <= lines.length + 1
      ? lines.slice(0, at - 1).concat(sideOf(hunk, "+"), lines.slice(at - 1))
      : undefined;
  }
  // Blank lines are not compared.
  const filled = lines.flatMap((line, at) => (line.trim() === "" ? [] : [at]));
  const wanted = old.filter((line) => line.trim() !== "");
  for (const like of LIKENESSES) {
    const [have, want] = [filled.map((at) => like(lines[at] as string)), wanted.map(like)];
    const starts = have.flatMap((_, start) =>
      want.every((line, at) => have[start + at] === line) ? [start] : [],
    );
    if (starts.length === 0) continue;
    if (hunk.of === "all" && withinLines(lines, hunk)) break;
    const places = starts.map((start) => filled.slice(start, start + want.length));
    const place = chosen(places, lines, hunk);
    return place && spliced(lines, hunk, place);
  }
  return withinLines(lines, hunk);
}

function anchorIn(lines: string[], { anchor }: Hunk): number {
  const at = anchor ? lines.findIndex((line) => line.trim().startsWith(anchor)) : -1;
  return at < 0 ? Number.NaN : at;
}

/** A place is the numbers of the lines that match. */
function chosen(places: number[][], lines: string[], hunk: Hunk): number[] | undefined {
  if (places.length === 1 || hunk.of === "first") return places[0];
  const anchor = anchorIn(lines, hunk);
  return (
    places.find(([start]) => start === (hunk.line ?? 0) - 1) ?? places.find(([start = 0]) => start >= anchor)
  );
}

/** New lines are indented as much more or less as the old ones turned out to be. */
function spliced(lines: string[], hunk: Hunk, place: number[]): string[] {
  const marginOf = (line: string): string => line.slice(0, Math.max(0, line.search(/\S/)));
  const result: string[] = [];
  let [next, matched] = [place[0] as number, 0];
  let shift = { from: "", to: "" };
  for (const [at, line] of hunk.lines.entries()) {
    const text = line.slice(1);
    if (line.startsWith("+")) {
      const [depth, from] = [marginOf(text).length, shift.from.length];
      const margin = depth >= from ? shift.to + marginOf(text).slice(from) : shift.to.slice(from - depth);
      result.push(shift.from === shift.to ? text : margin + text.trimStart());
    } else if (text.trim() !== "") {
      const found = place[matched++] as number;
      // A line that stays may have lost the space before it, so only a change's own indent tells.
      const isGuide = line.startsWith("-")
        ? !hunk.lines[at - 1]?.match(/^-\s*\S/)
        : marginOf(text) !== "" && marginOf(lines[found] as string).length !== marginOf(line).length;
      if (isGuide) shift = { from: marginOf(text), to: marginOf(lines[found] as string) };
      if (line.startsWith(" ")) for (const kept of lines.slice(next, found + 1)) result.push(kept);
      next = found + 1;
    }
  }
  return [...lines.slice(0, place[0]), ...result, ...lines.slice(next)];
}

/** An edit tool replaces any stretch of text, not only whole lines. */
function withinLines(lines: string[], hunk: Hunk): string[] | undefined {
  const [old, replacement] = [sideOf(hunk, "-").join("\n"), sideOf(hunk, "+").join("\n")];
  const [head = "", ...rest] = lines.join("\n").split(old);
  if (rest.length === 0 || !hunk.of || (rest.length > 1 && hunk.of === "only")) return undefined;
  return (head + replacement + rest.join(hunk.of === "all" ? replacement : old)).split("\n");
}
