import { count, shorten } from "../../../base/text.js";
import type { PairsSummary } from "../../../runs/summary.js";

export function describePairs({ total, tasks }: PairsSummary): string {
  return `Built ${count(total, "pair")} of a right and a wrong answer, on ${count(tasks, "task")}.`;
}

export function pairRows({ counts }: PairsSummary): [kind: string, author: string, pairs: string][] {
  return counts.map(({ kind, origin, author, pairs }) => [
    origin === "derived" ? `${kind}, derived from programs` : kind,
    shorten(author ?? "two authors", 40),
    String(pairs),
  ]);
}
