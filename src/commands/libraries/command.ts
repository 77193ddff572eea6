import { EXIT } from "../../base/errors.js";
import { type Block, sentence } from "../../report/blocks.js";
import type { Command } from "../shared/command.js";
import { OUTPUT } from "../shared/options.js";
import type { FetchedLibraries } from "./libraries.js";

export const command: Command = {
  arguments: { "[languages...]": "default: all that have such libraries" },
  options: { json: OUTPUT.json },
  whenInterrupted: "Interrupted. The same command fetches the rest.",
  async run({ words, hooks }) {
    const result = await (await import("./libraries.js")).libraries({ ...hooks, languages: words });
    const isWhole = result.every(({ missing }) => missing.length === 0);
    return { result, blocks: () => result.map(describe), exitCode: isWhole ? EXIT.done : EXIT.usage };
  },
};

function describe({ language, present, missing, problem = "" }: FetchedLibraries): Block {
  return sentence(
    missing.length === 0
      ? `ok  ${language.padEnd(12)} ${present.join(", ")}`
      : `!!  ${language.padEnd(12)} ${missing.join(", ")} missing. ${problem}`,
  );
}
