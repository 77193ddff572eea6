import { cacheDir } from "../base/paths.js";
import { openReplyCache } from "../store/reply-cache.js";

export interface CacheOptions {
  /** Delete every stored reply first. */
  clear?: boolean;
  cacheDir?: string;
}

/** Where the cache of replies is, and how many it holds. */
export async function cache(options: CacheOptions = {}): Promise<{ path: string; replies: number }> {
  const store = await openReplyCache(options.cacheDir ?? cacheDir());
  try {
    if (options.clear) store.clear();
    return { path: store.path, replies: store.size() };
  } finally {
    store.close();
  }
}
