/** Limits on lines, parameters, functions and classes. All are inclusive. */
import { groupBy } from "../../../base/group-by.js";
import { count } from "../../../base/text.js";
import type { Routine } from "../../../syntax/outline/outline.js";
import type { Answer } from "./answer.js";
import {
  absent,
  concluded,
  type Finding,
  open,
  type Program,
  type RuleOf,
  TYPE_KEYWORDS,
  weighed,
  witnessed,
} from "./finding.js";

/** The lines of the program, without each block's outer blank lines. */
function codeLines({ program }: Answer): { text: string; line: number }[] {
  return program.flatMap((block) => {
    const lines = block.text.split("\n").map((text, index) => ({ text, line: block.line + index }));
    const isFilled = ({ text }: { text: string }): boolean => text.trim() !== "";
    return lines.slice(Math.max(0, lines.findIndex(isFilled)), lines.findLastIndex(isFilled) + 1);
  });
}

function largest<T>(items: T[], sizeOf: (item: T) => number): T | undefined {
  let best = items[0];
  for (const item of items) if (sizeOf(item) > sizeOf(best as T)) best = item;
  return best;
}

export function checkLineLength({ most }: RuleOf<"max-line-length">, answer: Answer): Finding {
  const lines = codeLines(answer).map(({ text, line }) => ({
    line,
    width: /[\uD800-\uDBFF]/.test(text) ? [...text].length : text.length,
  }));
  const longest = largest(lines, ({ width }) => width);
  return weighed(
    lines
      .filter(({ width }) => width > most)
      .map(({ line, width }) => ({
        line,
        reason: `This line has ${count(width, "character")}; the limit is ${most}.`,
      })),
    [],
    concluded(true, `The longest line has ${count(longest?.width ?? 0, "character")}.`, longest?.line),
  );
}

export function checkLineCount({ most }: RuleOf<"max-lines">, answer: Answer): Finding {
  const lines = codeLines(answer);
  const reason = `The ${answer.form === "code" ? "code" : "answer"} has ${count(lines.length, "line")}; the limit is ${most}.`;
  return concluded(lines.length <= most, reason, (lines[most] ?? lines.at(-1))?.line);
}

export function checkFunctionSize(
  { kind, most }: RuleOf<"max-parameters" | "max-function-lines">,
  { outline }: Program,
): Finding {
  const unit = kind === "max-parameters" ? "parameter" : "line";
  const sizeOf = ({ parameters, line, lastLine }: Routine): number =>
    unit === "line" ? lastLine - line + 1 : parameters.length;
  const functions = outline.routines.filter(({ hasBody }) => hasBody);
  const biggest = largest(functions, sizeOf);
  if (!biggest) return concluded(true, "No function is defined.");
  const offences = functions
    .filter((each) => sizeOf(each) > most)
    .map((each) => ({
      line: each.line,
      reason: `${each.name} has ${count(sizeOf(each), unit)}; the limit is ${most}.`,
      key: `${each.owner}.${each.name}`,
    }));
  const reason = `No function has more than ${biggest.name}'s ${count(sizeOf(biggest), unit)}.`;
  const finding = weighed(offences, [], concluded(true, reason, biggest.line));
  return unit === "line" ? { ...finding, isWitnessed: false } : finding;
}

/** What a later block shows again is one definition. Overloads within a block are several. */
function distinct<T extends { block: number; line: number }>(items: T[], keyOf: (item: T) => string): T[] {
  return [...groupBy(items, keyOf).values()]
    .flatMap((same) => same.filter(({ block }) => block === same.at(-1)?.block))
    .sort((a, b) => a.line - b.line);
}

export function checkCount(
  { kind, most }: RuleOf<"max-functions" | "max-classes">,
  { outline }: Program,
): Finding {
  const classes = distinct(
    outline.types.filter((type) => type.kind === "class"),
    (type) => `${type.package} ${type.name}`,
  );
  const functions = distinct(
    outline.routines.filter(({ hasBody }) => hasBody),
    (each) => `${each.package} ${each.owner} ${each.outer?.name} ${each.name} ${each.parameters.length}`,
  );
  const found = kind === "max-classes" ? classes : functions;
  const noun = kind === "max-classes" ? ["class", "classes"] : ["function", "functions"];
  const reason = `The code defines ${found.length} ${noun[found.length === 1 ? 0 : 1]}; the limit is ${most}.`;
  const excess = found[most];
  if (kind === "max-classes" && found.length === 0) return absent(true, reason, TYPE_KEYWORDS);
  if (!excess) return concluded(true, reason, found.at(-1)?.line);
  const doubtful = kind === "max-classes" ? classes.filter((type) => type.resemblesInterface) : [];
  const offences = most === 0 ? found.map(({ line }) => ({ line, reason })) : undefined;
  return found.length - doubtful.length > most
    ? { ...witnessed(false, reason, excess.line), offences }
    : open(`It depends on whether ${doubtful[0]?.name} is a class or an interface.`, doubtful[0]?.line);
}
