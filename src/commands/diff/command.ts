import { basename, resolve } from "node:path";
import type { Command } from "../shared/command.js";
import { DIFF_OPTIONS } from "./options.js";

export const command: Command<typeof DIFF_OPTIONS> = {
  arguments: {
    "<before>": "a run folder of score, rank or test",
    "<after>": "the later one; exit with 1 if a metric is worse in it by more than noise",
  },
  input: "two run folders",
  options: DIFF_OPTIONS,
  examples: ["runs/last-week runs/today"],
  neverPauses: true,
  async run({ words: [before = "", after = ""], flags, inRunFolder }) {
    const { diff } = await import("./diff.js");
    const [old, current] = [before, after].map((folder) => basename(resolve(folder)).slice(0, 40));
    return inRunFolder(
      flags,
      { name: `diff-${old}-${current}`, inputs: [before, after] },
      async (inFolder) => {
        const { summary } = await diff(before, after, { ...flags, ...inFolder });
        return {
          summary,
          blocks: async () => (await import("./report/blocks.js")).diffReport(summary),
        };
      },
    );
  },
};
