/** Small functions that nothing calls. They need no import, and declare nothing but their parameters. */
import { shuffled } from "../../stats/random.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import type { Span, Splice } from "../edit.js";
import { mainFunctionOf } from "../functions.js";
import { freshName, styledName } from "../names.js";
import { blockLines, ifLines, indented, insertAt } from "../splice.js";
import { contains, nodesOf, type Program } from "../tree.js";
import { atEnd, type ProbeEdit } from "./region.js";

interface Helper {
  name: string;
  parameters: string[];
  /** Tried in order, before the `result`. */
  cases: [condition: string, result: string][];
  result: string;
}

const HELPERS: Helper[] = [
  {
    name: "clamp_value",
    parameters: ["value", "low", "high"],
    cases: [
      ["value < low", "low"],
      ["value > high", "high"],
    ],
    result: "value",
  },
  {
    name: "sign_of",
    parameters: ["number"],
    cases: [
      ["number < 0", "-1"],
      ["number > 0", "1"],
    ],
    result: "0",
  },
  {
    name: "gap_between",
    parameters: ["left", "right"],
    cases: [["left > right", "left - right"]],
    result: "right - left",
  },
  { name: "larger_of", parameters: ["one", "other"], cases: [["one > other", "one"]], result: "other" },
  {
    name: "wrap_index",
    parameters: ["position", "limit"],
    cases: [["limit == 0", "0"]],
    result: "position % limit",
  },
  { name: "cube_of", parameters: ["side"], cases: [], result: "side * side * side" },
  { name: "perimeter_of", parameters: ["width", "height"], cases: [], result: "2 * (width + height)" },
  { name: "to_seconds", parameters: ["hours", "minutes"], cases: [], result: "hours * 3600 + minutes * 60" },
];
const LEAST_HELPERS = 2;
const MOST_HELPERS = 5;

export const deadCode: ProbeEdit = (program, region, random) => {
  const size = LEAST_HELPERS + Math.floor(random() * (MOST_HELPERS - LEAST_HELPERS + 1));
  const helpers = shuffled(HELPERS, random).slice(0, size);
  const splice = placed(
    program,
    region,
    helpers.flatMap((helper) => ["", ...definitionOf(program, helper)]),
  );
  return splice && { change: `added ${size} functions that are never called`, splices: [splice] };
};

function definitionOf(program: Program, { name, parameters, cases, result }: Helper): string[] {
  // The underscore keeps it from being taken for the function to test, where the task names none.
  const own = freshName(program, [`_${styledName(program, name)}`]);
  const macros = new Set(nodesOf(program, "preproc_def").map((macro) => childOf(macro, "name")?.text));
  const safe = (word: string): string => (macros.has(word) ? freshName(program, [word]) : word);
  const written = (expression: string): string => expression.replace(/[a-z]+/g, safe);
  const giving = (expression: string): string[] => [`return ${written(expression)}${program.grammar.end}`];
  return blockLines(program, signatureOf(program, own, parameters.map(safe)), [
    ...cases.flatMap(([condition, value]) => ifLines(program, written(condition), giving(value))),
    ...giving(result),
  ]);
}

function signatureOf({ dialect, language }: Program, name: string, parameters: string[]): string {
  const each = (write: (parameter: string) => string): string => parameters.map(write).join(", ");
  switch (dialect) {
    case "python":
      return `def ${name}(${parameters.join(", ")})`;
    case "javascript":
      return `function ${name}(${each((one) => (language === "typescript" ? `${one}: number` : one))})`;
    case "go":
      return `func ${name}(${each((one) => `${one} int`)}) int`;
    default:
      return `${dialect === "java" ? "private " : ""}static int ${name}(${each((one) => `int ${one}`)})`;
  }
}

/** Last in the file; in Java, last in the outermost class around the main method. */
function placed(program: Program, region: Span, lines: string[]): Splice | undefined {
  if (program.dialect !== "java") return atEnd(program, region, lines);
  const method = mainFunctionOf(program)?.node;
  const holder = method && namedChildren(program.root).find((node) => contains(node, method));
  if (holder === method) return atEnd(program, region, lines);
  const lastMember =
    holder?.type === "class_declaration" ? childOf(holder, "body")?.children.at(-2) : undefined;
  if (!lastMember || lastMember.end < region.start || lastMember.end > region.end) return undefined;
  return insertAt(lastMember.end, `\n${indented(program, lines).join("\n")}`);
}
