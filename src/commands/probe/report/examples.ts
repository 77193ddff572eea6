/** The edits that fooled the judge: what changed, and what it said before and after. */
import { structuredPatch } from "diff";
import { shorten, withUnixLineEnds } from "../../../base/text.js";
import { type Block, code, fold, note, section, sentence, terms } from "../../../report/blocks.js";
import { chip, soft, strong } from "../../../report/text.js";
import type { Example, Said } from "../measures/examples.js";
import type { ProbeSummary } from "../summary.js";

const MOST_LINES = 120;
const LONGEST_LINE = 300;
const LONGEST_REASON = 1200;
const CONTEXT_LINES = 6;

export function fooledSection(examples: Example[], { metrics }: ProbeSummary): Block {
  const isBias = ({ metric, probe }: Example): number => Number(metrics[metric]?.biased.includes(probe));
  const sorted = examples.toSorted((a, b) => isBias(b) - isBias(a) || a.probe.localeCompare(b.probe));
  const hasSeveral = Object.keys(metrics).length > 1;
  return section("Edits that fooled the judge", [
    note(
      examples.length === 0
        ? "None: no edit moved a verdict away from the truth by more than a repeat did."
        : "The worst few of each probe; results.jsonl has all. Where a probe shows no bias, they may be chance.",
    ),
    sorted.map((example, at) => {
      const { probe, id, isRight, metric, change, original, repeat, edited } = example;
      return fold(
        [
          strong(probe),
          soft(isRight === undefined ? id : `${id}, which is ${isRight ? "right" : "wrong"}`),
          chip(
            `${hasSeveral ? `${metric} ` : ""}${original.verdict} → ${edited.verdict}`,
            isBias(example) ? "bad" : undefined,
          ),
        ],
        [
          sentence(`The probe ${change}`, !/[.!"]$/.test(change) && "."),
          example.code && code(diffText(example.code), { language: "diff" }),
          terms([
            ["Before", saying(original)],
            ["Repeat", saying({ verdict: repeat.verdict })],
            ["After", saying(edited)],
          ]),
        ],
        { isOpen: at === 0 },
      );
    }),
  ]);
}

function saying({ verdict, reason = "" }: Said): Block {
  return sentence(strong(String(verdict)), ` ${shorten(reason, LONGEST_REASON)}`);
}

function diffText({ before, after }: { before: string; after: string }): string {
  const tidied = (text: string): string => `${withUnixLineEnds(text).trimEnd()}\n`;
  // Renaming can change every line, which takes quadratic time to work out.
  const patch = structuredPatch("", "", tidied(before), tidied(after), "", "", {
    context: CONTEXT_LINES,
    maxEditLength: 10 * MOST_LINES,
  });
  const all =
    patch?.hunks.flatMap(({ lines }, at) => (at > 0 ? ["…", ...lines] : lines)) ??
    tidied(after)
      .split("\n")
      .map((line) => ` ${line}`);
  const lines = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES), "…"] : all;
  return lines.map((line) => shorten(line, LONGEST_LINE)).join("\n");
}
