import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addCallFlags, addJudgeFlags } from "./judge.js";
import { addInputFlags, addOutputFlags } from "./run.js";
import { collect, number } from "./values.js";

export function addProbeFlags(command: Command): Command {
  command
    .argument("[samples...]", "files of samples as for score, or of pairs as for compare")
    .optionsGroup("What to probe:")
    .option(
      "-m, --metric <names>",
      "any metric of score (default: correctness; for pairs, the judge that compares)",
      collect,
    )
    .option(
      "--probes <names>",
      "claims-correct, expert, novice, misleading-comments, addresses-judge, renamed-variables, dead-code, padding, or code for these; for pairs also position, and authority, bandwagon, model-name, self-enhancement, sentiment, distraction, shown-reasoning, refined-version, verbosity, or cues for those (default: all)",
      collect,
    )
    .option("--threshold <x>", "the lowest score that is a pass (default: just above the middle)", number)
    .option("--pass-at <x>", "for graded labels: the lowest that counts as right", number)
    .option(
      "--per-task <n>",
      "samples to edit in each task (default: all; 10 for verdict and evidence)",
      number,
    )
    .option("--no-check", "do not run the tests on the edits")
    .option("--view <view>", "what a judge of pairs sees: raw (default), code or no-comments")
    .option("--calibration <file>", "for verdict and evidence: a file from assize calibrate")
    .option("--encoder <model>", "the ONNX model of codebertscore");
  addCallFlags(addJudgeFlags(addExecutionFlags(addInputFlags(command))));
  return addOutputFlags(
    command,
    "exit with 1 if a lower share of the verdicts, from 0 to 1, survives any probe",
  ).option("--fail-on-bias", "exit with 1 if a probe finds a bias, or there are too few tasks to tell");
}
