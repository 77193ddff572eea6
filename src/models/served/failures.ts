/** What a provider's failure means: wait, stop, give up one sample, or ask for less. */
import { APICallError } from "@ai-sdk/provider";
import { messageOf } from "../../base/errors.js";
import { isRecord, shorten, tryParseJson } from "../../base/text.js";
import { CallError, type Reply } from "../model.js";
import type { Extra } from "./adapter.js";

export interface Failure {
  /** Absent when no answer came. */
  status?: number;
  message: string;
  timedOut?: boolean;
  /** The whole body, since providers put their codes in different fields. */
  body: string;
  retryAfterMs?: number;
}

export function failureOfError(error: unknown): Failure {
  if (!APICallError.isInstance(error) || error.statusCode === undefined) {
    const data = (error as { data?: unknown } | undefined)?.data;
    return failureInBody(data) ?? { message: messageOf(error), body: "" };
  }
  const body = error.responseBody ?? "";
  const stated = failureInBody(tryParseJson(body));
  return {
    // An error inside a 200 carries its own status, if any.
    status: error.statusCode === 200 ? stated?.status : error.statusCode,
    message: stated?.message ?? shorten(`${error.message} ${body}`.trim(), 2000),
    body,
    retryAfterMs: retryAfter(error.responseHeaders ?? {}, body),
  };
}

export function failureInBody(body: unknown): Failure | undefined {
  if (!isRecord(body)) return undefined;
  const choice = Array.isArray(body.choices) ? body.choices[0] : undefined;
  const saidNothing = choice && !choice.finish_reason && !choice.message?.content && !choice.message?.refusal;
  const brokeOff = saidNothing || /^(error|abort|insufficient_system_resource)$/.test(choice?.finish_reason);
  const error =
    body.error ?? choice?.error ?? (brokeOff ? `generation broke off (${choice.finish_reason})` : undefined);
  if (!error) return undefined;
  const { message = JSON.stringify(error), code } = isRecord(error)
    ? error
    : { message: error, code: undefined };
  return {
    status: Number(code) >= 400 && Number(code) < 600 ? Number(code) : undefined,
    message: String(message),
    body: JSON.stringify(error),
  };
}

const TOO_LONG =
  /context_length_exceeded|exceed_context_size|request_too_large|string_above_max_length|maximum context length|(prompt|input|request) is too long|exceeds? (the )?(available |model's |maximum )?context|longer than the (maximum model|model's context|context) length|input token count.{0,40}exceeds|context (window|length).{0,40}exceeded|request too large for/i;
const SPENT =
  /insufficient_quota|credit_balance_exhausted|billing_hard_limit|credit balance is too low|insufficient (credits|balance)|spend(ing)?[ _](cap|limit)|specified (\w+ )*usage limits|"quotaId":\s*"[^"]*PerDay/i;
const BAD_KEY = /API_KEY_INVALID|invalid_api_key|authentication_error/;
const BLOCKED = /content_filter|content_policy|content management policy|invalid_prompt|moderation/i;

/** Failures that are the provider's last word on this input, and so are kept like any reply. */
export function finalAnswer({ status, message, body }: Failure): Reply["finish"] | undefined {
  if (/output limit was reached/.test(message)) return "length";
  if (status === 413 || TOO_LONG.test(`${message} ${body}`)) return "too_long";
  return (status === 400 || status === 403) && BLOCKED.test(body) ? "refused" : undefined;
}

const OF_IMAGES = /image|vision|multi-?modal|mmproj|content.{0,40}(must|should) be a (valid )?string/i;
const NOT_TAKEN =
  /support|enabled|not (accept|allow|take|handle|process images)|text[- ]only|missing data required|not a multi|unknown variant|(must|should) be a (valid )?string|at most 0/i;
const OF_ONE_IMAGE = /format|\bsize|too (large|small|many)|dimension|decod|unsupported image\b(?! input)/i;

/** Whether the model takes no images at all, as opposed to not this one. */
export function refusesImages({ status = 400, message }: Failure): boolean {
  const isRefusal = [400, 404, 415, 422, 500, 501].includes(status);
  return isRefusal && OF_IMAGES.test(message) && NOT_TAKEN.test(message) && !OF_ONE_IMAGE.test(message);
}

const COMPLAINTS: [Extra, RegExp][] = [
  ["logprobs", /logprob|log probab/i],
  [
    "schema",
    /response_?format|json[_ ]?(schema|mode)|response_?schema|structured output|output_(config\.)?format|output_config|grammar/i,
  ],
  ["max_tokens", /use '?max_completion_tokens/i],
  [
    "token limit",
    /max_(completion_|new_|output_)?tokens|maxOutputTokens|in the (completion|output)|output tokens/i,
  ],
  ["top_k", /top_?k/i],
  ["top_p", /top_?p/i],
  ["stop", /\bstop(_?sequences)?\b/i],
  ["temperature", /temperature/i],
  ["thinking switch", /chat_template_kwargs|enable_thinking/i],
  ["reasoning off", /reasoning|thinking|\bthink\b|budget/i],
];

/** OpenRouter's answer when no host takes all the settings. It does not say which one is in the way. */
const UNNAMED_COMPLAINT = /No endpoints found that/i;
const LEAST_MISSED_FIRST: Extra[] = [
  "logprobs",
  "top_k",
  "top_p",
  "stop",
  "temperature",
  "reasoning off",
  "schema",
];

/** What the next attempt should do without, if the provider is complaining about one of the extras that were `sent`. */
export function extrasToLeaveOut(
  { status, message, body }: Failure,
  sent: Extra[],
  leftOut: ReadonlySet<Extra>,
): Extra[] | undefined {
  if (status === undefined || ![400, 403, 404, 422, 500, 501].includes(status)) return undefined;
  if (UNNAMED_COMPLAINT.test(message)) {
    // Refusals are free, so every combination is tried, as in binary counting. The first that works loses nothing needlessly.
    const at = LEAST_MISSED_FIRST.findIndex((extra) => sent.includes(extra));
    const kept = [...leftOut].filter((extra) => !LEAST_MISSED_FIRST.slice(0, at).includes(extra));
    return at < 0 ? undefined : [...kept, LEAST_MISSED_FIRST[at] as Extra];
  }
  const named = COMPLAINTS.find(
    ([extra, complaint]) => sent.includes(extra) && (complaint.test(message) || complaint.test(body)),
  );
  return named && [...leftOut, named[0]];
}

export function whatWasSaid({ status, message }: Failure): string {
  return `${status ? `HTTP ${status}: ` : ""}${shorten(message.replace(/\s+/g, " "), 400).replace(/\.?$/, ".")}`;
}

export function callErrorOf(failure: Failure, keyVariable: string): CallError {
  const { status, message, body, retryAfterMs, timedOut } = failure;
  const said = whatWasSaid(failure);
  if (status === 402 || SPENT.test(`${message} ${body}`))
    return new CallError(
      "quota",
      `the quota or credit is spent. ${said} Add credit, then run again to resume.`,
    );
  // A firewall that dislikes one sample's code answers with a page, not with JSON.
  if (status === 403 && !tryParseJson(body))
    return new CallError("suspect", `${said} Check ${keyVariable} and the address.`);
  if (status === 401 || status === 403 || BAD_KEY.test(body))
    return new CallError("setup", `the key was refused. ${said} Check ${keyVariable}.`);
  if (
    status === 404 ||
    status === 405 ||
    (status && status >= 300 && status < 400) ||
    /model_not_found|not a valid model/.test(body)
  ) {
    return new CallError("setup", `${said} Check the model's name and the address.`);
  }
  if (status === 429 || /rate_limit/.test(body)) return new CallError("rate_limit", said, retryAfterMs);
  if (status === undefined || status === 408 || status === 409 || status >= 500)
    return new CallError(timedOut ? "timeout" : "transient", said, retryAfterMs);
  if (/reasoning|thinking|\bthink\b|temperature|max_(completion_)?tokens/i.test(message)) {
    return new CallError(
      "suspect",
      `${said} Check --reasoning, --temperature and --max-tokens against what this model takes.`,
    );
  }
  return new CallError("rejected", said);
}

export function retryAfter(headers: Record<string, string>, body: string): number | undefined {
  const header = headers["retry-after"];
  const waits = [
    Number(headers["retry-after-ms"]),
    Number(header) * 1000,
    Date.parse(header ?? "") - Date.now(),
    // Gemini says it in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
