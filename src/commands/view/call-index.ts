/** Finds a row's calls in the run folder's file of calls. */
import { existsSync } from "node:fs";
import { Numbers } from "../../base/numbers.js";
import { isRecord, tryParseJson } from "../../base/text.js";
import { StoredRows } from "../../runs/stored-rows.js";
import type { StoredCall } from "../../runs/transcripts.js";
import { MOST_CALLS, type Transcript } from "../score/report/samples/transcript.js";

/** What a call is about comes before this key, and its long texts after. No string in JSON can hold it. */
const AFTER_SUBJECT = Buffer.from(',"metric":');
const FIRST_TASK_KEY = 2 ** 31;

/** `line` is that of `results.jsonl`, from 1. */
export type CallIndex = (line: number, taskId: string) => Transcript;

export async function indexCalls(path: string, most: number = MOST_CALLS): Promise<CallIndex> {
  if (!existsSync(path)) return () => ({ calls: [], total: 0 });
  // Pairs of a line or a task, and a call about it.
  const [subjects, calls] = [new Numbers(), new Numbers()];
  let index = 0;
  const stored = await StoredRows.scan<StoredCall>(path, (bytes, from, to) => {
    const { lines, task_id } = readSubject(bytes.subarray(from, to));
    for (const subject of lines ?? (task_id === undefined ? [] : [keyOfTask(task_id)])) {
      subjects.push(subject);
      calls.push(index);
    }
    index++;
  });
  function about(subject: number): number[] {
    const found = [];
    for (let at = 0; at < subjects.length; at++) if (subjects.at(at) === subject) found.push(calls.at(at));
    return found;
  }
  return (line, taskId) => {
    const ofTask = about(keyOfTask(taskId)).filter((at) => stored.at(at)?.task_id === taskId);
    const all = [...about(line), ...ofTask];
    const shown = all.slice(0, most).flatMap((at) => stored.at(at) ?? []);
    const placed = shown.map((call) => ({
      ...call,
      isOfTask: !call.lines,
      side: call.sides?.[call.lines?.indexOf(line) ?? -1],
    }));
    // In the file, a pair's answers stand in no order, so that the scorer cannot tell them apart.
    return {
      calls: placed.sort((a, b) => Number(a.side !== "a") - Number(b.side !== "a")),
      total: all.length,
    };
  };
}

function readSubject(line: Buffer): Pick<StoredCall, "lines" | "task_id"> {
  const end = line.indexOf(AFTER_SUBJECT);
  const head = end < 0 ? undefined : tryParseJson(`${line.toString("utf8", 0, end)}}`);
  // Another program may have put the keys in another order.
  const call = isRecord(head) && "task_id" in head ? head : tryParseJson(line.toString().trim());
  return isRecord(call) ? call : {};
}

/** Above every line. Two tasks may share one. */
function keyOfTask(id: string): number {
  let hash = 0;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 16_777_619);
  return FIRST_TASK_KEY + (hash >>> 1);
}
