/** The flags of every command that calls a model. */
import { type Command, InvalidArgumentError } from "commander";
import { collect, number } from "./values.js";

export function price(text: string): { input: number; output: number } {
  const parts = text.split(",");
  if (parts.length !== 2)
    throw new InvalidArgumentError("Write it as INPUT,OUTPUT in dollars per million tokens, such as 0.25,2.");
  return { input: number(parts[0] as string), output: number(parts[1] as string) };
}

export function addJudgeFlags(command: Command): Command {
  return command
    .optionsGroup("The judge:")
    .option(
      "--judge <models>",
      "local (default), local:tiny, local:large, local:REPO_OR_FILE, openai:ID, anthropic:ID, google:ID, ollama:ID, openrouter:ID, compatible:ID or none; several make a panel",
      collect,
    )
    .option("--base-url <url>", "the server's address")
    .option("--reasoning <level>", "how much the model thinks: none, minimal, low, medium or high")
    .option("--steps", "have the judge write its reasoning before the score")
    .option("--no-reference", "hide reference solutions from the judge")
    .option("--temperature <x>", "default: 0, or 0.7 with --repeat", number)
    .option("--max-tokens <n>", "the longest reply, thinking included", number)
    .option("--context-size <n>", "tokens of context, for local and ollama judges", number)
    .option("--vision", "the judge sees images, whatever its name or its server suggests")
    .option("--repeat <n>", "ask n times, and give the mean and the spread", number)
    .option(
      "-y, --yes",
      "download big models without asking; without it, verdict never fetches one unattended",
    );
}

export function addCallFlags(command: Command): Command {
  return command
    .optionsGroup("Calls and cost:")
    .option("--dry-run", "check the input and estimate the cost, without a call")
    .option("--max-cost <dollars>", "stop before spending more; works in shuffled order", number)
    .option("--price <input,output>", "dollars per million tokens, where the price is not known", price)
    .option(
      "-j, --concurrency <n>",
      "calls in flight per judge (default: 8), and samples run at once (default: the cores)",
      number,
    )
    .option("--retries <n>", "further attempts at a failed call (default: 4)", number)
    .option("--timeout <seconds>", "how long to wait for a reply (default: 600)", number)
    .option("--retry-unscored", "ask again where a cached reply gave no score")
    .option("--no-cache", "ask again for every reply, and run every sample again");
}
