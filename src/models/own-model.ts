/** Calls a model of the user's own. Its failures mean what a provider's do. */
import { once } from "node:events";
import { inspect } from "node:util";
import { z } from "zod";
import { messageOf } from "../base/errors.js";
import { isRecord, shorten } from "../base/text.js";
import type { JudgeSpec } from "./judge-spec.js";
import {
  CallError,
  cutAtStop,
  estimateInput,
  estimateTokens,
  type Model,
  type ModelRequest,
  promptOf,
  type Reply,
  type Settings,
  thinks,
} from "./model.js";
import type { ModelCall, OwnModel } from "./own.js";
import { callErrorOf, type Failure, finalAnswer, retryAfter } from "./served/failures.js";

const AMOUNT = z.number().min(0);
const REPLY = z.object({
  text: z.string(),
  finish: z.enum(["stop", "length", "refused", "too_long"]).default("stop"),
  usage: z.object({ input: AMOUNT, output: AMOUNT, cost: AMOUNT.optional() }).optional(),
});

export function ownModel(
  own: OwnModel,
  { name, price }: JudgeSpec,
  { settings, timeoutSeconds }: { settings: Settings; timeoutSeconds: number },
): Model {
  const callFor = (request: ModelRequest): Omit<ModelCall, "seed" | "signal"> => {
    const { system, user, images, sampling } = request;
    const schema = request.schema && { ...request.schema };
    const { maxTokens, reasoning } = settings;
    const temperature = sampling?.temperature ?? settings.temperature ?? (thinks(settings) ? undefined : 0);
    const prompt = promptOf(request);
    return { prompt, system, user, images, schema, ...sampling, temperature, maxTokens, reasoning };
  };
  return {
    identity: { provider: "own", name, version: own.version },
    isUncached: own.version === undefined,
    costOf: ({ input, output, cost }) =>
      price ? (input * price.input + output * price.output) / 1e6 : (cost ?? null),
    async call(request, seed, dropped) {
      let returned: unknown;
      try {
        const ask = async (signal: AbortSignal): Promise<unknown> =>
          own.ask({ ...callFor(request), seed, signal });
        returned = await withinTime(ask, timeoutSeconds, dropped);
      } catch (error) {
        if (error instanceof CallError) throw error;
        const failure = failureOf(error);
        const finish = finalAnswer(failure);
        if (!finish) throw callErrorOf(failure, "your client's key");
        return { text: finish === "length" ? "" : failure.message, finish, usage: { input: 0, output: 0 } };
      }
      return cutAtStop(readReply(returned, request), request.sampling);
    },
    close: async () => {},
  };
}

/** It ends on time even if `ask` does not heed its signal. */
async function withinTime(
  ask: (signal: AbortSignal) => Promise<unknown>,
  seconds: number,
  dropped: AbortSignal,
): Promise<unknown> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const givenUp = once(controller.signal, "abort").then(() => {
    throw new CallError("timeout", `no reply within ${seconds} seconds (--timeout).`);
  });
  const timer = setTimeout(abort, seconds * 1000);
  dropped.addEventListener("abort", abort);
  try {
    return await Promise.race([givenUp, ask(controller.signal)]);
  } finally {
    clearTimeout(timer);
    dropped.removeEventListener("abort", abort);
  }
}

function readReply(returned: unknown, request: ModelRequest): Reply {
  const { data } = REPLY.safeParse(typeof returned === "string" ? { text: returned } : returned);
  if (!data) {
    // A client's whole response may hold its key further in, and this message goes into the run folder.
    const shown = inspect(returned, { depth: 0, breakLength: Infinity });
    throw new CallError(
      "suspect",
      `it returned ${shorten(shown, 200)}. Return the reply's text, or { text, usage: { input, output } }.`,
    );
  }
  const { usage = { input: estimateInput(request), output: estimateTokens(data.text) } } = data;
  return { ...data, usage };
}

/** The usual clients put the status and the headers on the error, or on its `response`. */
function failureOf(error: unknown): Failure {
  const thrown = isRecord(error) ? error : {};
  const response = isRecord(thrown.response) ? thrown.response : {};
  const status = [thrown.status, thrown.statusCode, response.status].find(isFailingStatus);
  const given = thrown.headers ?? thrown.responseHeaders ?? response.headers;
  const headers = given instanceof Headers ? Object.fromEntries(given) : isRecord(given) ? given : {};
  const message = messageOf(error);
  const body = JSON.stringify({ message, code: thrown.code });
  return { status, message, body, retryAfterMs: retryAfter(headers as Record<string, string>, body) };
}

/** A command's exit code is a `status` too, and so is the 200 of a stream that broke off. */
function isFailingStatus(value: unknown): value is number {
  return typeof value === "number" && value >= 300;
}
