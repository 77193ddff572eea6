/** The samples on which a score and its label lie furthest apart. On a page, each opens its code. */
import { shorten } from "../../../base/text.js";
import { describePlace } from "../../../records/row.js";
import { type Block, type Content, fold, heading, note, passages, sides } from "../../../report/blocks.js";
import { column, type Table, table } from "../../../report/table.js";
import { chip, joined, soft, strong } from "../../../report/text.js";
import { answerCode } from "../../score/report/samples/answer-code.js";
import { longestText } from "../../score/report/samples/listing.js";
import type { FindCode } from "../input/kept-code.js";
import type { AuditSummary, Disagreement } from "../summary.js";
import { formatShort } from "./statistics.js";

const TITLE = "The worst disagreements";
const EACH_WAY_IN_TERMINAL = 3;
const LONGEST_TEXT = longestText(true);
const NO_CODE =
  "To open their code here, audit a run folder, or name the table's column with --column code=NAME.";

type FormatLabel = (label: number) => string;

export function disagreementBlocks(
  all: Disagreement[],
  { kind, pass_at }: AuditSummary["label"],
  findCode?: FindCode,
): Content {
  // "Label 1, score 1" would look like agreement, where 1 is a pass and the score is out of 4.
  const formatLabel: FormatLabel = (label) =>
    kind === "pass/fail" && pass_at !== null ? (label >= pass_at ? "pass" : "fail") : formatShort(label);
  const found = all.map((each) => findCode?.(each));
  const folds = all.map((each, at) => disagreementFold(each, found[at], formatLabel));
  return found.some(Boolean) ? [heading(TITLE), folds] : disagreementTable(all, formatLabel);
}

function nameOf({ id, task_id, place }: Disagreement): string {
  return id ?? [task_id, describePlace({ ...place, file: "" })].filter(Boolean).join(", ");
}

function disagreementTable(all: Disagreement[], formatLabel: FormatLabel): Table {
  const isAtAnEnd = (at: number): boolean => Math.min(at, all.length - 1 - at) < EACH_WAY_IN_TERMINAL;
  return table(
    all,
    [
      column("sample", (each) => joined([nameOf(each), each.model], " · ")),
      column("label", ({ label }) => formatLabel(label)),
      column("score", ({ score }) => formatShort(score)),
      all.some(({ reason }) => reason) &&
        column("the judge's reason", ({ reason }) => reason, { holds: "words" }),
    ],
    {
      title: TITLE,
      note: { text: NO_CODE, only: "page" },
      styleRow: (_, at) => (isAtAnEnd(at) ? {} : { only: "page" }),
    },
  );
}

function disagreementFold(
  disagreement: Disagreement,
  found: ReturnType<FindCode>,
  formatLabel: FormatLabel,
): Block {
  const { model, label, score, reason } = disagreement;
  const title = [
    strong(shorten(nameOf(disagreement), 200)),
    soft([model, reason && shorten(reason.replace(/\s+/g, " "), 70)].filter(Boolean).join(" · ")),
    chip(`label ${formatLabel(label)}`),
    chip(`score ${formatShort(score)}`, "bad"),
  ];
  return fold(joined(title, " "), [
    sides(
      found
        ? [heading("Code"), answerCode(found.code ?? "", found.language, LONGEST_TEXT)]
        : note("This row has no code."),
      (reason || found?.problem) &&
        passages({
          "The judge's reason": reason,
          Task: found?.problem ? shorten(found.problem, LONGEST_TEXT) : undefined,
        }),
    ),
  ]);
}
