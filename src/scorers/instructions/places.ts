/** The lines that break each check: in the answer as it was written, and for a patch also in the files that it changes. */
import type { Breach, Check } from "../../records/check.js";
import { sourceOf } from "./checks/decide.js";

type Place = Omit<Breach, "reason">;

const MOST_LINES = 1000;

/** A judge may name a line that is not there, or is blank. */
export function withPlaces(checks: Check[], answer: string, isPatch: boolean): Check[] {
  const texts = answer.split("\n");
  const places = isPatch ? placesInDiff(texts) : new Map<number, Place>();
  const lineOf = new Map([...places].map(([at, { file, line }]) => [`${file}:${line}`, at]));
  return checks.map(({ lines: named, ...check }) => {
    if (check.passed !== false) return check;
    const given = check.breaches?.flatMap(({ file, line }) => lineOf.get(`${file}:${line}`) ?? []) ??
      named ?? [check.line ?? 0];
    const isThere = (line: number): boolean =>
      check.by === "syntax" ? line > 0 : Boolean(texts[line - 1]?.trim());
    const lines = [...new Set(given)]
      .filter(isThere)
      .sort((a, b) => a - b)
      .slice(0, MOST_LINES);
    const [line] = lines;
    const inFiles =
      check.breaches ??
      lines.flatMap((at) => (places.has(at) ? [{ ...(places.get(at) as Place), reason: check.reason }] : []));
    const breaches = [...new Map(inFiles.map((each) => [`${each.file}:${each.line}`, each])).values()].slice(
      0,
      MOST_LINES,
    );
    return {
      ...check,
      ...(line !== undefined && { line, source: sourceOf(texts[line - 1] ?? ""), lines }),
      ...(breaches.length > 0 && { breaches }),
    };
  });
}

/** By its line in the text, from 1: the place of each line that a diff adds or keeps. */
function placesInDiff(lines: string[]): Map<number, Place> {
  const places = new Map<number, Place>();
  let [file, next] = ["", 0];
  for (const [at, line] of lines.entries()) {
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
    if (line.startsWith("+++ ") && lines[at - 1]?.startsWith("--- "))
      [file, next] = [line.slice(4).replace(/^b\/|\t.*/g, ""), 0];
    else if (start) next = Number(start);
    else if (next > 0 && /^(?:[+ ]|$)/.test(line)) places.set(at + 1, { file, line: next++ });
    else if (!/^[-\\]/.test(line)) next = 0;
  }
  return places;
}
