import type { Command } from "commander";
import { number } from "./values.js";

/** The flags of every command that reads users' files. */
export function addReadingFlags(command: Command): Command {
  return command
    .option("--skip-invalid", "go on past bad rows, and list them")
    .option("--sheet <name>", "which sheet of a workbook")
    .option("--encoding <name>", "for text that is not UTF-8, UTF-16 or Windows-1252")
    .option("--max-row-mib <n>", "the largest row (default: 32)", number);
}
