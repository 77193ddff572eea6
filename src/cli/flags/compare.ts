import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addCallFlags, addJudgeFlags } from "./judge.js";
import { addInputFlags, addOutputFlags } from "./run.js";
import { collect } from "./values.js";

const VIEW = [
  "--view <view>",
  "what the judge sees of each answer: raw (default), code or no-comments",
] as const;

/** Where the shared flags' help speaks of samples and means. */
const HELP: Record<string, string> = {
  "--sample": "a random choice of n tasks, with all their pairs",
  "--limit": "only the first n pairs; applied after --sample",
  "--steps": "have the judge write its reasoning before the verdict",
  "--repeat": "ask n times in each order; the majority decides",
  "--fail-under": "exit with 1 if the accuracy is lower, or without labels the win rate of a",
};

export function addCompareFlags(command: Command): Command {
  command
    .argument(
      "[pairs...]",
      "files of pairs or of recorded verdicts, several models' samples, or a data set such as codejudgebench-codegen; - is standard input",
    )
    .optionsGroup("What to compare, and how:")
    .option(...VIEW)
    .option("--evidence", "run both candidates first, and ask the judge only if that leaves it open")
    .option(
      "-m, --metric <names>",
      "compare by these scores of each side alone; further metrics break ties",
      collect,
    )
    .option("--calibration <file>", "for verdict and evidence: a file from assize calibrate")
    .option("--allow-fallback", "let verdict pass a gate although this machine could not run the samples")
    .option("--encoder <model>", "the ONNX model of codebertscore")
    .option("--verdicts <file>", "recorded verdicts to use in place of a judge; may be repeated", collect)
    .option("--verdicts-of <judges>", "use only these judges' recorded verdicts", collect)
    .option("--reread", "read recorded verdicts from the replies, even where a column states them");
  addOutputFlags(addCallFlags(addJudgeFlags(addExecutionFlags(addInputFlags(command)))));
  for (const option of command.options) option.description = HELP[option.long ?? ""] ?? option.description;
  return command;
}

export function addTournamentFlags(command: Command): Command {
  return command
    .optionsGroup("A tournament:")
    .option(
      "--tournament",
      "have the judge compare all of a task's samples in both orders; the most wins decide, and -m breaks ties",
    )
    .option(...VIEW);
}
