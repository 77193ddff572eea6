/** Small functions that nothing calls. They need no import, and declare nothing but their parameters. */

import { shuffled } from "../../stats/random.js";
import { findMainFunction } from "../../syntax/functions.js";
import { childOf, namedChildren } from "../../syntax/nodes.js";
import { contains, is, listNodes, type Span } from "../../syntax/program.js";
import { insertAt, type Splice } from "../../syntax/splice.js";
import { freshName, styledName } from "../names.js";
import type { Program } from "../program.js";
import { blockLines, ifLines, indented, returnLine } from "../writing.js";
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
  const macros = new Set(listNodes(program, "macroName").map(({ text }) => text));
  const safe = (word: string): string => (macros.has(word) ? freshName(program, [word]) : word);
  const written = (expression: string): string => expression.replace(/[a-z]+/g, safe);
  const giving = (expression: string): string[] => [returnLine(program, written(expression))];
  return blockLines(program, program.rules.writing.signature(own, parameters.map(safe)), [
    ...cases.flatMap(([condition, value]) => ifLines(program, written(condition), giving(value))),
    ...giving(result),
  ]);
}

/** Last in the file. Where functions are members, last in the outermost class around the main method. */
function placed(program: Program, region: Span, lines: string[]): Splice | undefined {
  if (!program.rules.hasOnlyMembers) return atEnd(program, region, lines);
  const method = findMainFunction(program)?.node;
  const holder = method && namedChildren(program.root).find((node) => contains(node, method));
  if (holder === method) return atEnd(program, region, lines);
  const lastMember = is(holder, "class") ? childOf(holder, "body")?.children.at(-2) : undefined;
  if (!lastMember || lastMember.end < region.start || lastMember.end > region.end) return undefined;
  return insertAt(lastMember.end, `\n${indented(program, lines).join("\n")}`);
}
