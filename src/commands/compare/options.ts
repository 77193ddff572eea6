import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import type { IgnoredExports, RunOptions } from "../shared/options.js";
import { checkOptions, ONE_LIMIT, oneOrMore, SETTINGS } from "../shared/settings.js";
import type { Samples } from "../shared/setup.js";
import type { RecordedOptions } from "./recorded.js";
import { VIEWS, type View } from "./views.js";

/** The flags of `assize compare`, in camel case. With `metrics`, the sides are scored one by one and no pair is put to a judge. */
export interface CompareOptions extends Omit<RunOptions, "columns">, RecordedOptions, IgnoredExports {
  /** The lowest accuracy that passes or, without labels, the lowest win rate of `a`. */
  failUnder?: number;
  /** Which column holds a field, such as `{ a: "old", b: "new" }`. */
  columns?: Record<string, string>;
  /** What the judge sees of each answer. The default is "raw". */
  view?: View;
  /** Run both candidates first, and ask the judge only about the pairs that this leaves open. */
  evidence?: boolean;
  /** Recorded verdicts to use in place of a judge, joined to the pairs by id. */
  verdicts?: Samples;
}

export const VIEW = z.enum(VIEWS, `must be one of ${VIEWS.join(", ")}`).optional();

const COMPARE_SETTINGS = SETTINGS.extend({
  failUnder: ONE_LIMIT,
  view: VIEW,
  evidence: z.boolean().optional(),
  verdicts: z.unknown().optional(),
  verdictsOf: oneOrMore(z.string()).optional(),
  reread: z.boolean().optional(),
});

export function checkCompareOptions(options: CompareOptions): void {
  checkOptions("compare", COMPARE_SETTINGS, options);
  if (options.metrics === undefined) return;
  if (options.evidence)
    throw new AssizeError(
      "--evidence goes with a judge of pairs, not with -m. To compare by its scores, pass -m evidence.",
    );
  if (options.verdicts !== undefined) throw new AssizeError("Pass either -m or --verdicts, not both.");
  if (options.view !== undefined)
    throw new AssizeError(
      "--view goes with a judge of pairs. With -m, each metric reads the code in its own way.",
    );
}
