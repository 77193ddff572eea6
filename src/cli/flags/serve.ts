import type { Command } from "commander";
import { addExecutionFlags } from "./execution.js";
import { addCallFlags, addJudgeFlags } from "./judge.js";
import { collect, column, number } from "./values.js";

export function addServeFlags(command: Command): Command {
  command
    .optionsGroup("The server:")
    .option("--port <n>", "default: 4900; 0 takes any free one", number)
    .option("--host <address>", "default: 127.0.0.1; any but loopback needs a token")
    .option("--token-file <file>", "holds the token that clients must send (default: ASSIZE_TOKEN)")
    .option("--max-request-mib <n>", "the largest request (default: 16)", number)
    .option("--max-samples <n>", "the most samples in a request (default: 4096)", number)
    .option("--max-requests <n>", "requests that are scored at once (default: 8)", number)
    .option("--max-queue <n>", "requests that may wait; further ones get 429 (default: 128)", number)
    .option("-c, --config <file>", "default: assize.config.yaml, if there is one")
    .optionsGroup("What to score:")
    .option(
      "-m, --metric <names>",
      "for requests that name none (default: verdict); a .yaml rubric or a .js scorer must be named here",
      collect,
    )
    .option("--tasks <file>", "tasks that samples may name by task_id; or a data set such as humaneval+")
    .option("--language <name>", "the language, for samples that state none")
    .option("--column <field=name>", "which column holds a field; may be repeated", column)
    .option("--seed <n>", "for the shuffled order and the intervals (default: 0)", number)
    .option("--rules <file>", "for instructions: rules for every sample")
    .option("--calibration <file>", "for verdict and evidence: a file from assize calibrate")
    .option("--encoder <model>", "the ONNX model of codebertscore");
  addCallFlags(addJudgeFlags(addExecutionFlags(command)));
  command.options.find(({ long }) => long === "--dry-run")?.hideHelp();
  return command;
}
