import { AssizeError } from "../base/errors.js";
import { type AskModel, isOwnModel, type OwnModel } from "./own.js";

export const SERVED_PROVIDERS = [
  "openai",
  "anthropic",
  "google",
  "ollama",
  "openrouter",
  "compatible",
] as const;
export type ServedProvider = (typeof SERVED_PROVIDERS)[number];

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** A judge with settings of its own, for panels and for callers who keep keys outside the environment. */
export interface JudgeOptions {
  /** As for `--judge`: "local:tiny", "openai:ID" and so on. */
  model: string;
  /** What the results call it; the default is `model`. */
  name?: string;
  baseUrl?: string | undefined;
  apiKey?: string | undefined;
  /** Sent with each call. */
  headers?: Record<string, string>;
  price?: Price;
  /** More fields for the request's body, for `openrouter:` and `compatible:`. */
  extraBody?: Record<string, unknown>;
  /** It sees images, whatever its name or its server suggests. */
  vision?: boolean;
}

/** A name as for `--judge`, that with settings, or a model of your own. */
export type ModelChoice = string | JudgeOptions | OwnModel | AskModel;

export interface JudgeSpec extends JudgeOptions {
  name: string;
  provider: ServedProvider | "local" | "fake" | "own";
  id: string;
  own?: OwnModel;
  /** What messages call it, and the flag that named it. The default is "judge". */
  role?: Role;
}

type Role = "judge" | "model" | "coder";

export const JUDGE_CHOICES =
  "local (Qwen3-4B, 2.5 GB), local:large (Qwen3-8B, 5 GB), local:tiny (near chance, for trying things out), local:REPO_OR_FILE, " +
  "openai:ID, anthropic:ID, google:ID, openrouter:ID, ollama:ID, or compatible:ID with --base-url URL";

/** Not every command that takes `--model` can repeat a call. */
export function adviceOnTwins({ role = "judge", own }: JudgeSpec): string {
  if (own) return "Give each a name of its own, as in { name, ask }.";
  return role === "judge" ? "To ask it several times, pass --repeat N." : "Name it once.";
}

/** The panel that `--judge` names, with the shared `--base-url`, `--header` and `--price` handed out. */
export function judgeSpecs(
  given: ModelChoice[],
  shared: Pick<JudgeOptions, "baseUrl" | "headers" | "price">,
  role: Role = "judge",
): JudgeSpec[] {
  const specs = given.flatMap((choice) =>
    isOwnModel(choice) ? ownSpec(choice, role) : namedSpecs(choice, role),
  );
  const twice = specs.find(({ name }, at) => specs.findIndex((other) => other.name === name) !== at);
  if (twice) throw new AssizeError(`The ${role} ${twice.name} is named twice. ${adviceOnTwins(twice)}`);

  const served = specs.filter(isServed);
  for (const spec of specs) if (spec.own || isServed(spec)) spec.price ??= shared.price;
  const takersOf = (flag: string, key: string): JudgeSpec[] => {
    const takers = takersOfBaseUrl(specs);
    if (takers.length > 0 || specs.length === 0) return takers;
    throw new AssizeError(
      served.length === 0
        ? `${flag} needs a served ${role}. Add --${role} compatible:MODEL_ID.`
        : `${flag} fits several of these ${role}s. Give each its own ${key} in assize.config.yaml.`,
    );
  };
  if (shared.baseUrl !== undefined)
    for (const spec of takersOf("--base-url", "base_url")) spec.baseUrl ??= shared.baseUrl;
  if (shared.headers !== undefined)
    for (const spec of takersOf("--header", "headers")) spec.headers = { ...spec.headers, ...shared.headers };
  return specs;
}

/** The models that a bare `--base-url` or `--header` means. There are none if it would be sent the keys of several providers. */
export function takersOfBaseUrl(specs: JudgeSpec[]): JudgeSpec[] {
  const compatible = specs.filter(({ provider }) => provider === "compatible");
  const takers = compatible.length > 0 ? compatible : specs.filter(isServed);
  return new Set(takers.map(({ provider }) => provider)).size === 1 ? takers : [];
}

function isServed({ provider }: { provider: string }): boolean {
  return (SERVED_PROVIDERS as readonly string[]).includes(provider);
}

function ownSpec(given: OwnModel | AskModel, role: Role): JudgeSpec {
  const own: OwnModel = typeof given === "function" ? { name: given.name || role, ask: given } : given;
  const { name, price, vision } = own;
  return { model: name, name, provider: "own", id: name, price, vision, own, role };
}

function namedSpecs(given: string | JudgeOptions, role: Role): JudgeSpec[] {
  const options = typeof given === "string" ? { model: given } : given;
  return options.model
    .split(",")
    .map((model) => model.trim())
    .filter((model) => model !== "none")
    .map((model) => parseSpec({ ...options, model }, role));
}

function parseSpec(options: JudgeOptions, role: Role): JudgeSpec {
  const [, provider = "", id = ""] = /^([^:]*):?(.*)$/s.exec(options.model) ?? [];
  const isFake = provider === "fake" && /^\d+$/.test(id);
  if (provider !== "local" && !(isServed({ provider }) && id !== "") && !isFake)
    throw new AssizeError(`"${options.model}" is not a ${role}. Choose ${JUDGE_CHOICES}.`);
  return {
    ...options,
    name: options.name ?? options.model,
    provider: provider as JudgeSpec["provider"],
    id,
    role,
  };
}
