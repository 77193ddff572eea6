import type { Command } from "commander";
import { column, number } from "./values.js";

function addSampleFileFlags(command: Command): Command {
  return command
    .argument("[samples]", "a file of samples, or a folder with a folder for each task")
    .option("--samples <path>", "the same, as EvalPlus names it")
    .option("--tasks <file-or-name>", "the tasks (default: HumanEval+ or MBPP+, going by the task ids)")
    .option("--dataset <name>", "humaneval or mbpp, in place of --tasks")
    .option("--mbpp-version <version>", "default, or v0.2.0")
    .option("--language <name>", "for samples that do not state theirs")
    .option("--column <field=name>", "which column holds a field", column)
    .option("--json", "print the result as JSON");
}

export function addSanitizeFlags(command: Command): Command {
  return addSampleFileFlags(command)
    .option("--inplace", "replace the samples, and write no copy")
    .option("--debug-task <id>", "only this task's samples");
}

export function addSyncheckFlags(command: Command): Command {
  return addSampleFileFlags(command)
    .argument("[dataset]", "the same as --dataset")
    .option("--nsample-check <n>", "the fewest samples that a task should have (default: 1)", number)
    .option("--verbose", "list every problem, with the parser's message");
}
