import { cache } from "../commands/cache.js";
import { loadConfig, loadDotEnv } from "./config.js";

export async function cacheCommand({ clear, json }: { clear?: boolean; json?: boolean }): Promise<void> {
  await loadDotEnv();
  const { options } = await loadConfig(undefined);
  const { path, replies } = await cache({ clear, cacheDir: options.cacheDir });
  console.log(
    json ? JSON.stringify({ path, replies }, null, 2) : `${path}: ${replies.toLocaleString("en-US")} stored`,
  );
}
