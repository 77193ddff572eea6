/** What the terminal and the page both say of a run of `generate`. */
import { count, formatCount, shorten } from "../../../base/text.js";
import { sum } from "../../../stats/describe.js";
import type { GenerateSummary } from "../results.js";

export const COUNT_HEADS = ["samples", "of them cut off", "missing"];

export function countRows({ models }: GenerateSummary): string[][] {
  return Object.entries(models).map(([model, { samples, cut_off, missing }]) => [
    model,
    ...[samples, cut_off, missing].map((figure) => formatCount(figure)),
  ]);
}

export function notesOnGenerated({ models, missing, generated }: GenerateSummary): string[] {
  const notes = [...new Set(missing.map(({ cause }) => cause))].map((cause) => {
    const alike = missing.filter((sample) => sample.cause === cause);
    const example = `${shorten(alike[0]?.id ?? "", 80)}: ${shorten(alike[0]?.reason ?? "", 400)}`;
    return `${count(alike.length, "sample")} missing (${cause}), such as ${example}`;
  });
  const cutOff = sum(Object.values(models).map(({ cut_off }) => cut_off));
  if (cutOff > 0)
    notes.push(
      `${count(cutOff, "sample")} reached the limit on tokens. To let replies finish, raise --max-tokens.`,
    );
  if (generated.sees_tests)
    notes.push(
      "Failing samples were revised after seeing their tests. Report them apart from first attempts.",
    );
  return notes;
}
