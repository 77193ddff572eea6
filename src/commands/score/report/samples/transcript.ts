import type { Side } from "../../../../records/pair.js";
import type { Spool } from "../../../../runs/spool.js";
import type { Call } from "../../../../runs/transcripts.js";

export const MOST_CALLS = 30;

export interface Transcript {
  /** The sample's own first, and then those about its whole task. At most `MOST_CALLS`. */
  calls: (Call & { isOfTask?: boolean; side?: Side | "both" })[];
  total: number;
}

/** Gives each sample its calls, in one pass over the spool's. */
export function withTranscripts<T extends { seq: number; result: { task_id: string } }>(
  shown: T[],
  spool: Spool,
): (T & { transcript: Transcript })[] {
  const keys = shown.flatMap(({ seq, result }) => [seq, result.task_id]);
  const found = new Map(keys.map((key): [number | string, Transcript] => [key, { calls: [], total: 0 }]));
  for (const { taskId, seqs, call } of spool.calls<Call>())
    for (const key of seqs.length > 0 ? seqs : [taskId]) {
      const transcript = key !== undefined && found.get(key);
      if (transcript && ++transcript.total <= MOST_CALLS)
        transcript.calls.push({ ...call, isOfTask: seqs.length === 0 });
    }
  return shown.map((sample) => {
    const [own, ofTask] = [
      found.get(sample.seq) as Transcript,
      found.get(sample.result.task_id) as Transcript,
    ];
    const calls = [...own.calls, ...ofTask.calls].slice(0, MOST_CALLS);
    return { ...sample, transcript: { calls, total: own.total + ofTask.total } };
  });
}
