import type { Dispatcher } from "undici";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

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
  let proxied: Dispatcher | undefined;
  return (url, init) => {
    let dispatcher: Dispatcher = direct;
    if (usesProxy(String(url))) dispatcher = proxied ??= new undici.EnvHttpProxyAgent(limits);
    return undici.fetch(String(url), { ...(init as object), dispatcher }) as unknown as Promise<Response>;
  };
}

export function usesProxy(url: string): boolean {
  return PROXY_VARIABLES.some((name) => process.env[name]) && !isLoopback(url);
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(url).hostname);
}
