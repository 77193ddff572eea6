/** The rows of `score`, as its run folder has them. */
import { isRecord } from "../../../../base/text.js";
import { isChecked } from "../../../../records/check.js";
import type { Result } from "../../../../records/score.js";
import type { Graded } from "../../../../runs/graded-code.js";
import { GRADED_FILE } from "../../../../runs/run-folder.js";
import type { Summary } from "../../../../runs/summary.js";
import { clipped } from "../shown-samples.js";
import { renderDetail } from "./detail.js";
import { textOfSample, toRow } from "./entries.js";
import { type Listing, longestText } from "./listing.js";

export function scoreListing(summary: Summary): Listing<Result, Graded> {
  const metrics = Object.keys(summary.metrics);
  return {
    noun: "sample",
    heads: Object.entries(summary.metrics).map(([name, { scale }]) => ({ name, scale })),
    givenFile: GRADED_FILE,
    isValid: ({ model, scores }) => typeof model === "string" && isRecord(scores),
    toRow: (result, line) => toRow(line, asListed(result, summary), metrics),
    textOf: (result, _line, given) =>
      textOfSample(asListed(result, summary), shownText(result, given), metrics),
    renderDetail: ({ result, given, transcript }, isBrief) =>
      renderDetail({
        result: asListed(result, summary),
        transcript,
        ...(given && clipped({ ...given, code: shownText(result, given) }, longestText(isBrief))),
      }),
  };
}

/** Outside `rank`, an input's own column may be called `best`. */
export function asListed(result: Result, { rank }: Summary): Result {
  return result.best && !rank ? { ...result, best: undefined } : result;
}

function shownText({ scores }: Result, graded?: Graded): string {
  const hasChecks = graded?.answer !== undefined && Object.values(scores).some(isChecked);
  return (hasChecks ? graded.answer : graded?.code) ?? "";
}
