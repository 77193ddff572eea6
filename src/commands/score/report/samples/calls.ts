import { count } from "../../../../base/text.js";
import { type Block, type Content, fold, heading, note, passages, sides } from "../../../../report/blocks.js";
import { soft, strong, toned } from "../../../../report/text.js";
import { CALLS_FILE } from "../../../../runs/run-folder.js";
import type { Transcript } from "./transcript.js";

const ENDINGS = { length: "cut off", refused: "refused", too_long: "too long for the judge" };

export function judgeCalls({ calls, total }: Transcript): Content {
  return (
    total > 0 && [
      heading("What the judge was asked, and what it replied"),
      calls.map(exchange),
      total > calls.length && note(`${CALLS_FILE} has ${count(total - calls.length, "more call")}.`),
    ]
  );
}

function exchange(call: Transcript["calls"][number], at: number): Block {
  const { metric, judge, repeat, images, finish, error, shortened, left_out = 0, isOfTask } = call;
  const facts = [
    metric,
    repeat && `repeat ${repeat + 1}`,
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
    { isOpen: at === 0 },
  );
}
