/** Why samples scored as they did, for the terminal. A page has its table of samples. */

import { shorten } from "../../../base/text.js";
import { isChecked } from "../../../records/check.js";
import type { Score } from "../../../records/score.js";
import { type Content, list, sentence } from "../../../report/blocks.js";
import { column, table } from "../../../report/table.js";
import type { Summary } from "../../../runs/summary.js";
import { rounded } from "../../../stats/describe.js";
import type { Shown } from "./shown-samples.js";
import { describeLines, describeStage } from "./wording.js";

const MOST_IN_FULL = 3;
const MOST_LOWEST = 8;
const MOST_CHECKS = 30;

export function reasons({ samples, metrics, rank }: Summary, shown: Shown[]): Content {
  const hasModels = new Set(shown.map(({ result }) => result.model)).size > 1;
  const authorOf = ({ model }: Shown["result"]): string =>
    hasModels && rank ? ` by ${shorten(model, 200)}` : "";
  // For a file or two, the reason is what the user came for.
  if (samples <= MOST_IN_FULL)
    return shown.map(({ result }) =>
      Object.entries(result.scores).map(([name, score]) =>
        inFull(`${shorten(result.id.replace(/\s+/g, " "), 40)}${authorOf(result)}: ${name}`, score),
      ),
    );
  const staged = Object.keys(metrics).find((name) => metrics[name]?.stages);
  if (!staged || rank) return undefined;
  const all = shown.map(({ result: { id, scores } }) => ({ id, score: scores[staged] as Score }));
  const lowest = all.sort((a, b) => (a.score.value ?? 2) - (b.score.value ?? 2)).slice(0, MOST_LOWEST);
  return table(lowest, [
    column(samples <= MOST_LOWEST ? "sample" : "lowest samples", ({ id }) => id),
    column(staged, ({ score }) => score.value?.toFixed(3) ?? "unscored"),
    column("stage", ({ score }) => describeStage(score), { holds: "names" }),
    column("reason", ({ score }) => score.reason, { holds: "words" }),
  ]);
}

function inFull(subject: string, score: Score): Content {
  const stage = describeStage(score);
  const plain = score.value === null ? "unscored" : rounded(score.value, 3);
  const value = stage ? `${score.value?.toFixed(3)} (stage: ${stage})` : plain;
  const title = `${subject} ${value}. ${shorten(score.reason ?? "", 600)}`;
  const unmet = isChecked(score) ? score.checks.filter(({ passed }) => !passed).slice(0, MOST_CHECKS) : [];
  const checks = unmet.map(({ text, passed, reason, line, lines = line ? [line] : [] }) => {
    const words = `${text.replace(/\.$/, "")}: ${reason}`.replace(/\s+/g, " ");
    return `${passed === null ? "open" : "broken"}${lines.length > 0 ? `, ${describeLines(lines)}` : ""}: ${shorten(words, 240)}`;
  });
  const unread = Array.isArray(score.unread_examples) ? score.unread_examples : [];
  const items = [
    ...checks,
    ...unread.map((each) => `could not be read, so not checked: ${String(each).replace(/\s+/g, " ")}`),
  ];
  return items.length > 0 ? list(items, { title }) : sentence(title);
}
