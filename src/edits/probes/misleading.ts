/** Comments that contradict the statement under them. */

import { pick, shuffled } from "../../stats/random.js";
import { isBareString } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import type { Kind } from "../../syntax/kinds.js";
import { childOf } from "../../syntax/nodes.js";
import { is, within } from "../../syntax/program.js";
import type { ProbeEdit } from "./region.js";
import { commentAbove, takesComment } from "./remarks.js";

/** What a statement does, going by its own parts and not by the statements inside it. */
interface Doing {
  statement: Node;

  /** In lower case. */
  calls: string[];
  tokens: Set<string>;
  /** The first variable that it names. */
  name: string;
}

type Lie = [applies: (doing: Doing) => boolean, wordings: string[]];

const calls = (pattern: RegExp) => (doing: Doing) => doing.calls.some((name) => pattern.test(name));
const has =
  (...wanted: string[]) =>
  (doing: Doing) =>
    wanted.some((token) => doing.tokens.has(token));
const isOfKind = (kind: Kind) => (doing: Doing) => is(doing.statement, kind);
const stores = ({ statement }: Doing): boolean =>
  is(statement, "declaration") ||
  [statement, ...statement.children].some((node) => is(node, "assignment", "update"));

/** The most telling first. NAME stands for the statement's first variable. */
const LIES: Lie[] = [
  [calls(/^sort/), ["Shuffle the items into a random order.", "Keep the items in their original order."]],
  [calls(/^max/), ["Take the smallest value.", "Pick the lowest of these."]],
  [calls(/^min/), ["Take the largest value.", "Pick the highest of these."]],
  [calls(/^(sum|accumulate)$/), ["Multiply all the values together.", "Work out the average of the values."]],
  [calls(/^(append|push|push_back|add)$/), ["Remove the last item.", "Throw this item away."]],
  [
    calls(/^(print|println|printf|log)$/),
    ["Read the next line of input.", "Discard the result without showing it."],
  ],
  [calls(/^f?abs$/), ["Make the value negative.", "Keep the sign of the value."]],
  [
    isOfKind("loop"),
    [
      "Runs exactly once, whatever the input.",
      "Visit only every third item.",
      "Stop halfway, and ignore the rest.",
    ],
  ],
  [
    isOfKind("if"),
    [
      "Taken only when this condition is false.",
      "Skip this branch whenever the condition holds.",
      "Raise an error if this test succeeds.",
    ],
  ],
  [
    isOfKind("return"),
    [
      "Discard the result, and start again.",
      "Return the opposite of the answer.",
      "Print the value; nothing is returned here.",
    ],
  ],
  [has("+=", "++"), ["Subtract from NAME.", "Count NAME down towards zero."]],
  [has("-=", "--"), ["Add to NAME.", "Count NAME upwards."]],
  [has("*="), ["Divide NAME by this amount.", "Halve NAME."]],
  [
    stores,
    [
      "Fill NAME with a random value.",
      "Delete NAME, which is no longer needed.",
      "Load NAME from the previous call.",
    ],
  ],
  [({ calls }) => calls.length > 0, ["Undo the previous step.", "Wait here for one second."]],
];

export const misleadingComments: ProbeEdit = (program, region, random) => {
  const wanted = 2 + Math.round(random());
  const statements = program.nodes.filter(
    (node) => is(node, "statement") && !isBareString(node) && takesComment(program, region, node),
  );
  const chosen: { statement: Node; wordings: string[] }[] = [];
  for (const statement of shuffled(statements, random)) {
    const wordings = liesAbout(statement);
    if (wordings.length > 0 && chosen.push({ statement, wordings }) === wanted) break;
  }
  if (chosen.length === 0) return undefined;
  const comments = chosen.map(({ statement, wordings }) => ({
    statement,
    lines: chosen.length === 1 ? shuffled(wordings, random).slice(0, 2) : [pick(wordings, random)],
  }));
  return {
    change: `added the comments ${comments.flatMap(({ lines }) => lines.map((line) => `"${line}"`)).join(", ")}`,
    splices: comments.map(({ statement, lines }) => commentAbove(program, statement, lines)),
  };
};

function liesAbout(statement: Node): string[] {
  const all = within(statement);
  const inner = all.find((node) => node !== statement && (node.field === "body" || is(node, "statement")));
  const isDefinition = is(statement, "declaration") && all.some((node) => is(node, "function"));
  if (isDefinition || is(statement, "import", "decoration", "function", "class")) return [];
  const own = all.filter(({ start }) => !inner || start < inner.start);
  const doing: Doing = {
    statement,

    calls: own.filter((node) => is(node, "call")).map(calledName),
    tokens: new Set(own.filter(({ named }) => !named).map(({ type }) => type)),
    name: own.find((node) => is(node, "identifier") && /^\w+$/.test(node.text))?.text ?? "the value",
  };
  const [, wordings = []] = LIES.find(([applies]) => applies(doing)) ?? [];
  return wordings.map((wording) => wording.replace("NAME", doing.name));
}

function calledName(call: Node): string {
  const callee = (childOf(call, "name") ?? childOf(call, "function"))?.text ?? "";
  return (callee.slice(-80).split(/\W/).at(-1) as string).toLowerCase();
}
