import { type Flag, flag, GROUPS, group } from "./flag.js";
import { collect, number } from "./values.js";

export const MODEL_NAMES =
  "local, local:tiny, local:large, local:REPO_OR_FILE, openai:ID, anthropic:ID, google:ID, ollama:ID, openrouter:ID, compatible:ID";

/** For a model that writes, where a judge grades. */
export function modelFlag(help: string, parse?: Flag["parse"]): Flag {
  return { ...flag("--model <model>", help, parse), group: GROUPS.models };
}

/** How any model is reached and asked. */
export const ASKING = group(GROUPS.models, {
  baseUrl: flag("--base-url <url>", "the server's address"),
  reasoning: flag("--reasoning <level>", "how much the model thinks: none, minimal, low, medium or high"),
  temperature: flag(
    "--temperature <x>",
    "default: 0; 0.7 for a judge's repeats, and 0.8 for several samples",
    number,
  ),
  maxTokens: flag("--max-tokens <n>", "the longest reply, thinking included", number),
  contextSize: flag("--context-size <n>", "tokens of context, for local and ollama models", number),
  yes: flag(
    "-y, --yes",
    "download big models without asking; without it, verdict never fetches one unattended",
  ),
});

export const JUDGE = group(GROUPS.models, {
  judge: flag("--judge <model>", `${MODEL_NAMES} or none; several make a panel (default: local)`, collect),
  ...ASKING,
  vision: flag("--vision", "the model sees images, whatever its name or its server suggests"),
  steps: flag("--steps", "have the judge write its reasoning before it decides"),
  reference: flag(
    "--no-reference",
    "hide reference solutions from the judge, and run them only where tests need it",
  ),
  repeat: flag("--repeat <n>", "ask n times: the mean of the scores, or the majority on a pair", number),
});
