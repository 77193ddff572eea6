import { count, formatCount } from "../../base/text.js";
import { cache } from "../../commands/cache/cache.js";
import { loadConfig } from "../config.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const { cacheDir } = (await loadConfig(call.configFile)).options;
  return atTerminal(call, async () => {
    const result = await cache({ ...call.flags, cacheDir });
    const { path, replies, executions } = result;
    return {
      result,
      text: () => `${path}: ${formatCount(replies)} stored, and ${count(executions, "execution")} beside it`,
    };
  });
}
