import { is } from "../../syntax/program.js";
import { insertAt } from "../../syntax/splice.js";
import type { Coverage } from "../parts/coverage.js";

/** Where the counters go in a language with braces. `owner` stands before their names, and `cast` before a condition. */
export function placeInBraces({ owner = "", cast = "" } = {}): Omit<Coverage, "counters"> {
  return {
    // It starts with a space, since a bracket at the start of a line could continue the statement above.
    aroundCondition: (branch) => [` ${owner}_assize_test(${branch}, ${cast}(`, "))"],
    atEntry(body, branch) {
      const enter = `${owner}_assize_enter(${branch});`;
      if (body.type === ":" || is(body, "body")) return { opening: insertAt(body.start + 1, enter) };
      return { opening: insertAt(body.start, `{${enter}`), closing: insertAt(body.end, "}") };
    },
    countsBody: (loop) => is(loop, "iteration"),
  };
}
