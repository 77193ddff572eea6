/** The flags that `score` and `test` share. None has a default here, so that the configuration file can fill in what is not given. */

import type { Command } from "commander";
import { oneLimit } from "./gate.js";
import { addReadingFlags } from "./reading.js";
import { column, number } from "./values.js";

export function addInputFlags(command: Command): Command {
  command
    .option(
      "--tasks <file>",
      "task fields, joined to the samples by task_id; or a data set such as humaneval+",
    )
    .option("--problem <text>", "the statement, for samples that have none")
    .option("--problem-file <file>", "the same, from a file")
    .option("--language <name>", "the language, for samples that state none")
    .option("--column <field=name>", "which column holds a field; may be repeated", column)
    .option("--sample <n>", "a random choice of n tasks, with all their samples", number)
    .option("--seed <n>", "for that choice, the shuffled order and the intervals (default: 0)", number)
    .option("--limit <n>", "only the first n samples; applied after --sample", number);
  return addReadingFlags(command);
}

export function addOutputFlags(
  command: Command,
  gate = "exit with 1 if a mean is lower; unscored samples count as the lowest score",
): Command {
  return command
    .optionsGroup("Output:")
    .option("-o, --out <dir>", "the run folder (default: assize-runs/NAME)")
    .option("--json", "print summary.json and nothing else")
    .option("--fail-under <x>", gate, oneLimit)
    .option("-c, --config <file>", "default: assize.config.yaml, if there is one");
}

export function addExportFlags(command: Command): Command {
  return command
    .option("--junit <file>", "JUnit XML: a low score is a failure, and a missing verdict is an error")
    .option("--markdown <file>", "a summary that fits a comment on a pull request")
    .option("--csv <file>", "the results as a spreadsheet");
}
