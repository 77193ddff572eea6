import { type Context, Hono } from "hono";
import type { z } from "zod";
import { messageOf } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import { packageVersion } from "../../base/paths.js";
import { isPlainPost } from "../shared/own-pages.js";
import { type Access, guard } from "./access.js";
import { describeApi } from "./openapi.js";
import type { Limits } from "./options.js";
import type { Queue } from "./queue.js";
import { Refusal } from "./refusal.js";
import type { HEALTH } from "./schemas.js";
import type { Service } from "./service.js";

export interface Parts {
  access: Access;
  limits: Limits;
  queue: Queue;
  service: Service;
  warn(message: string): void;
}

export function makeRoutes(parts: Parts): Hono {
  const app = new Hono({ strict: false }).use(guard(parts.access));
  const add = (
    method: string,
    name: string,
    answer: (context: Context) => object | Promise<object>,
  ): void => {
    for (const path of [`/${name}`, `/v1/${name}`])
      app
        .on(method, path, async (context) => context.json(await answer(context)))
        .all(path, () => {
          throw new Refusal(405, `Use ${method} for ${path}.`, undefined, { allow: method });
        });
  };
  for (const command of ["score", "rank"] as const)
    add("POST", command, (context) => scoreRequest(context, command, parts));
  add("GET", "health", () => describeHealth(parts));
  add("GET", "openapi.json", () => describeApi(parts.service.schemas, parts.access.token !== undefined));
  app.all("*", () => {
    throw new Refusal(
      404,
      "There is no such path. Use POST /score, POST /rank, GET /health or GET /openapi.json.",
    );
  });
  return app.onError((error, context) => {
    if (error instanceof Refusal)
      return context.json({ error: error.message, rows: error.rows }, error.status, error.headers);
    parts.warn(`A request failed unexpectedly: ${error.stack}`);
    return context.json({ error: `Unexpected error: ${messageOf(error)}` }, 500);
  });
}

function describeHealth({ queue, service, limits }: Parts): z.infer<typeof HEALTH> {
  queue.checkIsOpen();
  return {
    status: "ok",
    version: packageVersion(),
    metrics: service.names,
    default_metrics: service.defaults,
    requests: queue.size,
    limits: {
      request_bytes: limits.maxRequestMib * MIB,
      samples: limits.maxSamples,
      requests: limits.maxRequests,
      queue: limits.maxQueue,
    },
  };
}

function scoreRequest(
  context: Context,
  command: "score" | "rank",
  { queue, service, limits }: Parts,
): Promise<object> {
  if (isPlainPost(context))
    throw new Refusal(415, 'Send JSON, with the header "Content-Type: application/json".');
  checkSize(Number(context.req.header("content-length")), limits);
  return queue.run(
    context.req.raw.signal,
    () => readBody(context, limits),
    (text, signal) => service.answer(text, command, signal),
  );
}

function checkSize(bytes: number, { maxRequestMib }: Limits): void {
  if (bytes > maxRequestMib * MIB)
    throw new Refusal(
      413,
      `The request is larger than ${maxRequestMib} MiB. Split it between tasks, or start the server with a higher --max-request-mib.`,
    );
}

async function readBody({ req }: Context, limits: Limits): Promise<string> {
  try {
    const bytes = await (req.header("content-length") ? req.arrayBuffer() : readChunks(req.raw, limits));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(400, "The body is cut off, or not UTF-8. Send it whole, in UTF-8.");
  }
}

/** For a body that does not state its length. */
async function readChunks({ body }: Request, limits: Limits): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    checkSize(size, limits);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
