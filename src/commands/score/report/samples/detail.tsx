/** What a row of the table opens. */

import { renderToString } from "preact-render-to-string";
import { shorten, withUnixLineEnds } from "../../../../base/text.js";
import { type Check, isChecked } from "../../../../records/check.js";
import { isDiff } from "../../../../replies/chat-reply.js";
import {
  blocks,
  type Content,
  code,
  fold,
  group,
  heading,
  type Mark,
  note,
  notice,
  passages,
} from "../../../../report/blocks.js";
import { Blocks } from "../../../../report/page/blocks.js";
import { toned } from "../../../../report/text.js";
import { judgeCalls } from "./calls.js";
import type { Listed } from "./entries.js";
import { explanation } from "./explanation.js";
import { diffOf } from "./patch-findings.js";
import { describeDisagreement, findStances } from "./stances.js";
import type { Transcript } from "./transcript.js";
import { whyPicked } from "./why-picked.js";

const LONGEST_RULE = 60;

export interface Opened {
  result: Listed;
  problem?: string;
  /** With checks, the whole answer, since they cite its lines. Absent if the run folder has no code. */
  code?: string;
  language?: string;
  /** The code or the task is longer than what is here. */
  isCut?: boolean;
  transcript?: Transcript;
}

export function renderDetail({ result, problem, code: text, language, isCut, transcript }: Opened): string {
  const checks = Object.values(result.scores).flatMap((score) => (isChecked(score) ? [score.checks] : []));
  const replies = transcript?.calls.map(({ reply }) => reply) ?? [];
  const isPatch = isDiff(text ?? "") || Object.values(result.scores).some(({ patch }) => patch !== undefined);
  // Checks cite lines by their numbers, which a diff is otherwise shown without.
  const isPlainDiff = checks.length === 0 && isDiff(text ?? "");
  const hasProse = checks.length > 0 || (isPatch && !isPlainDiff);
  const written =
    text === undefined
      ? note("This run folder does not have the code. Run its command again to keep it.")
      : code(text, { language: isPlainDiff ? "diff" : language, hasProse, marks: markChecks(checks, text) });
  const diff = diffOf({ code: text, scores: result.scores });
  const program = [
    heading(isPatch ? "Patch" : "Code"),
    diff === undefined || diff === text
      ? written
      : [
          code(diff, { language: "diff" }),
          fold("As it was written", [written], { isOpen: checks.length > 0 }),
        ],
    isCut && note(toned("Only the start of a long text is shown.", "warn")),
  ];
  const scores = Object.entries(result.scores).map(([name, score]) => explanation(name, score, replies));
  const disagreement = describeDisagreement(findStances(result.scores));
  return asDetail(
    result.best && notice(["The pick. ", whyPicked(result)], result.doubt ? "warn" : "good"),
    disagreement && notice(disagreement),
    group(
      "sample",
      [program, scores, passages({ Task: problem || undefined })].map((part) => group("stack", part)),
    ),
    transcript && judgeCalls(transcript),
  );
}

/** What any command's row opens. */
export function asDetail(...content: Content[]): string {
  return renderToString(
    <div class="detail">
      <Blocks blocks={blocks(content)} />
    </div>,
  );
}

/** Puts each rule beside every line that breaks it. `checks` are by metric. */
function markChecks(checks: Check[][], text: string): Map<number, Mark> {
  const written = withUnixLineEnds(text).split("\n");
  const marks = new Map<number, Mark>();
  for (const [at, check] of checks.flatMap((list) => [...list.entries()])) {
    const { line, lines = [], passed, source = "" } = check;
    // Only a demand is met by one line.
    if (
      line === undefined ||
      passed === null ||
      (passed && /^(?:max-|naming|language)/.test(check.rule ?? ""))
    )
      continue;
    // An older folder has the code without the prose around it, so its lines have other numbers.
    if (!written[line - 1]?.includes(source.replace(/…$/, ""))) continue;
    const rule = shorten(check.text.replace(/\s+/g, " ").replace(/`|\.$/g, ""), LONGEST_RULE);
    const words = `${passed ? "follows" : "breaks"} ${at + 1}: ${rule}`;
    for (const each of new Set([line, ...lines])) {
      const earlier = marks.get(each);
      marks.set(each, {
        tone: passed ? (earlier?.tone ?? "good") : "bad",
        note: earlier ? `${earlier.note}\n${words}` : words,
      });
    }
  }
  return marks;
}
