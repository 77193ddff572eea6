import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addMetricGateFlags } from "./gate.js";
import { addCallFlags, addJudgeFlags } from "./judge.js";
import { addExportFlags, addInputFlags, addOutputFlags } from "./run.js";
import { collect } from "./values.js";

export function addScoreFlags(command: Command): Command {
  command
    .argument(
      "[samples...]",
      "JSON Lines, JSON, CSV, TSV, xlsx, Parquet, Arrow or source files, or a data set such as ice-humaneval-python; - is standard input",
    )
    .optionsGroup("What to score:")
    .option(
      "-m, --metric <names>",
      "verdict (default), evidence, correctness, usefulness, effort, faults, pass-fail, patch, description, tests, instructions, bleu, chrf, rouge-l, meteor, ruby, codebleu, codebertscore, a .yaml rubric or a .js scorer",
      collect,
    )
    .option(
      "--rules <file>",
      "for instructions: rules for every sample, as lines of text, Markdown, YAML or JSON",
    )
    .option("--instructions <file>", "the same as --rules")
    .option(
      "--judge-only",
      "for instructions: the judge decides all, and is audited against the syntax checks",
    )
    .option("--calibration <file>", "for verdict and evidence: a file from assize calibrate")
    .option("--encoder <model>", "the ONNX model of codebertscore: a Hugging Face repository, or a folder");
  addCallFlags(addJudgeFlags(addExecutionFlags(addInputFlags(command))));
  return addExportFlags(addMetricGateFlags(addOutputFlags(command))).option(
    "--allow-fallback",
    "let verdict pass a gate although this machine could not run the samples",
  );
}
