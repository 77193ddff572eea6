import { count, formatCount } from "../../base/text.js";
import { sentence } from "../../report/blocks.js";
import type { Command } from "../shared/command.js";
import { CACHE_OPTIONS } from "./options.js";

export const command: Command<typeof CACHE_OPTIONS> = {
  options: CACHE_OPTIONS,
  async run({ flags, loadConfig }) {
    const { cacheDir } = (await loadConfig()).options;
    const result = await (await import("./cache.js")).cache({ ...flags, cacheDir });
    const { path, replies, executions } = result;
    const line = `${path}: ${formatCount(replies)} stored, and ${count(executions, "execution")} beside it`;
    return { result, blocks: () => [sentence(line)] };
  },
};
