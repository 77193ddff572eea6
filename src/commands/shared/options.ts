/** The groups of options that commands share, beside those of models, runs and scorers. */
import type { Progress } from "../../base/feedback.js";
import { CALLS, JUDGE } from "../../models/options.js";
import {
  BadFlagValue,
  figure,
  list,
  oneOrMore,
  onOff,
  parseNumber,
  someText,
  someWords,
  text,
  unchecked,
  whole,
} from "../../options/kinds.js";
import { GROUPS, group, type Kind, type Option, type Values } from "../../options/option.js";
import type { ColumnMap } from "../../records/field-names.js";
import { HIGHEST_MAX_ROW_MIB } from "../../records/limits.js";
import type { RowSource } from "../../records/read/read-rows.js";
import { CHOICE, type REPOSITORIES, WORK } from "../../runs/options.js";
import type { Scorer } from "../../runs/scorer.js";
import { INSTRUCTIONS } from "../../scorers/instructions/options.js";
import { SIMILARITY } from "../../scorers/similarity/options.js";
import { RUNNING } from "../../scorers/tests/options.js";
import { CALIBRATION, type FALLBACK } from "../../scorers/verdict/options.js";

/** How a caller follows a command, and steers it. The library itself never prints. */
export interface Hooks {
  /** Aborting it ends the command, which then rejects with its reason. Replies so far stay in the cache. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onWarning?(message: string): void;
  /** Asked before a big download. Without it the answer is `unattended`: yes, unless the run can do without the download. */
  confirm?(question: string, unattended: boolean): boolean | Promise<boolean>;
}

const columnsByField: Kind<ColumnMap> = {
  parse(given, earlier: object = {}) {
    const { field, name } = /^(?<field>[^=]+)=(?<name>.+)$/s.exec(given)?.groups ?? {};
    if (!field || !name) throw new BadFlagValue("Write it as FIELD=NAME, such as code=answer.");
    return { ...earlier, [field]: name };
  },
  schema: (z) => z.record(z.string(), z.string()),
};

/** For every command that reads users' files. */
export const READING = group(GROUPS.input, {
  columns: {
    flag: "--column <field=name>",
    help: "which column holds a field; may be repeated",
    inLibrary: 'Such as `{ code: "answer" }`.',
    kind: columnsByField,
    config: "harmless",
  },
  skipInvalid: {
    flag: "--skip-invalid",
    help: "go on past bad rows, and list them",
    kind: onOff,
    config: "harmless",
  },
  sheet: { flag: "--sheet <name>", help: "which sheet of a workbook", kind: text, config: "harmless" },
  encoding: {
    flag: "--encoding <name>",
    help: "for text that is not UTF-8, UTF-16 or Windows-1252",
    kind: text,
    config: "harmless",
  },
  maxRowMib: {
    flag: "--max-row-mib <n>",
    help: "the largest row",
    kind: whole(1, HIGHEST_MAX_ROW_MIB),
    default: 32,
    config: "harmless",
  },
});

export type ReadingOptions = Values<typeof READING>;

export const TASKS = group(GROUPS.input, {
  tasks: {
    flag: "--tasks <file-or-name>",
    help: "the tasks, which samples name by task_id: a file, or a data set such as humaneval+",
    inLibrary: "It takes rows too.",
    kind: unchecked<RowSource>(),
    config: { kind: text, path: "input" },
  },
  language: {
    flag: "--language <name>",
    help: "the language, for rows that state none",
    kind: text,
    config: "harmless",
  },
});

export const PROBLEM = group(GROUPS.input, {
  problem: {
    flag: "--problem <text>",
    help: "the statement, for samples that have none",
    kind: someWords,
    config: "harmless",
  },
  problemFile: { flag: "--problem-file <file>", help: "the same, from a file", kind: text, isFlagOnly: true },
});

export const INPUT = { ...TASKS, ...PROBLEM, ...CHOICE, ...READING };

export const LABELS = group(GROUPS.input, {
  labels: {
    flag: "--labels <file>",
    help: "labels by id in a second file, or a SWE-bench report",
    inLibrary: "It takes rows too.",
    kind: unchecked<RowSource>(),
  },
  passAt: {
    flag: "--pass-at <x>",
    help: "for graded labels: the lowest that counts as a pass",
    kind: figure,
  },
});

export const CONFIG = group(GROUPS.input, {
  config: {
    flag: "-c, --config <file>",
    help: "settings for these flags (default: assize.config.yaml, if there is one)",
    kind: text,
    isFlagOnly: true,
  },
});

/** Each command adds the help. */
export const METRICS = {
  flag: "-m, --metric <names>",
  inLibrary: "It takes your own scorers too.",
  group: GROUPS.metrics,
  kind: unchecked<string | Scorer | (string | Scorer)[]>(list(text)),
  config: {
    kind: oneOrMore(text),
    locate: (names, { near }) =>
      names.split(",").map((name) => (/\.\w+$/.test(name) ? near(name.trim()) : name)),
    risk: (name) =>
      /^[\w-]*$|\.ya?ml$/i.test(name.trim())
        ? undefined
        : `runs ${name} with your rights, outside the sandbox`,
  },
} satisfies Option;

/** All that goes with `-m`, since a metric may ask a judge and may run the code. */
export const SCORING = {
  ...INSTRUCTIONS,
  ...CALIBRATION,
  ...SIMILARITY,
  ...JUDGE,
  ...RUNNING,
  ...WORK,
  ...CALLS,
};

const oneLimit: Kind<number> = {
  parse(given) {
    if (given.includes("="))
      throw new BadFlagValue(
        "This command's gate takes one number. Limits per metric are for score, rank and test.",
      );
    return parseNumber(given);
  },
  schema: (z) => z.number("must be one number; limits per metric are for score, rank and test"),
};

/** For a command whose gate is on one figure. */
export function failUnder(condition: string): {
  flag: string;
  help: string;
  group: string;
  kind: Kind<number>;
} {
  return {
    flag: "--fail-under <x>",
    help: `exit with 1 if ${condition}`,
    group: GROUPS.gates,
    kind: oneLimit,
  };
}

export const OUTPUT = group(GROUPS.output, {
  out: {
    flag: "-o, --out <dir>",
    help: "the run folder (default: in assize-runs, named after the input)",
    inLibrary: "The library has no default, and writes no folder without it.",
    kind: someText,
    config: { path: "output" },
  },
  keepResults: {
    help: "`false` leaves `results` empty, so that a large run with `out` needs little memory",
    kind: onOff,
  },
  json: {
    flag: "--json",
    help: "print nothing but the result as JSON; for a run, its summary.json",
    kind: onOff,
    isFlagOnly: true,
  },
});

/** What a command that calls models or runs samples may have. */
export type RunOptions = Hooks &
  Values<
    typeof INPUT &
      typeof REPOSITORIES & { metrics: typeof METRICS } & typeof SCORING &
      typeof FALLBACK &
      typeof OUTPUT
  >;
