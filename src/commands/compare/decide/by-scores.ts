/** Pointwise comparison: each side is scored alone, and the higher score wins. */
import { addToGroup } from "../../../base/group-by.js";
import { sha256 } from "../../../base/text.js";
import { samplesOfRow } from "../../../input/interpret.js";
import { type Pair, SIDES, type Side } from "../../../records/pair.js";
import type { Row } from "../../../records/row.js";
import { isUnfinished, type Score } from "../../../records/score.js";
import type { Spool, Spooled } from "../../../runs/spool.js";
import type { Call } from "../../../runs/transcripts.js";
import { type Decision, decided, type PairList, undecided } from "../pair-spool.js";

/** The two sides as samples, with the row's tests and references. Nothing in them tells which side they were on. */
export function sidesAsSamples(pair: Pair, row: Row): Record<Side, Spooled> {
  const { task_id, problem, prompt, language } = pair;
  const [shared] = samplesOfRow({ ...row, values: { ...pair.columns, code: "" } }, {}, () => {});
  const sample = (side: Side): Spooled => {
    const input = pair[`input_${side}`];
    const code = input === undefined ? pair[side] : `Input:\n${input}\nExpected output:\n${pair[side]}`;
    const { wrong_code, error, difficulty } = pair;
    const fields = {
      ...shared,
      id: `${task_id}#${sha256(code).slice(0, 8)}`,
      model: pair[`model_${side}`] ?? "pairs",
      ...{ task_id, problem, prompt, language, code },
      ...(pair.repository && { repository: pair.repository, environment: pair.environment }),
      // A column such as the task's own `patch` must not stand in for the side.
      ...{ label: undefined, patch: undefined, files: undefined, completion: undefined },
      columns: { wrong_code, error, difficulty, ...shared?.columns },
    };
    return { seq: 0, file: row.place.file, fields };
  };
  return { a: sample("a"), b: sample("b") };
}

/**
 * A sample's place comes from its content. So the right answer does not come first because it is `a`, and an answer
 * that stands in many pairs gets one vote where a task's samples are checked against each other.
 */
function placeByContent({ fields }: Spooled): number {
  return Number.parseInt(sha256(JSON.stringify(fields)).slice(0, 13), 16);
}

/** Puts each side of the pairs into `samples`, once. */
export function spoolSides(pairs: PairList, samples: Spool): void {
  for (const { item } of pairs.items("task")) {
    const { task_id } = item.pair;
    const task = pairs.spool.task(task_id);
    if (task && samples.sizeOf(task_id) === 0) samples.putTask(task_id, task);
    for (const side of Object.values(item.sides ?? {})) {
      const seq = placeByContent(side);
      if (samples.isNew(String(seq))) samples.add({ ...side, seq });
    }
  }
}

/** Gives each pair its decision, once `samples` has been scored by `metrics`. */
export function decideByScores(pairs: PairList, samples: Spool, metrics: string[]): void {
  for (const { seq, item } of pairs.items("input")) {
    const sides = item.sides as Record<Side, Spooled>;
    const scores = metrics.map((name, metric): [string, Record<Side, Score>] => [
      name,
      {
        a: samples.score(placeByContent(sides.a), metric),
        b: samples.score(placeByContent(sides.b), metric),
      },
    ]);
    pairs.put(seq, { ...decide(scores), scores: Object.fromEntries(scores) });
  }
}

/** A call about an answer belongs to every pair that the answer stands in. */
export function copyCalls(samples: Spool, pairs: PairList): void {
  if (!samples.hasCalls()) return;
  const placesOf = new Map<number, [pair: number, side: Side][]>();
  for (const { seq, item } of pairs.items("input"))
    for (const side of SIDES)
      if (item.sides) addToGroup(placesOf, placeByContent(item.sides[side]), [seq, side]);
  let turn = 0;
  for (const { seqs, taskId, call } of samples.calls<Call>()) {
    const sideIn = new Map<number, Side | "both">();
    for (const [pair, side] of seqs.flatMap((seq) => placesOf.get(seq) ?? []))
      sideIn.set(pair, (sideIn.get(pair) ?? side) === side ? side : "both");
    const sides = sideIn.size > 0 ? [...sideIn.values()] : undefined;
    pairs.spool.putCall([0, 0, turn++], { taskId, seqs: [...sideIn.keys()], call: { ...call, sides } });
  }
}

/** Later metrics break ties. */
function decide(scores: [string, Record<Side, Score>][]): Decision {
  const said: string[] = [];
  for (const [name, both] of scores) {
    const missing = SIDES.filter((side) => both[side].value === null);
    const side = missing.find((each) => isUnfinished(both[each])) ?? missing[0];
    if (side)
      return undecided("scores", {
        cause: both[side].cause,
        reason: `${name} has no score for ${side}. ${both[side].reason}`,
      });
    const [a, b] = [both.a.value, both.b.value] as [number, number];
    said.push(`${name}: a has ${a}, and b has ${b}.`);
    if (a !== b) return decided("scores", a > b ? "a" : "b", said.join(" "));
  }
  return decided("scores", "tie", said.join(" "));
}
