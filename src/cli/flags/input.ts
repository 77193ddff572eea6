import { flag, GROUPS, group } from "./flag.js";
import { column, number } from "./values.js";

/** For every command that reads users' files. */
export const READING = group(GROUPS.input, {
  columns: flag("--column <field=name>", "which column holds a field; may be repeated", column),
  skipInvalid: flag("--skip-invalid", "go on past bad rows, and list them"),
  sheet: flag("--sheet <name>", "which sheet of a workbook"),
  encoding: flag("--encoding <name>", "for text that is not UTF-8, UTF-16 or Windows-1252"),
  maxRowMib: flag("--max-row-mib <n>", "the largest row (default: 32)", number),
});

export const TASKS = group(GROUPS.input, {
  tasks: flag(
    "--tasks <file-or-name>",
    "the tasks, which samples name by task_id: a file, or a data set such as humaneval+",
  ),
  language: flag("--language <name>", "the language, for rows that state none"),
});

export const PROBLEM = group(GROUPS.input, {
  problem: flag("--problem <text>", "the statement, for samples that have none"),
  problemFile: flag("--problem-file <file>", "the same, from a file"),
});

export const CHOICE = group(GROUPS.input, {
  sample: flag("--sample <n>", "a random choice of n tasks, each whole", number),
  seed: flag("--seed <n>", "for all that is random: choices, orders and intervals (default: 0)", number),
  limit: flag("--limit <n>", "only the first n samples, pairs or tasks; applied after --sample", number),
});

export const INPUT = { ...TASKS, ...PROBLEM, ...CHOICE, ...READING };
