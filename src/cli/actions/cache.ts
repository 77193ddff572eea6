import { count } from "../../base/text.js";
import { cache } from "../../commands/cache.js";
import { loadConfig, loadDotEnv } from "../config.js";

export async function cacheCommand({ clear, json }: { clear?: boolean; json?: boolean }): Promise<void> {
  await loadDotEnv();
  const { options } = await loadConfig(undefined);
  const found = await cache({ clear, cacheDir: options.cacheDir });
  const line = `${found.path}: ${found.replies.toLocaleString("en-US")} stored, and ${count(found.executions, "execution")} beside it`;
  console.log(json ? JSON.stringify(found, null, 2) : line);
}
