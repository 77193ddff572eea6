import type { Command } from "commander";
import { oneLimit } from "./gate.js";
import { addReadingFlags } from "./reading.js";
import { collect, column, number } from "./values.js";

export function addAuditFlags(command: Command): Command {
  command
    .argument("<file-or-run>", "a run folder, or any table with scores and labels; - is standard input")
    .option(
      "--score <names>",
      "columns or metrics, such as correctness.expected (default: a run's metrics, or score)",
      collect,
    )
    .option("--label <names>", "a column or a metric; several are several raters (default: label)", collect)
    .option("--labels <file>", "labels by id in a second file, or a SWE-bench report")
    .option(
      "--raters <names>",
      "the raters behind a merged label, to show their agreement as the ceiling",
      collect,
    )
    .option("--pass-at <x>", "for graded labels: the lowest that counts as a pass", number)
    .option(
      "--threshold <x>",
      "the lowest score that predicts a pass (default: the one with the best MCC)",
      number,
    )
    .option("--by <columns>", "slice the figures by these columns", collect)
    .option("--column <field=name>", "which column holds id, task_id or model; may be repeated", column);
  return addReadingFlags(command)
    .option("--draws <n>", "bootstrap draws (default: 2000)", number)
    .option("--seed <n>", "for the draws (default: 0)", number)
    .option("--fail-under <x>", "exit with 1 if AUC is lower, or Kendall's tau for graded labels", oneLimit)
    .option("-o, --out <dir>", "the folder to write (default: assize-runs/NAME-audit)")
    .option("--json", "print summary.json and nothing else");
}
