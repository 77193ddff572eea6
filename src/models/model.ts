import type { Image } from "../records/images.js";
import type { JudgeSpec } from "./judge-spec.js";

export const REASONING_LEVELS = ["none", "minimal", "low", "medium", "high"] as const;
export type ReasoningLevel = (typeof REASONING_LEVELS)[number];

/** Tokens of thinking per level, for models that take a budget instead of a level. */
export const THINKING_BUDGETS = { none: 0, minimal: 1024, low: 2048, medium: 4096, high: 12_288 } as const;

/** How a judge is asked. */
export interface Settings {
  reasoning?: ReasoningLevel;
  temperature?: number;
  maxTokens?: number;
  /** For the embedded judge and Ollama, where the caller sets the context's size. */
  contextSize?: number;
}

export function thinks({ reasoning }: Settings): boolean {
  return reasoning !== undefined && reasoning !== "none";
}

export interface JsonSchema {
  type: "object" | "array" | "string" | "number" | "integer";
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: false;
  items?: JsonSchema;
  enum?: (string | number)[];
}

/** How one request's reply is drawn. Its temperature wins over that of the settings. */
export interface Sampling {
  temperature?: number;
  topP?: number;
  topK?: number;
  /** The reply ends before the first of these. */
  stop?: string[];
}

export interface ModelRequest {
  system?: string;
  user: string;
  /** Shown before `user`. */
  images?: Image[];
  sampling?: Sampling;
  /** The reply's form, for providers that can enforce one. The prompt must ask for it too. */
  schema?: JsonSchema;
  /** The answers whose token probabilities are wanted, such as "0" to "4". */
  options?: string[];
  /** The reply's first property is all that is needed, so a model that can read it off one token may stop there. */
  firstPropertySuffices?: boolean;
  /** The likely length of a long reply, for estimates and default limits. It is no part of the cache's key. */
  replyTokens?: number;
}

export interface Usage {
  /** Includes the tokens read from, and written to, the provider's prompt cache. */
  input: number;
  /** Includes reasoning. */
  output: number;
  reasoning?: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** In US dollars, where the provider states it. */
  cost?: number;
  /** It went through a batch, for which some providers charge half. */
  isBatched?: true;
}

/** The probabilities at one place in a reply where one of the request's options was written. */
export interface Odds {
  /** The text that leads up to it. */
  before: string;
  token: string;
  top: Record<string, number>;
}

/** This is the cache's stored format: add to it, but keep what is here readable. */
export interface Reply {
  text: string;
  /** With "too_long", `text` says what the limit was. */
  finish: "stop" | "length" | "refused" | "too_long";
  reasoning?: string;
  odds?: Odds[];
  usage: Usage;
  /** The model that answered, as the provider names it. */
  answeredBy?: string;
  /** The settings that were really sent. */
  sent?: Record<string, unknown>;
  /** The hash of the batch results that it was read from. */
  batchResults?: string;
}

/** A model whose calls can be written to a file, and answered elsewhere. */
export interface Batchable {
  spec: JudgeSpec;
  /** Its identity without the address, so that results are found wherever they are read. */
  identity: unknown;
  /** The `url` of its requests. */
  route: string;
  /** One attempt, with `fetcher` in place of the network. */
  callThrough(fetcher: typeof fetch, request: ModelRequest): Promise<Reply>;
}

export interface Workload {
  calls: number;
  /** Of each, thinking included. */
  replyTokens: number;
}

export interface Model {
  /** All that sets this model's replies apart from another's. It goes into the cache key. */
  identity: unknown;
  /** Its identity does not tell it from another, so its replies must not outlive their run. */
  isUncached?: boolean;
  /** Set when the model can take only so many calls at once. */
  mostAtOnce?: number;
  /** In US dollars; `null` when the price is unknown. */
  costOf(usage: Usage): number | null;
  /** One attempt. A provider's failure is a `CallError`. */
  call(request: ModelRequest, seed: number, signal: AbortSignal): Promise<Reply>;
  close(): Promise<void>;
  batchable?: Batchable;
  /** Says how long the work will take, if that may be long. `request` is its first call. */
  forecast?(request: ModelRequest, workload: Workload, signal: AbortSignal): Promise<string | undefined>;
}

/**
 * `transient` and `rate_limit` are worth another attempt; so is `timeout`, though the provider may bill it.
 * `rejected` concerns this request alone. `setup` (a bad key, an unknown model) and `quota` would hit every
 * other request too. `suspect` is `setup` or `rejected`, and only another request can tell which.
 */
export type FailureKind = "transient" | "timeout" | "rate_limit" | "rejected" | "suspect" | "setup" | "quota";

export class CallError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The least that a default limit must allow, so that a reply several times as long as expected is still whole. */
export function roomForReply({ replyTokens = 0 }: ModelRequest): number {
  return 4 * replyTokens;
}

/** Code runs at three to four characters a token. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 3.5);
}

/** Providers count about a token for 750 pixels, with a floor, and scale large images down. */
export function estimateInput(request: ModelRequest): number {
  return (request.images ?? []).reduce(
    (tokens, { width, height }) => tokens + Math.min(1600, Math.max(258, Math.ceil((width * height) / 750))),
    estimateTokens(promptOf(request)),
  );
}

/** For models that do not stop by themselves. */
export function cutAtStop<T extends Pick<Reply, "text" | "finish">>(
  reply: T,
  { stop = [] }: Sampling = {},
): T {
  const end = Math.min(...stop.map((text) => reply.text.indexOf(text)).filter((at) => at >= 0));
  const isCut = Number.isFinite(end) && (reply.finish === "stop" || reply.finish === "length");
  return isCut ? { ...reply, text: reply.text.slice(0, end), finish: "stop" } : reply;
}

export function promptOf({ system, user }: ModelRequest): string {
  return system ? `${system}\n\n${user}` : user;
}
