import type { Dispatcher } from "undici";

let client: Promise<typeof fetch> | undefined;

/**
 * `fetch` that honours the proxy variables, and leaves time limits to the caller:
 * Node's own gives up after five minutes, which a thinking model can exceed.
 */
export const httpFetch: typeof fetch = async (url, init) => {
  client ??= createClient();
  return (await client)(url, init);
};

async function createClient(): Promise<typeof fetch> {
  const undici = await import("undici");
  const limits = { headersTimeout: 0, bodyTimeout: 0 };
  const direct = new undici.Agent(limits);
  const hasProxy = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"].some(
    (name) => process.env[name],
  );
  let proxied: Dispatcher | undefined;
  return (url, init) => {
    let dispatcher: Dispatcher = direct;
    if (hasProxy && !isLoopback(String(url))) dispatcher = proxied ??= new undici.EnvHttpProxyAgent(limits);
    return undici.fetch(String(url), { ...(init as object), dispatcher }) as unknown as Promise<Response>;
  };
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(url).hostname);
}
