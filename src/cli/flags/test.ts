import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addMetricGateFlags } from "./gate.js";
import { addGenerateFirstFlags } from "./generate.js";
import { addExportFlags, addInputFlags, addOutputFlags } from "./run.js";
import { collect, number } from "./values.js";

export function addTestFlags(command: Command): Command {
  command
    .argument(
      "[samples...]",
      "files as for score, or folders such as DIR/HumanEval_0/0.py; - is standard input",
    )
    .optionsGroup("What to test:");
  addExecutionFlags(addInputFlags(command))
    .option("-j, --concurrency <n>", "samples run at once (default: the cores)", number)
    .option("--no-cache", "run every sample again")
    .option("--dry-run", "check the input, and run nothing")
    .optionsGroup("As in EvalPlus:")
    .option("--dataset <name>", "humaneval or mbpp, in place of --tasks")
    .option("--samples <path>", "the samples", collect)
    .option("--mini", "the reduced tests of HumanEval+")
    .option("--noextreme", "the data set without its largest inputs")
    .option("--version <version>", "the data set's version; only the default is known")
    .option("--parallel <n>", "the same as --concurrency", number)
    .option("--i-just-wanna-run", "the same as --no-cache");
  return addExportFlags(addMetricGateFlags(addOutputFlags(addGenerateFirstFlags(command))))
    .option("--output-file <file>", "EvalPlus's result file (default: X.eval_results.json beside X.jsonl)")
    .option("--no-result-file", "do not write that file");
}
