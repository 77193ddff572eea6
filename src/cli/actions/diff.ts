import { basename, resolve } from "node:path";
import { diff } from "../../commands/diff/diff.js";
import { diffLines } from "../../commands/diff/report/terminal.js";
import { describeDrops } from "../../commands/diff/report/wording.js";
import { runAnalysis } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const [before = "", after = ""] = call.words;
  const [old, current] = [before, after].map((folder) => basename(resolve(folder)).slice(0, 40));
  return runAnalysis(call, { name: `diff-${old}-${current}`, inputs: [before, after] }, async (terminal) => {
    const { summary } = await diff(before, after, { ...call.flags, ...terminal });
    return {
      summary,
      text: () => [...diffLines(summary.diff), ...describeDrops(summary.gate?.baseline)].join("\n"),
    };
  });
}
