/** How calls reach a served model. */
import { Agent, type IncomingMessage, request } from "node:http";
import { Agent as SecureAgent } from "node:https";
import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { httpFetch, usesProxy } from "../../base/http.js";

const CONNECT_WITHIN_MS = 10_000;
/** An idle connection is dropped just before most servers would drop it. */
const POOL = { keepAlive: true, timeout: 4000 };
const [PLAIN, SECURE] = [new Agent(POOL), new SecureAgent(POOL)];
const DECODERS = new Map([
  ["gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);

/**
 * A `fetch` that only posts a text and reads the whole reply, for which Node's plain client takes much less time and memory.
 * It follows no redirect, since that would carry the key to an address that the user did not name.
 */
export const post: typeof fetch = async (url, init = {}) => {
  if (usesProxy(String(url))) return httpFetch(url, { ...init, redirect: "manual" });
  try {
    return await responseOf(await send(new URL(String(url)), init));
  } catch (error) {
    // In the words of `fetch`, by which the providers' packages know a failure of the network.
    throw new TypeError("fetch failed", { cause: error });
  }
};

function send(url: URL, { headers, body, signal }: RequestInit): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const call = request(url, {
      agent: url.protocol === "https:" ? SECURE : PLAIN,
      method: "POST",
      headers: { accept: "*/*", "accept-encoding": "gzip", ...Object.fromEntries(new Headers(headers)) },
      signal: signal ?? undefined,
      timeout: CONNECT_WITHIN_MS,
    });
    // Once it is connected, a model may think for as long as the caller lets it.
    call.on("timeout", () => {
      if (call.socket?.connecting) call.destroy(new Error(`${url.host} does not answer`));
    });
    call.on("response", resolve).on("error", reject).end(body);
  });
}

async function responseOf(message: IncomingMessage): Promise<Response> {
  const chunks: Buffer[] = [];
  for await (const chunk of message) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const decode = DECODERS.get(String(message.headers["content-encoding"]).toLowerCase());
  return new Response(bytes.length === 0 ? null : ((await decode?.(bytes)) ?? bytes), {
    status: message.statusCode,
    statusText: message.statusMessage,
    headers: message.headers as Record<string, string>,
  });
}
