import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addInputFlags, addOutputFlags } from "./run.js";
import { collect, number } from "./values.js";

export function addPairsFlags(command: Command): Command {
  command
    .argument("[samples...]", "files as for score, with several samples of a task by each author")
    .optionsGroup("What to pair:")
    .option(
      "--kind <kinds>",
      "codegen, repair or testgen (default: what each sample is an answer to)",
      collect,
    )
    .option("--per-task <n>", "the most pairs of a kind for one task and author (default: 1)", number)
    .option("--any-author", "pair the answers of different authors too");
  addExecutionFlags(addInputFlags(command))
    .option("-j, --concurrency <n>", "samples run at once (default: the cores)", number)
    .option("--no-cache", "run every sample again")
    .option("--dry-run", "check the input, and run nothing");
  return addOutputFlags(command);
}
