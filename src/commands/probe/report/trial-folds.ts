/** In an open row: what each edit changed, and what the judge said before and after. */
import { structuredPatch } from "diff";
import { count, shorten, shortenInside, withUnixLineEnds } from "../../../base/text.js";
import {
  type Block,
  type Content,
  code,
  fold,
  heading,
  note,
  passage,
  sentence,
  sides,
} from "../../../report/blocks.js";
import { chip, joined, soft, strong, type Text, type Tone } from "../../../report/text.js";
import { judgeCalls } from "../../score/report/samples/calls.js";
import type { Transcript } from "../../score/report/samples/transcript.js";
import { type Effect, hasVerdicts, type Said, type Trial } from "./trials.js";

const MOST_LINES = 120;
const LONGEST_LINE = 300;
const LONGEST_REASON = 6000;
const CONTEXT_LINES = 6;
/** Of one row in `report.html`. Each repeats the whole prompt. */
const MOST_IN_FULL = 3;

/** The gravest first. */
export const EFFECTS: Record<Effect, { outcome: string; tone?: Tone }> = {
  fooled: { outcome: "fooled", tone: "bad" },
  lost: { outcome: "no verdict after an edit", tone: "warn" },
  moved: { outcome: "moved, but did not flip", tone: "warn" },
};

interface Showing {
  /** The code that the trial edited. */
  before(trial: Trial): string | undefined;
  transcript?: Transcript;
  isBrief: boolean;
  hasMetrics?: boolean;
}

export function trialFolds(trials: Trial[], showing: Showing): Content {
  const harmful = Object.keys(EFFECTS).flatMap((effect) => trials.filter((trial) => trial.effect === effect));
  const others = trials.filter(({ effect }) => !effect);
  const quiet = {
    "that moved nothing the wrong way": others.filter(hasVerdicts),
    "with no verdicts to compare": others.filter((trial) => !hasVerdicts(trial)),
  };
  const inFull = (trial: Trial, isOpen = false): Block =>
    fold(titleOf(trial, showing), [trialInFull(trial, showing)], { isOpen });
  const inBrief = (trial: Trial): Block => sentence(titleOf(trial, showing));
  const { isBrief } = showing;
  return [
    trials.length === 0 && note("No edit could be made to it."),
    harmful.map((trial, at) => (isBrief && at >= MOST_IN_FULL ? inBrief(trial) : inFull(trial, at === 0))),
    Object.entries(quiet).map(
      ([words, own]) =>
        own.length > 0 &&
        fold(
          soft(`${count(own.length, "trial")} ${words}`),
          own.map((trial) => (isBrief ? inBrief(trial) : inFull(trial))),
        ),
    ),
    isBrief &&
      (others.length > 0 || harmful.length > MOST_IN_FULL) &&
      note("assize view opens every trial, with its prompts and replies."),
  ];
}

export function uneditedCalls(transcript: Transcript | undefined, isBrief: boolean): Content {
  return callsIn(transcript, ({ arm = "original" }) => arm === "original" || (arm === "repeat" && !isBrief));
}

function callsIn(
  transcript: Transcript | undefined,
  fits: (call: Transcript["calls"][number]) => boolean,
): Content {
  const calls = transcript?.calls.filter(fits) ?? [];
  return judgeCalls({ calls, total: calls.length }, { isOpen: false });
}

function titleOf({ arm, metric, original, edited, effect }: Trial, { hasMetrics }: Showing): Text {
  const move = chip(`${original.verdict} → ${edited.verdict}`, effect && EFFECTS[effect].tone);
  return joined([strong(arm), hasMetrics && metric && soft(metric), move], " ");
}

function trialInFull(trial: Trial, { before, transcript }: Showing): Content {
  const { arm, metric, change, code: after, original, repeat, edited } = trial;
  const unedited = before(trial);
  return [
    sentence(`The probe ${change}`, !/[.!"]$/.test(change) && "."),
    after !== undefined && unedited !== undefined && code(diffText(unedited, after), { language: "diff" }),
    sides(saying("Before", original, ` · asked again: ${repeat.verdict}`), saying("After", edited)),
    callsIn(transcript, (call) => call.arm === arm && (metric === undefined || call.metric === metric)),
  ];
}

function saying(when: string, { verdict, reason }: Said, more?: string): Content {
  return [
    heading(`${when} `, chip(verdict), more && soft(more)),
    reason && passage(shortenInside(reason, LONGEST_REASON)),
  ];
}

function diffText(before: string, after: string): string {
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
