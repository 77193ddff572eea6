import { count } from "../../../../base/text.js";
import { type Block, type Content, fold, heading, note, passages, sides } from "../../../../report/blocks.js";
import { soft, strong, toned } from "../../../../report/text.js";
import { CALLS_FILE } from "../../../../runs/run-folder.js";
import type { Transcript } from "./transcript.js";

const ENDINGS = { length: "cut off", refused: "refused", too_long: "too long for the judge" };

export function judgeCalls({ calls, total }: Transcript, { isOpen = true } = {}): Content {
  return (
    total > 0 && [
      heading("What the judge was asked, and what it replied"),
      calls.map((call, at) => exchange(call, isOpen && at === 0)),
      total > calls.length && note(`${CALLS_FILE} has ${count(total - calls.length, "more call")}.`),
    ]
  );
}

function exchange(call: Transcript["calls"][number], isOpen: boolean): Block {
  const {
    metric,
    judge,
    arm,
    first,
    side,
    repeat,
    images,
    finish,
    error,
    shortened,
    left_out = 0,
    isOfTask,
  } = call;
  const facts = [
    metric,
    arm,
    first && `${first} shown first`,
    side && (side === "both" ? "about both answers" : `about answer ${side}`),
    repeat && arm !== "repeat" && `repeat ${repeat + 1}`,
    isOfTask && "about the whole task",
    images && `with ${count(images, "image")}`,
    finish && finish !== "stop" && ENDINGS[finish],
    error !== undefined && "failed",
  ];
  return fold(
    [strong(judge), " ", soft(facts.filter(Boolean).join(" · "))],
    [
      shortened && note(toned("Too long to keep whole: the middle is left out.", "warn")),
      sides(
        passages({ "System prompt": call.system, Prompt: call.user }),
        passages({ Reasoning: call.reasoning, Reply: call.reply, Error: error }),
      ),
      left_out > 0 && note(toned(`Not kept: ${count(left_out, "later call")}.`, "warn")),
    ],
    { isOpen },
  );
}
