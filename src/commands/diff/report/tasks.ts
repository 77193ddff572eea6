/** The tasks that moved between two runs. Each opens both programs, with the reasons for their scores. */

import { diffArrays } from "diff";
import { count, shorten, withUnixLineEnds } from "../../../base/text.js";
import { isChecked } from "../../../records/check.js";
import {
  type Content,
  code,
  fold,
  heading,
  type Mark,
  note,
  passages,
  sides,
} from "../../../report/blocks.js";
import { chip, soft, strong, type Tone } from "../../../report/text.js";
import type { Direction, Example, ExampleList } from "../../../runs/diff/examples.js";
import type { SideSample } from "../../../runs/diff/side.js";
import { rounded } from "../../../stats/describe.js";
import { explanation } from "../../score/report/samples/explanation.js";
import { diffOf } from "../../score/report/samples/patch-findings.js";

const LONGEST_TEXT = 8000;
/** Past this many changed lines the programs have little in common, and nothing is marked. */
const MOST_EDITS = 200;
const HEADINGS: Record<Direction, string> = { worse: "got worse", lost: "lost scores", better: "got better" };
const TONES: Record<Direction, Tone> = { worse: "bad", lost: "warn", better: "good" };

type Marks = Map<number, Mark>;

export function movedTasks({ metric, direction, total, skipped, examples }: ExampleList): Content {
  return [
    heading(
      `${metric}: ${count(total, "task")} ${HEADINGS[direction]}`,
      examples.length < total && ` (${skipped + 1} to ${skipped + examples.length}, largest change first)`,
    ),
    examples.map((example) =>
      fold(
        [
          strong(shorten(example.task, 200)),
          " ",
          soft([example.model, remarkOn(example)].filter(Boolean).join(" · ")),
          " ",
          chip(`${formatMean(example.before)} → ${formatMean(example.after)}`, TONES[direction]),
        ],
        [bothSamples(metric, example)],
      ),
    ),
  ];
}

function remarkOn({ samples: { before, after }, hasOthers }: Example): string {
  if (!after) return "missing";
  return !hasOthers && after.code !== undefined && before?.code === after.code ? "the same code" : "";
}

function formatMean(value: number | null | undefined): string {
  return typeof value === "number" ? String(rounded(value, 3)) : "no score";
}

function bothSamples(metric: string, { samples: { before, after }, hasOthers }: Example): Content {
  const problem = after?.problem ?? before?.problem;
  const shownCode = (sample?: SideSample): string => {
    const text =
      (isChecked(sample?.scores[metric] ?? {}) && sample?.answer) ||
      (sample && diffOf(sample)) ||
      sample?.code;
    return shorten(withUnixLineEnds(text ?? "").trimEnd(), LONGEST_TEXT);
  };
  const side = (title: string, sample: SideSample | undefined, marks: Marks): Content => {
    if (!sample) return heading(`${title}: no sample`);
    return [
      heading(`${title} · ${sample.model}`),
      sample.code === undefined
        ? note("The run folder does not hold this code.")
        : code(
            shownCode(sample),
            diffOf(sample) ? { language: "diff" } : { language: sample.language, marks },
          ),
      explanation(metric, sample.scores[metric] ?? { value: null }),
    ];
  };
  const [old, current] = markChanges(shownCode(before), shownCode(after));
  return [
    hasOthers && note("The task has several samples. These two show the change best."),
    sides(side("Before", before, old), side("After", after, current)),
    problem && passages({ Task: shorten(problem, LONGEST_TEXT) }),
  ];
}

/** One tint for both sides: in red and green, a right program would look wrong. */
function markChanges(before: string, after: string): [Marks, Marks] {
  const parts =
    before && after && diffArrays(before.split("\n"), after.split("\n"), { maxEditLength: MOST_EDITS });
  const sideWith = (change: "added" | "removed"): Marks => {
    const isChanged = (parts || [])
      .filter((part) => part[change] || !(part.added || part.removed))
      .flatMap((part) => part.value.map(() => part[change]));
    return new Map(isChanged.flatMap((changed, at) => (changed ? [[at + 1, { tone: "changed" }]] : [])));
  };
  return [sideWith("removed"), sideWith("added")];
}
