/** Verdicts that were recorded elsewhere: one row for each call, or the lines of an earlier `compare`. */

import { AssizeError, RowProblem } from "../../../base/errors.js";
import { isRecord, shorten, shortenInside } from "../../../base/text.js";
import { readChat } from "../../../records/chat.js";
import { OTHER_NAMES } from "../../../records/field-names.js";
import { asName, asText, labelFromCell } from "../../../records/field-values.js";
import {
  type OrderVerdict,
  otherSide,
  type Pair,
  type PairVerdict,
  type Side,
} from "../../../records/pair.js";
import { authorOfSplit, checkColumnsOf, PAIR_NAMES } from "../../../records/pair-names.js";
import { hasCode } from "../../../records/pair-row.js";
import { asChoice, asKind } from "../../../records/pair-values.js";
import { listInCell } from "../../../records/read/list-cell.js";
import type { BadRow, Row } from "../../../records/row.js";
import { RowColumns } from "../../../records/row-columns.js";
import { asSides } from "../decide/judge-pair.js";
import { NOT_ASKED, overRepeats, verdictOfOrders, verdictOfPanel } from "../decide/votes.js";
import type { CompareOptions } from "../options.js";
import { LONGEST_TEXT, readVerdict } from "../verdicts/read-verdict.js";
import { acceptRows, type PairInput, type SourceRow, sourceRows } from "./source-rows.js";

const NAMES = {
  id: PAIR_NAMES.id,
  task_id: OTHER_NAMES.task_id,
  judge: ["judge_model", "judge_name"],
  verdict: ["decision", "predicted"],
  reply: ["raw", "response"],
  finish_reason: [],
  swapped: [],
  orders: [],
  label: [],
  gold: [],
  kind: [],
  model: PAIR_NAMES.model,
  model_a: [],
  model_b: [],
  difficulty: [],
} as const;

type Columns = RowColumns<keyof typeof NAMES>;
type Calls = [OrderVerdict[], OrderVerdict[]];

export interface Recorded {
  /** By id. The pairs have no text. */
  pairs: Map<string, { pair: Pair; calls: Map<string, Calls> }>;
  judges: string[];
  skipped: BadRow[];
}

/** A sample may have a column such as `gold` or `verdict` too, but not one that names a side. */
export function isVerdictRow(row: Row, chosen: PairInput["columns"]): boolean {
  const columns = new RowColumns(row, {});
  const isThere = (name: string): boolean => columns.has(name) || chosen[name] !== undefined;
  const namesSide = (name: string): boolean => asChoice(columns.peek(name)) !== undefined;
  if (["code", "solution", "completion", "patch"].some(isThere)) return false;
  return (
    ["orders", "swapped", "reply"].some(isThere) ||
    chosen.verdict !== undefined ||
    ["gold", "verdict", ...NAMES.verdict].some(namesSide) ||
    (!hasCode(row) && ["verdict", ...NAMES.verdict].some(isThere))
  );
}

export async function readRecorded(
  input: PairInput,
  { verdictsOf, reread = false }: Pick<CompareOptions, "verdictsOf" | "reread">,
  rows: AsyncIterable<SourceRow | BadRow> = sourceRows(input),
): Promise<Recorded> {
  const chosen = checkColumnsOf(NAMES, input.columns);
  const wanted =
    verdictsOf === undefined ? undefined : [verdictsOf].flat().flatMap((names) => names.split(","));
  const pairs: Recorded["pairs"] = new Map();
  const seen = new Set<string>();
  let number = 0;
  const skipped = await acceptRows(rows, input, (row) => {
    const columns: Columns = new RowColumns(row, chosen, NAMES);
    const { pair, first } = readPair(columns, row.key ?? `row-${++number}`);
    const entry = pairs.get(pair.id) ?? { pair, calls: new Map<string, Calls>() };
    if (pair.label && entry.pair.label && pair.label !== entry.pair.label)
      throw new RowProblem(
        `an earlier row gives the pair "${shorten(pair.id, 80)}" the other label. Give each pair an id of its own.`,
      );
    entry.pair.label ??= pair.label;
    const name = columns.take("judge", asName, "text") || (row.source ?? "recorded");
    for (const [judge, calls] of columns.has("orders")
      ? callsOfLine(columns, name)
      : [[name, oneCall(columns, first, reread)] as const]) {
      seen.add(judge);
      if (wanted && !wanted.includes(judge)) continue;
      const all = entry.calls.get(judge) ?? [[], []];
      for (const order of [0, 1] as const) all[order].push(...calls[order]);
      entry.calls.set(judge, all);
      pairs.set(pair.id, entry);
    }
  });
  const unknown = wanted?.find((judge) => !seen.has(judge));
  if (unknown !== undefined)
    throw new AssizeError(
      `--verdicts-of ${unknown}: there is no such judge. The judges are: ${shorten([...seen].join(", "), 600)}.`,
    );
  return { pairs, judges: wanted ?? [...seen], skipped };
}

/** With several judges on record, the majority's. */
export function recordedVerdict({ pairs, judges }: Recorded, id: string): PairVerdict {
  const members = [...(pairs.get(id)?.calls ?? [])].map(([judge, [first, second]]): [string, PairVerdict] => [
    judge,
    verdictOfOrders([overRepeats(first), overRepeats(second)]),
  ]);
  return { ...verdictOfPanel(members), judges: judges.length > 1 ? Object.fromEntries(members) : undefined };
}

/** `gold` is the place where the right answer was shown. Unless `swapped` says otherwise, the right answer is `a`. */
function readPair(columns: Columns, defaultId: string): { pair: Pair; first: Side } {
  const name = (field: keyof typeof NAMES): string | undefined =>
    columns.take(field, asName, "text or a number") || undefined;
  const side = (field: "label" | "gold"): Side | undefined => {
    const choice = columns.take(field, asChoice, '"a" or "b"');
    return choice === "tie" ? undefined : choice;
  };
  const asTruth = (value: unknown): boolean | undefined => {
    const given = labelFromCell(value);
    return [true, false, 1, 0].includes(given as boolean) ? Boolean(given) : undefined;
  };
  const [id, gold] = [name("id") ?? defaultId, side("gold")];
  const first = (columns.take("swapped", asTruth, "true or false") ?? gold === "b") ? "b" : "a";
  const model = name("model") ?? columns.takeFirst(["split"], authorOfSplit);
  const pair: Pair = {
    id,
    task_id: name("task_id") ?? id,
    kind: columns.take("kind", asKind, "codegen, repair or testgen") ?? "codegen",
    label: side("label") ?? (gold && (gold === "a" ? first : otherSide(first))),
    model_a: name("model_a") ?? model,
    model_b: name("model_b") ?? model,
    difficulty: name("difficulty"),
    ...{ problem: "", a: "", b: "", columns: {} },
  };
  return { pair, first };
}

function oneCall(columns: Columns, first: Side, reread: boolean): Calls {
  const [hasVerdict, hasReply] = (["verdict", "reply"] as const).map((field) =>
    columns.namesOf(field).some((name) => columns.has(name)),
  );
  if (!hasVerdict && !hasReply)
    throw new RowProblem(
      'the row has no "verdict", "reply" or "orders". Add one, or name its column with --column verdict=NAME.',
    );
  const text = columns.take("reply", (value) => asText(value) ?? readChat(value)?.reply, "text");
  const isCut = /^(length|max_tokens)$/i.test(columns.take("finish_reason", asText, "text") ?? "");
  const verdict =
    !hasVerdict || (reread && text !== undefined)
      ? readVerdict({ text: text ?? "", finish: isCut ? "length" : "stop" })
      : statedVerdict(
          columns.take("verdict", asText, "text") ?? "",
          text && shortenInside(text, LONGEST_TEXT),
        );
  return first === "a" ? [[verdict], []] : [[], [asSides(verdict, first)]];
}

function statedVerdict(stated: string, reply: string | undefined): OrderVerdict {
  const choice = asChoice(stated) ?? readVerdict({ text: stated, finish: "stop" }).choice;
  return choice
    ? { choice, reason: reply }
    : { choice, cause: "unreadable", reason: "No verdict was recorded.", reply };
}

function callsOfLine(columns: Columns, judge: string): (readonly [string, Calls])[] {
  const members = columns.peek("judges");
  const own = { orders: columns.peek("orders"), replies: columns.peek("replies") };
  return Object.entries(isRecord(members) ? members : { [judge]: own }).map(([name, line]) => {
    const { orders: given, replies } = isRecord(line) ? line : own;
    const orders = typeof given === "string" ? listInCell(given) : given;
    if (
      !Array.isArray(orders) ||
      orders.length > 2 ||
      !orders.every((choice) => choice === null || asChoice(choice))
    )
      throw new RowProblem('"orders" should be a list of two verdicts, each "a", "b", "tie" or null.');
    const inOrder = (order: number): OrderVerdict[] => {
      const kept: unknown = Array.isArray(replies) ? replies[order] : undefined;
      const { cause = "unreadable", reason, chance_a } = isRecord(kept) ? kept : {};
      const choice = asChoice(orders[order]) ?? null;
      const details = {
        reason: asText(reason),
        chance_a: typeof chance_a === "number" ? chance_a : undefined,
      };
      return [
        order < orders.length ? { choice, cause: choice ? undefined : String(cause), ...details } : NOT_ASKED,
      ];
    };
    return [name, [inOrder(0), inOrder(1)]];
  });
}
