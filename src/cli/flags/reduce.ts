import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addCallFlags, addJudgeFlags } from "./judge.js";
import { addInputFlags, addOutputFlags } from "./run.js";
import { collect, number } from "./values.js";

/** Flags of the shared groups that mean nothing here. */
const UNUSED = [
  "--k",
  "--base-only",
  "--test-details",
  "--steps",
  "--no-reference",
  "--repeat",
  "--retry-unscored",
  "--judge",
  "--vision",
];

export function addReduceFlags(command: Command): Command {
  command
    .argument(
      "[samples...]",
      "files as for score, ideally of several models; with none, only the references guide the choice",
    )
    .optionsGroup("What to reduce:");
  addInputFlags(command)
    .optionsGroup("What to keep:")
    .option("--by <kinds>", "samples, branches or mutants, with commas (default: all three)", collect)
    .option(
      "--budget <n>",
      "fill each task up to n tests beyond its base tests; 0 keeps only the cover",
      number,
    )
    .option(
      "--mean-budget <x>",
      "the same as a mean, shared among the tasks (default: 6.75 or a fifth of the tests, whichever is less; 0 if --by leaves a kind out)",
      number,
    )
    .option("--keep-first <n>", "the first n tests of each task are base tests", number)
    .option("--greedy", "cover greedily, even where the exact solver is quick")
    .option("--max-mutants <n>", "for a task (default: 60)", number)
    .option(
      "--slow-time <seconds>",
      "CPU time for the slow tests of a wrong sample or a mutant (default: 4)",
      number,
    )
    .optionsGroup("Adding inputs:")
    .option("--grow", "first add inputs by mutation, where the contract and the reference accept them")
    .option("--grow-count <n>", "for a task, at most (default: 200)", number)
    .option("--model <model>", "also ask this model for inputs; the names are those of score's --judge");
  addOutputFlags(addCallFlags(addJudgeFlags(addExecutionFlags(command))));
  for (const option of command.options) {
    if (UNUSED.includes(option.long ?? "")) option.hideHelp();
    if (option.helpGroupHeading === "The judge:") option.helpGroup("Adding inputs:");
    if (option.long === "--fail-under")
      option.description = "exit with 1 if a lower share of the held-out wrong samples is caught";
    if (option.long === "--dry-run") option.description = "check the input, and run nothing";
  }
  return command;
}
