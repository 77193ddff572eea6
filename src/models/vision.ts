/** Whether a model can see images, found out before it is sent any. */
import { AssizeError } from "../base/errors.js";
import { httpFetch } from "../base/http.js";
import { isRecord } from "../base/text.js";
import type { JudgeSpec } from "./judge-spec.js";
import { type Endpoint, endpointOf } from "./served/endpoint.js";

const LOOKUP_MS = 5000;

/** Families with no member that sees images. Anything else is asked about, or tried. */
const TEXT_ONLY = [
  /^gpt-3\.5/,
  /^gpt-4(-32k)?(-(0314|0613|1106-preview|0125-preview|turbo-preview))?$/,
  /^(o1-mini|o1-preview|o3-mini|gpt-oss)/,
  /^claude-(instant|[12]\b)/,
  /^deepseek-(coder|r1|v3|chat|reasoner)/,
  /^(code-?llama|codestral|codegemma|starcoder|smollm|qwq|mixtral)/,
  /^qwen(2\.5|3)-coder/,
  /^(meta-)?llama-?(2|3\.1|3\.3)\b/,
];

export const VISION_ADVICE = "Choose a model that can, such as openai:gpt-4o or ollama:qwen2.5vl.";

export interface VisionOptions {
  /** The user's word that the served models see images. */
  vision?: boolean;
  /** A dry run asks no server. */
  dryRun?: boolean;
  /** Nor does a run with a queue, whose workers ask theirs. */
  queue?: string;
  /** Nor does a run with a batch. */
  batch?: string;
  signal?: AbortSignal;
}

export async function checkSeeImages(specs: JudgeSpec[], options: VisionOptions): Promise<void> {
  for (const spec of specs) {
    if (spec.provider === "local") throw embeddedIsBlind(spec.name);
    if (spec.provider === "fake") continue;
    if (spec.own && !(spec.vision ?? options.vision))
      throw new AssizeError(
        `${spec.name} would be sent images. If it passes them on, give it { vision: true }.`,
      );
    const reason = (spec.vision ?? options.vision) ? undefined : await whyBlind(spec, options);
    if (reason)
      throw new AssizeError(
        `${spec.name} cannot see images: ${reason}. ${VISION_ADVICE} If it does see them, pass --vision.`,
      );
  }
}

export function embeddedIsBlind(name: string): AssizeError {
  return new AssizeError(`${name} cannot see images: embedded models read only text. ${VISION_ADVICE}`);
}

async function whyBlind(
  spec: JudgeSpec,
  { dryRun, queue, batch, signal }: VisionOptions,
): Promise<string | undefined> {
  const stated = dryRun || queue || batch ? undefined : await askServer(spec, endpointOf(spec), signal);
  if (stated !== undefined) return stated ? undefined : "its server says that it takes only text";
  const name = spec.id.toLowerCase().replace(/^ft:|.*\//g, "");
  const isKnown = TEXT_ONLY.some((family) => family.test(name)) && !/vision|llava|\bvl\b/.test(name);
  return isKnown ? "models of this family read only text" : undefined;
}

/** `undefined` where the server does not say. */
async function askServer(
  { provider, id }: JudgeSpec,
  { url, query, key, headers }: Endpoint,
  signal?: AbortSignal,
): Promise<boolean | undefined> {
  const ask = async (address: string, body?: object): Promise<Record<string, unknown>> => {
    const answer = await httpFetch(address, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
        ...headers,
      },
      redirect: "manual",
      signal: AbortSignal.any([AbortSignal.timeout(LOOKUP_MS), ...(signal ? [signal] : [])]),
    })
      .then((response) => response.json())
      // The first real call explains a server that is down or refuses the key.
      .catch(() => undefined);
    return isRecord(answer) ? answer : {};
  };
  // Azure says nothing of what a deployment sees.
  if (query) return undefined;
  const root = url.replace(/\/(v1|api)$/, "");
  if (provider === "ollama")
    return lists((await ask(`${root}/api/show`, { model: id })).capabilities, "vision");
  if (provider !== "openrouter" && provider !== "compatible") return undefined;

  const models = [(await ask(`${url}/models`)).data].flat().filter(isRecord);
  if (models.length === 1 && models[0]?.owned_by === "llamacpp")
    return saysVision((await ask(`${root}/props`)).modalities);
  // OpenRouter's ids may end in a variant, such as ":nitro".
  const { architecture, capabilities } =
    models.find((model) => model.id === id) ?? models.find((model) => model.id === id.split(":")[0]) ?? {};
  return isRecord(architecture) ? lists(architecture.input_modalities, "image") : saysVision(capabilities);
}

function lists(list: unknown, item: string): boolean | undefined {
  return Array.isArray(list) ? list.includes(item) : undefined;
}

function saysVision(traits: unknown): boolean | undefined {
  return isRecord(traits) && typeof traits.vision === "boolean" ? traits.vision : undefined;
}
