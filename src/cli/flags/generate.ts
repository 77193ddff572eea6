import { type Command, InvalidArgumentError, Option } from "commander";
import { AssizeError } from "../../base/errors.js";
import { addExecutionFlags } from "./execution.js";
import { addCallFlags, price } from "./judge.js";
import { addReadingFlags } from "./reading.js";
import { collect, column, number } from "./values.js";

/** EvalPlus's flags for weights that it loads itself. */
export const LOADING_FLAGS = [
  "tp",
  "dtype",
  "device-map",
  "attn-implementation",
  "trust-remote-code",
  "force-base-prompt",
  "enable-prefix-caching",
  "enable-chunked-prefill",
  "gptqmodel-backend",
  "gguf-file",
];

const GROUP = "Generating samples:";

export const SERVE_ADVICE =
  "Serve the model, as with `vllm serve`, and pass --model compatible:ID --base-url URL; or run a GGUF file with --model local:FILE.";

function range(text: string): number[] {
  const ends = /^[[(]?\s*(\d+)\s*[,\s]\s*(\d+)\s*[\])]?$/.exec(text.trim())?.slice(1);
  if (!ends) throw new InvalidArgumentError("Write it as [LOW,HIGH], such as [0,10].");
  return ends.map(Number);
}

function refused(flag: string, why: string): Option {
  return new Option(`--${flag} [value]`)
    .hideHelp()
    .argParser(() => {
      throw new AssizeError(`--${flag} ${why}`);
    })
    .preset("true");
}

export function addGenerateFlags(command: Command): Command {
  command
    .argument(
      "[tasks...]",
      "a file of tasks, or a data set such as humaneval+ or humaneval-v; - is standard input",
    )
    .optionsGroup("The tasks:")
    .option("--tasks <file>", "the same as the argument")
    .option("--dataset <name>", "as in EvalPlus: humaneval or mbpp, in place of the argument")
    .option("--version <version>", "that data set's version; only the default is known")
    .option("--language <name>", "the language, for tasks that state none")
    .option("--column <field=name>", "which column holds a field; may be repeated", column)
    .option("--sample <n>", "a random choice of n tasks", number)
    .option("--seed <n>", "for that choice, and the shuffled order (default: 0)", number)
    .option("--limit <n>", "only the first n tasks; applied after --sample", number);
  addExecutionFlags(addCallFlags(addModelFlags(addReadingFlags(command))));
  return command
    .optionsGroup("Output:")
    .option("-o, --out <dir>", "the run folder (default: assize-runs/TASKS-MODEL)")
    .option("--json", "print summary.json and nothing else")
    .option("-c, --config <file>", "default: assize.config.yaml, if there is one");
}

/** For `test`, which has its own flags for input, concurrency and the cache. */
export function addGenerateFirstFlags(command: Command): Command {
  return addModelFlags(command)
    .option("--max-cost <dollars>", "stop before spending more", number)
    .option("--price <input,output>", "dollars per million tokens, where the price is not known", price)
    .option("--retries <n>", "further attempts at a failed call (default: 4)", number)
    .option("--timeout <seconds>", "how long to wait for a reply (default: 600)", number)
    .option("--retry-unscored", "ask again where a cached reply gave no sample");
}

/** Whether `addGenerateFirstFlags` added the flag, given by its name among the options. */
export function isOfGenerating(command: Command, name: string): boolean {
  return command.options.some(
    (option) => option.attributeName() === name && option.helpGroupHeading === GROUP,
  );
}

function addModelFlags(command: Command): Command {
  command
    .optionsGroup(GROUP)
    .option(
      "--model <models>",
      "local, local:tiny, local:large, local:REPO_OR_FILE, openai:ID, anthropic:ID, google:ID, ollama:ID, openrouter:ID or compatible:ID; may be several",
      collect,
    )
    .option("--base-url <url>", "the server's address")
    .option("-n, --n-samples <n>", "samples for each task and model (default: 1)", number)
    .addOption(new Option("--n <n>").argParser(number).hideHelp())
    .addOption(new Option("--repeat <n>").argParser(number).hideHelp())
    .option("--temperature <x>", "default: 0, or 0.8 for several samples", number)
    .option("--top-p <x>", "draw from the likeliest tokens that hold this much probability", number)
    .option("--top-k <n>", "draw from this many of the likeliest tokens", number)
    .option("--stop <text>", "end a reply before this text; may be repeated", collect)
    .option("--max-tokens <n>", "the longest reply, thinking included", number)
    .option("--reasoning <level>", "how much the model thinks: none, minimal, low, medium or high")
    .option("--context-size <n>", "tokens of context, for local and ollama models", number)
    .option("--template <file>", "a Liquid template, in place of the built-in prompt")
    .option("--system <text>", "a system prompt")
    .option("--system-file <file>", "the same, from a file")
    .option(
      "--pipeline <names>",
      "for diagrams: V2C, V2C-CoT, V2T2C, V2T2C-4o, GT-T2C or all; or iterative, iterative-V2T2C",
      collect,
    )
    .option("--coder <model>", "who writes the code in V2T2C-4o (default: openai:gpt-4o)")
    .option("--revisions <n>", "how often an iterative pipeline may revise a sample (default: 1)", number)
    .option("--vision", "the model sees images, whatever its name or its server suggests")
    .option("-y, --yes", "download big models without asking")
    .option("--backend <name>", "as in EvalPlus: openai, anthropic, google or ollama, for a bare --model")
    .option("--greedy", "as in EvalPlus: one sample, at temperature 0")
    .option("--bs <n>", "as in EvalPlus: calls in flight", number)
    .option(
      "--id-range <[low,high]>",
      "as in EvalPlus: only the tasks with these numbers; high is excluded",
      range,
    )
    .option(
      "--root <dir>",
      "as in EvalPlus: where its files of samples go (default with --dataset: evalplus_results)",
    )
    .option("--resume", "as in EvalPlus, and on by default; --noresume asks again for every reply")
    .addOption(new Option("--num-ctx <n>").argParser(number).hideHelp())
    .addOption(new Option("--jsonl-fmt").hideHelp())
    .addOption(new Option("--verify-certificate").hideHelp())
    .addOption(refused("evalperf-type", "belongs to EvalPerf, which Assize does not run."));
  for (const flag of LOADING_FLAGS)
    command.addOption(refused(flag, `is for weights that EvalPlus loads itself. ${SERVE_ADVICE}`));
  return command;
}
