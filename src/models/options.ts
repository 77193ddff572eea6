/** The options that name models, and say how they are called. */
import { commaSeparated } from "../base/lists.js";
import {
  amount,
  BadFlagValue,
  notNegative,
  numeric,
  oneOf,
  oneOrMore,
  onOff,
  parseNumber,
  positive,
  record,
  seconds,
  someText,
  text,
  whole,
} from "../options/kinds.js";
import { GROUPS, group, type Kind, type Option, type Zod } from "../options/option.js";
import { NAMED_MODELS } from "./embedded/catalogue.js";
import { type JudgeOptions, type ModelChoice, type Price, SERVED_PROVIDERS } from "./judge-spec.js";
import { REASONING_LEVELS } from "./model.js";
import { isOwnModel } from "./own.js";

export const MODEL_NAMES = [
  "local, local:tiny, local:large, local:REPO_OR_FILE",
  ...SERVED_PROVIDERS.map((provider) => `${provider}:ID`),
].join(", ");

export function isServed(model: string): boolean {
  return SERVED_PROVIDERS.some((provider) => model.startsWith(`${provider}:`));
}

function isKnownModel(model: string): boolean {
  const local = /^local(?::(?<id>.*))?$/s.exec(model);
  if (local) return Object.hasOwn(NAMED_MODELS, local.groups?.id ?? "");
  // Any other bare word is "none", or a slip that gets its own error.
  return isServed(model) || !model.includes(":");
}

/** The rest of an address may hold a password. */
export function shownHost(url: string): string {
  return (URL.canParse(url) && new URL(url).host) || "another address";
}

const prices: Kind<Price> = {
  parse(given) {
    const [input = "", output, further] = given.split(",");
    if (output === undefined || further !== undefined)
      throw new BadFlagValue("Write it as INPUT,OUTPUT in dollars per million tokens, such as 0.25,2.");
    return { input: parseNumber(input), output: parseNumber(output) };
  },
  schema: (z) =>
    z.strictObject(
      { input: amount.schema(z), output: amount.schema(z) },
      "must be the input and the output price, in dollars per million tokens",
    ),
};

/** It refuses nothing, since the parser's error would quote a secret. */
const headersByName: Kind<Record<string, string>> = {
  parse(given, earlier: object = {}) {
    const { name = "", value = "" } = /^(?<name>[^:]*):(?<value>.*)$/s.exec(given)?.groups ?? {};
    return { ...earlier, [name.trim()]: value };
  },
  schema: (z) => z.record(z.string(), z.string("must be text")),
};

/** How any model is reached and asked. */
export const ASKING = group(GROUPS.models, {
  baseUrl: {
    flag: "--base-url <url>",
    help: "the server's address",
    kind: text,
    config: { risk: (url) => `sends your key and the code to ${shownHost(url)}` },
  },
  headers: {
    flag: "--header <header>",
    help: 'sent with each call, as "NAME: VALUE"; may be repeated',
    inLibrary: 'Such as `{ "x-team": "evals" }`.',
    kind: headersByName,
    config: { risk: () => "can change where the code goes, or whose account pays" },
  },
  reasoning: {
    flag: "--reasoning <level>",
    help: "how much the model thinks: none, minimal, low, medium or high",
    kind: oneOf(REASONING_LEVELS),
    config: "harmless",
  },
  temperature: {
    flag: "--temperature <x>",
    help: "default: 0; 0.7 for a judge's repeats, and 0.8 for several samples",
    kind: numeric((z) => notNegative(z).max(2, "must be from 0 to 2")),
    config: "harmless",
  },
  maxTokens: {
    flag: "--max-tokens <n>",
    help: "the longest reply, thinking included",
    kind: whole(1),
    config: "harmless",
  },
  contextSize: {
    flag: "--context-size <n>",
    help: "tokens of context, for local and ollama models",
    kind: whole(256),
    config: "harmless",
  },
  yes: {
    flag: "-y, --yes",
    help: "download big models without asking; without it, verdict never fetches one unattended",
    kind: onOff,
    isFlagOnly: true,
  },
});

export const VISION = group(GROUPS.models, {
  vision: {
    flag: "--vision",
    help: "the model sees images, whatever its name or its server suggests",
    kind: onOff,
    config: "harmless",
  },
});

/** For every command that calls a model, and then ends. */
const BATCH = group(GROUPS.work, {
  batch: {
    flag: "--batch <dir>",
    help: "take replies from DIR/results*.jsonl, and write the missing calls to DIR/requests-N.jsonl",
    inLibrary: 'While calls are missing, the summary\'s `status` is "incomplete".',
    kind: someText,
    config: { path: "data", risk: (path) => `takes the results in ${path} for true, and writes there` },
  },
  submit: {
    flag: "--submit",
    help: "with --batch: send the calls to the provider's batch API, and collect its results",
    kind: onOff,
    config: { risk: () => "sends the calls of a batch to their provider, to be paid for" },
  },
});

/** For every command that calls a model. */
export const CALLS = group(GROUPS.work, {
  maxCost: {
    flag: "--max-cost <dollars>",
    help: "stop before spending more; works in shuffled order",
    inLibrary: "In US dollars.",
    kind: amount,
    config: "harmless",
  },
  price: {
    flag: "--price <input,output>",
    help: "dollars per million tokens, where the price is not known",
    kind: prices,
    config: "harmless",
  },
  rpm: {
    flag: "--rpm <n>",
    help: "calls to each model that may start in a minute, on all workers together",
    kind: positive,
    config: "harmless",
  },
  retries: {
    flag: "--retries <n>",
    help: "further attempts at a failed call",
    kind: whole(0, 100),
    default: 4,
    config: "harmless",
  },
  timeout: {
    flag: "--timeout <seconds>",
    help: "how long to wait for a reply",
    inLibrary: "In seconds.",
    kind: seconds,
    default: 600,
    config: "harmless",
  },
  retryUnscored: {
    flag: "--retry-unscored",
    help: "ask again where a cached reply could not be used",
    kind: onOff,
    config: "harmless",
  },
  ...BATCH,
});

const anyKeys: Kind<Record<string, unknown>> = { schema: (z) => z.record(z.string(), z.unknown()) };

/** What a model that is named by an object may say of itself. */
export const MODEL_FIELDS = {
  model: {
    kind: text,
    isRequired: true,
    config: {
      locate: (name, { nearIfThere }) => name.replace(/(?<=^local:).*[./].*/, nearIfThere),
      risk: (names) =>
        commaSeparated(names).every(isKnownModel) ? undefined : `loads or calls ${names} outside the sandbox`,
    },
  },
  name: { kind: someText, config: "harmless" },
  baseUrl: ASKING.baseUrl,
  apiKey: { kind: text, config: { risk: () => "sends the code to the account of the file's key" } },
  headers: ASKING.headers,
  price: CALLS.price,
  extraBody: {
    kind: anyKeys,
    config: { risk: () => "can change where the code goes, or what is run" },
  },
  ...VISION,
} satisfies Record<keyof JudgeOptions, Option>;

/** Why it is no good as a model of the user's own. It may be the instance of a class, with any other members. */
function faultsOfOwnModel(z: Zod, given: unknown): { path: PropertyKey[]; message: string }[] {
  if (typeof given === "function") return [];
  const schema = z.looseObject({
    name: z.string("must be text").min(1, "must not be empty"),
    version: z.string("must be text").optional(),
    price: prices.schema(z).optional(),
    vision: z.boolean().optional(),
    ask: z.custom(isFunction, "must be a function"),
  });
  return schema.safeParse(given).error?.issues ?? [];
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}

/** A model's name, an object that holds it, or in the library a model of the user's own. */
export const namedModel: Kind<ModelChoice> = {
  fields: MODEL_FIELDS,
  schema: (z) =>
    z
      .preprocess((value, context) => {
        if (typeof value === "string") return { model: value };
        // A function under any other name than `ask` is a slip, and is told so.
        if (!isOwnModel(value) && !Object.values(value ?? {}).some(isFunction)) return value;
        for (const { path, message } of faultsOfOwnModel(z, value))
          context.addIssue({ code: "custom", path, message });
        return { model: "own" };
      }, record(MODEL_FIELDS).schema(z))
      .meta({ shorthand: { type: "string" } }),
};

/** For a model that writes, where a judge grades. Each command adds the help. */
export const MODEL = { flag: "--model <model>", group: GROUPS.models, kind: namedModel };

export const JUDGE = group(GROUPS.models, {
  judge: {
    flag: "--judge <model>",
    help: `${MODEL_NAMES} or none; several make a panel`,
    kind: oneOrMore(namedModel),
    default: "local",
    config: "harmless",
  },
  ...ASKING,
  ...VISION,
  steps: {
    flag: "--steps",
    help: "have the judge write its reasoning before it decides",
    kind: onOff,
    config: "harmless",
  },
  reference: {
    flag: "--no-reference",
    help: "hide reference solutions from the judge, and run them only where tests need it",
    kind: onOff,
    config: "harmless",
  },
  repeat: {
    flag: "--repeat <n>",
    help: "ask n times: the mean of the scores, or the majority on a pair",
    kind: whole(1, 100),
    default: 1,
    config: "harmless",
  },
});
