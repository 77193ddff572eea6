import type { Command } from "commander";
import { collect, number, numbers } from "./values.js";

/** The flags of every command that runs samples. */
export function addExecutionFlags(command: Command): Command {
  return command
    .optionsGroup("Running code:")
    .option(
      "--library <path>",
      "a virtual environment, jar, node_modules, Go module, or folder of modules or headers; may be repeated",
      collect,
    )
    .option("--k <sizes>", "the sizes for pass@k, such as 1,5 (default: 1,10,100)", numbers)
    .option("--base-only", "leave out EvalPlus's extra tests")
    .option("--test-details", "go on after a failure, and count the tests that pass")
    .option("--min-time-limit <seconds>", "CPU time for one test, at least (default: 4)", number)
    .option("--gt-time-limit-factor <x>", "or this many times the reference's time (default: 4)", number)
    .option("--suite-time-limit <seconds>", "CPU time for a suite of argument lists (default: 60)", number)
    .option("--max-memory-mib <n>", "memory for one sample (default: 4096)", number)
    .option("--no-sandbox", "run samples with no isolation at all; only for code that you trust");
}
