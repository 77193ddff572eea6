import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addCallFlags } from "./judge.js";
import { addInputFlags } from "./run.js";
import { collect, number } from "./values.js";

export function addSynthesizeFlags(command: Command): Command {
  command
    .argument(
      "[seeds...]",
      "tasks with references and tests, a data set such as humaneval-x, or samples that pass the tests of --tasks",
    )
    .optionsGroup("What to make:")
    .option("--size <n>", "how many programs, a sixth for each score (default: two for each seed)", number)
    .option("--rules <file>", "more rules, in YAML; may be repeated", collect)
    .option("--only <rules>", "use only these rules", collect)
    .option("--without <rules>", "leave these rules out", collect)
    .option("--calibration-size <n>", "how many programs to pick for a person to check (default: 60)", number)
    .optionsGroup("The seeds:");
  addExecutionFlags(addInputFlags(command))
    .optionsGroup("Models (by default, none):")
    .option(
      "--model <model>",
      "applies the rules that need a model: local, openai:ID and so on, as for score",
    )
    .option("--critic <model>", "reviews the programs picked for calibration")
    .option("--judge <model>", "one model for both")
    .option("--base-url <url>", "the server's address")
    .option("--reasoning <level>", "how much the model thinks: none, minimal, low, medium or high")
    .option("--temperature <x>", "default: 0", number)
    .option("--max-tokens <n>", "the longest reply, thinking included", number)
    .option("--context-size <n>", "tokens of context, for local and ollama models", number)
    .option("-y, --yes", "download big models without asking");
  return addCallFlags(command)
    .optionsGroup("Output:")
    .option("-o, --out <dir>", "the run folder (default: assize-runs/NAME-synthesized)")
    .option("--json", "print summary.json and nothing else")
    .option("-c, --config <file>", "default: assize.config.yaml, if there is one");
}
