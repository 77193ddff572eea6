/** How a score of `evidence` or `verdict` came about. A user's scorer may have put anything in these fields. */
import { capitalised, isRecord, shorten } from "../../../../base/text.js";
import { asShown } from "../../../../records/field-values.js";
import { listMoves } from "../../../../records/moves.js";
import type { Move, Score } from "../../../../records/score.js";
import { type Content, group, list, note, passage, sentence } from "../../../../report/blocks.js";
import { column, table } from "../../../../report/table.js";
import { remark, soft, strong, type Text, toned, withCode } from "../../../../report/text.js";
import { isBelieved } from "../../../../scorers/verdict/after-tests.js";

const MOST_ITEMS = 40;
const LONGEST_TEXT = 2000;

const listOf = <Item>(value: Item[] | undefined): Item[] =>
  Array.isArray(value) ? value.slice(0, MOST_ITEMS) : [];
const shown = (value: unknown): string => shorten(asShown(value), LONGEST_TEXT);

export function hasMoves(score: Score): boolean {
  return listMoves(score).length > 1;
}

export function unreadExamples({ unread_examples }: Score): Content {
  const examples = listOf(unread_examples);
  const which = examples.length === 1 ? "This example of the statement" : "These examples of the statement";
  return (
    examples.length > 0 &&
    group(
      "caution",
      sentence(
        toned(
          `${which} could not be read, so no sample was held to ${examples.length === 1 ? "it" : "them"}.`,
          "warn",
        ),
      ),
      examples.map((each) => passage(shown(each))),
      note("An example is read if it gives its input and its result as exact values."),
    )
  );
}

export function movesTable(score: Score): Content {
  if (!hasMoves(score)) return undefined;
  const moves = listOf(listMoves(score));
  const rows = moves.map((move, at) => ({ move, before: moves[at - 1] }));
  return group(
    "moves",
    table(rows, [
      column("what moved the score", ({ move, before }) => describeMove(move, before)),
      column("by", ({ move, before }) => before && describeChange(move.value, before.value)),
      column("to", ({ move }) => move.value.toFixed(3)),
    ]),
  );
}

function describeMove({ by, text }: Move, before?: Move): Text {
  const [first = "", ...rest] = shown(text).split("\n");
  return [
    by !== before?.by && strong(`${capitalised(shown(by))}: `),
    withCode(first),
    remark(before ? rest.join(" ") : "This is where it starts."),
  ];
}

/** Of the values as they are shown, so that the column adds up. */
function describeChange(after: number, before: number): Text {
  const change = Number(after.toFixed(3)) - Number(before.toFixed(3));
  const size = Math.abs(change).toFixed(3);
  if (Number(size) === 0) return soft("0");
  return change > 0 ? toned(`+${size}`, "good") : toned(`−${size}`, "bad");
}

/** What the runs showed, and the reason does not say. */
export function furtherFindings(score: Score): Content {
  const reason = score.reason ?? "";
  const opinions = Object.entries(isRecord(score.opinions) ? score.opinions : {});
  const ofJudges = opinions.flatMap(([judge, opinion]) =>
    listOf(opinion?.suites).flatMap((suite) => {
      if (!isRecord(suite) || reason.includes(suite.reason)) return [];
      const prefix = opinions.length > 1 ? `${judge}: ` : "";
      if (!isBelieved(suite))
        return `${prefix}Not counted, as these tests are probably unsound: ${suite.reason}`;
      return suite.missed > 0 || !hasMoves(score) ? prefix + suite.reason : [];
    }),
  );
  const all = new Set([...ofJudges, ...listOf(score.facts)].map(shown));
  return list([...all].map(withCode), { title: "Also found" });
}
