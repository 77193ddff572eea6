import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { AssizeError, codeOf, messageOf } from "../../base/errors.js";

/** A fixed one, so that an open page outlives a restart. */
const USUAL_PORT = 4870;
const FURTHER_PORTS = 20;

export interface Listening {
  url: string;
  close(): Promise<void>;
}

/** On loopback, unless `host` says otherwise. Without `port`, it takes the first free one from the usual. */
export async function listen(app: Hono, port?: number, host = "127.0.0.1"): Promise<Listening> {
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  for (let tried = 0; !server.listening; tried++) {
    try {
      await once(server.listen(port ?? USUAL_PORT + tried, host), "listening");
    } catch (error) {
      if (port !== undefined || codeOf(error) !== "EADDRINUSE" || tried === FURTHER_PORTS)
        throw new AssizeError(
          `Cannot listen: ${messageOf(error)}. Choose another ${/^(EADDRINUSE|EACCES)$/.test(codeOf(error)) ? "--port" : "--host"}.`,
        );
    }
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
