/** What a model of the user's own is asked, and what it answers. */
import { isRecord } from "../base/text.js";
import type { Image } from "../records/images.js";

export interface ModelCall {
  /** `system` and `user` together, for a client that takes one text. */
  prompt: string;
  system?: string;
  user: string;
  /** Shown before `user`. Only a model with `vision` gets any. */
  images?: Image[];
  /** The reply's form as a JSON Schema, if your client can enforce one. The prompt asks for it too. */
  schema?: Record<string, unknown>;
  temperature?: number;
  topP?: number;
  topK?: number;
  /** The reply is cut at the first of these, even if the client goes on. */
  stop?: string[];
  maxTokens?: number;
  reasoning?: "none" | "minimal" | "low" | "medium" | "high";
  /** Differs between repeats of one prompt, and is the same in every run. */
  seed: number;
  /** Aborted when the reply is no longer waited for. */
  signal: AbortSignal;
}

export interface OwnReply {
  text: string;
  /** The default is "stop". */
  finish?: "stop" | "length" | "refused" | "too_long";
  /** Without it, tokens are estimated from the texts. `cost` is in US dollars. */
  usage?: { input: number; output: number; cost?: number };
}

/** Makes one attempt. What it throws is retried, unless its HTTP `status` says that this cannot help. */
export type AskModel = (call: ModelCall) => string | OwnReply | Promise<string | OwnReply>;

/** A model that your own code calls, such as through your company's client. */
export interface OwnModel {
  /** What the results call it. */
  name: string;
  /** Replies are cached under the name and this, so change it with the model. Without it, none outlives its run. */
  version?: string;
  /** US dollars per million tokens. */
  price?: { input: number; output: number };
  /** `ask` passes a call's `images` on. */
  vision?: boolean;
  ask: AskModel;
}

export function isOwnModel(given: unknown): given is OwnModel | AskModel {
  return typeof given === "function" || (isRecord(given) && "ask" in given);
}
