import { shorten } from "../../../../base/text.js";
import { type Text, toned, withCode } from "../../../../report/text.js";
import type { Listed } from "./entries.js";

/** What decided a pick of `rank`, after any doubt. An older run has only the first metric's reason. */
export function whyPicked({ decided, doubt, scores }: Listed): Text {
  const [first] = Object.values(scores);
  if (!decided) return [doubt && toned(`${doubt.reason}\n`, "warn"), shorten(first?.reason ?? "", 300)];
  const warning = doubt && (doubt.cause === "tied" ? "Cannot tell which is best." : doubt.reason);
  return [warning && toned(`${warning}\n`, "warn"), withCode(decided.reason)];
}
