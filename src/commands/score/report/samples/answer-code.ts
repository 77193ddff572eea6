import { shorten } from "../../../../base/text.js";
import { isDiff } from "../../../../replies/chat-reply.js";
import { type Block, code } from "../../../../report/blocks.js";

/** An answer as it was given: a program, a diff, or a reply with code in it. */
export function answerCode(whole: string, language: string | undefined, longest: number): Block {
  const text = shorten(whole, longest);
  return code(text, isDiff(text) ? { language: "diff" } : { language, hasProse: text.includes("```") });
}
